//! Applying an operator to strings that are all too short for pages.

use super::Op;
use crate::string::{Contents, FLAT_MAX};
use crate::{BitString, bytes};

/// What the sources so far hold in one word.
#[derive(Clone, Copy)]
struct Sums {
    all: u64,
    any: u64,
    odd: u64,
    repeated: u64,
}

pub(super) fn combine(op: Op, sources: &[&BitString], len: usize) -> BitString {
    let sets_first_apart = matches!(op, Op::Diff | Op::Diff1 | Op::AndOr);
    let sources: Vec<_> = sources.iter().map(|source| bytes_of(source)).collect();
    let summed = &sources[usize::from(sets_first_apart)..];
    let mut out = [[0; 8]; FLAT_MAX as usize / 8];
    for (index, word) in out[..len.div_ceil(8)].iter_mut().enumerate() {
        let mut sums = Sums { all: u64::MAX, any: 0, odd: 0, repeated: 0 };
        for source in summed {
            let next = bytes::word(source, index);
            sums.repeated |= sums.any & next;
            sums.all &= next;
            sums.any |= next;
            sums.odd ^= next;
        }
        let first = bytes::word(sources[0], index);
        *word = u64::to_le_bytes(match op {
            Op::And => sums.all,
            Op::Or => sums.any,
            Op::Xor => sums.odd,
            Op::Not => !first,
            Op::Diff => first & !sums.any,
            Op::Diff1 => sums.any & !first,
            Op::AndOr => first & sums.any,
            Op::One => sums.any & !sums.repeated,
        });
    }
    BitString::from_bytes(&out.as_flattened()[..len])
}

fn bytes_of(source: &BitString) -> &[u8] {
    match source.contents() {
        Contents::Short(bytes) => bytes,
        Contents::Paged(_) => unreachable!("no source is longer than the result"),
    }
}
