//! The alternatives to a bitmap, from counts alone, so that a dense key takes no longer than a frame.

use bitlens_bits::BitString;
use bitlens_engine::Server;
use bitlens_script::human::count;

use super::{Alternative, Storage, rebased, without_bitmaps};
use crate::buckets::{BUCKET_SIZES, occupied_buckets};
use crate::footprint::{Footprint, Lengths, Members, any_of, digits, exact_usage};

/// Roaring splits ids into containers of this many.
const CONTAINER_IDS: u64 = 1 << 16;
/// Up to this many buckets are measured one by one.
const MEASURED_BUCKETS: usize = 4300;

/// The costs of a bitmap's set bits as ids: first the bitmap itself, and none if no bit is set.
///
/// A base and buckets are listed where they save something. `usage` is the MEMORY USAGE of the
/// key that holds it, if there is one.
pub fn alternatives(
    bits: &BitString,
    name: &[u8],
    server: Server,
    usage: Option<u64>,
) -> Vec<Alternative> {
    let all = 0..bits.bit_len();
    let (Some(first), Some(last)) = (bits.find(true, all.clone()), bits.rfind(true, all)) else {
        return Vec::new();
    };
    let name_len = name.len() as u64;
    let containers = containers(bits, first, last);
    let lengths = Lengths::of_numbers(first..last + 1, |ids| bits.count_in(ids) as f64);
    let exact = exact_usage(server, name_len, bits.len());

    let mut found = vec![Alternative::one_key(Storage::Bitmap, usage.unwrap_or(exact))];
    let cheaper = [
        Some(rebased(first, last - first, name_len, server)).filter(|_| first >= 8),
        best_buckets(bits, &containers, name_len, server),
    ];
    // A smaller saving is only the luck of the allocator's rounding.
    found.extend(cheaper.into_iter().flatten().filter(|other| other.bytes < exact / 4 * 3));
    found.extend(without_bitmaps(&Members { lengths, largest: Some(last) }, name_len, server));
    found.push(roaring(&containers));
    found
}

/// The first id and the count of each container that has any.
fn containers(bits: &BitString, first: u64, last: u64) -> Vec<(u64, u32)> {
    let start = first / CONTAINER_IDS * CONTAINER_IDS;
    let mut counts = vec![0; ((last - start) / CONTAINER_IDS + 1) as usize];
    bits.histogram(start, CONTAINER_IDS, &mut counts);
    let starts = (0..).map(|index| start + index * CONTAINER_IDS);
    starts.zip(counts).filter(|(_, ids)| *ids > 0).collect()
}

/// The portable format without runs: a header, and for each container a descriptor and either
/// two bytes an id or a bitmap.
fn roaring(containers: &[(u64, u32)]) -> Alternative {
    let container = |&(_, ids): &(u64, u32)| 8 + (2 * u64::from(ids)).min(CONTAINER_IDS / 8);
    let bytes = 8 + containers.iter().map(container).sum::<u64>();
    Alternative::one_key(Storage::Roaring, bytes)
        .estimated(true)
        .noted("serialized; a guide to Redis 8.12's type")
}

fn best_buckets(
    bits: &BitString,
    containers: &[(u64, u32)],
    name_len: u64,
    server: Server,
) -> Option<Alternative> {
    let footprint = Footprint::on(server);
    let bucket = |number: u64, len: u64| footprint.bitmap(name_len + 1 + digits(number), len);
    let mut estimated = false;
    // Smaller buckets are more, so once there are too many to measure it stays so.
    let costs = BUCKET_SIZES.into_iter().rev().map(|size| {
        let measured = if estimated { None } else { measure(bits, size, &bucket) };
        estimated = measured.is_none();
        let (keys, bytes) = measured.unwrap_or_else(|| estimate(containers, size, &bucket));
        Alternative::many_keys(Storage::Buckets, keys, bytes, footprint)
            .noted(format!("{} ids a key", count(size)))
    });
    costs.min_by_key(|buckets| buckets.bytes)
}

/// The keys and their bytes, unless they are too many.
fn measure(bits: &BitString, size: u64, bucket: &dyn Fn(u64, u64) -> f64) -> Option<(u64, f64)> {
    let mut buckets = occupied_buckets(bits, size);
    let (mut keys, mut bytes) = (0, 0.0);
    for (number, range) in buckets.by_ref().take(MEASURED_BUCKETS) {
        keys += 1;
        bytes += bucket(number, range.end - range.start);
    }
    buckets.next().is_none().then_some((keys, bytes))
}

/// The same, taking the ids of a container to be scattered evenly in it.
fn estimate(containers: &[(u64, u32)], size: u64, bucket: &dyn Fn(u64, u64) -> f64) -> (u64, f64) {
    let (mut keys, mut bytes) = (0.0, 0.0);
    // A sparse key has many containers with one count, which all cost about the same.
    for alike in containers.chunk_by(|a, b| a.1 == b.1) {
        let (start, ids) = (alike[0].0, f64::from(alike[0].1));
        let buckets = CONTAINER_IDS as f64 / size as f64;
        let occupied = buckets * any_of(ids / CONTAINER_IDS as f64, size as f64);
        let occupied = occupied.clamp(1.0, ids);
        // The last of n scattered ids lies about n / (n + 1) of the way through its bucket.
        let len = (size / 8) as f64 * ids / (ids + occupied);
        keys += occupied * alike.len() as f64;
        bytes += occupied * alike.len() as f64 * bucket(start / size, len.ceil() as u64);
    }
    (keys.round() as u64, bytes)
}
