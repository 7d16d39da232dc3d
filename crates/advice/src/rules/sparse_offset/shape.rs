//! The few figures that say whether a string is sparse, and the words for it.

use std::ops::Range;

use bitlens_engine::memory::compact_set_usage;
use bitlens_engine::{KeyId, KeyRef, Server};

use crate::advisor::{Mode, Total};
use crate::warning::{Clue, Level, Warning};

pub(super) const LARGE_BYTES: u64 = 128 << 10;
pub(super) const DANGER_BYTES: u64 = 16 << 20;
const LEADING_BYTES: u64 = 1 << 20;

/// Under 1 bit in 1,000 is set. A string of fewer bits is never thin, even with none set.
pub(super) fn is_thin(len: u64, ones: u64) -> bool {
    ones.max(1) * 1000 < len * 8
}

#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub len: u64,
    ones: u64,
    /// The first set bit.
    first: Option<u64>,
    memory: u64,
}

impl Shape {
    pub(super) fn of(key: &KeyRef) -> Option<Shape> {
        let bits = key.bits()?;
        let first = bits.find(true, 0..bits.bit_len());
        Some(Shape {
            len: bits.len(),
            ones: bits.count_ones(),
            first,
            memory: key.memory().total(),
        })
    }

    /// Catches up with a write, without searching the zeros before it again.
    pub(super) fn follow(&mut self, key: &KeyRef, written: Range<u64>) {
        let Some(bits) = key.bits() else { return };
        self.first = match self.first {
            Some(first) if first < written.start => Some(first),
            Some(first) if first < written.end => bits.find(true, written.start..bits.bit_len()),
            later => bits.find(true, written).or(later),
        };
        self.ones = bits.count_ones();
        if self.len != bits.len() {
            (self.len, self.memory) = (bits.len(), key.memory().total());
        }
    }

    fn starts_with_zeros(&self) -> bool {
        let bytes = self.first.unwrap_or(0) / 8;
        bytes >= LEADING_BYTES && bytes * 10 >= self.len * 9
    }

    /// `None` if the string is not sparse.
    pub(super) fn level(&self) -> Option<Level> {
        let thin = self.len >= LARGE_BYTES && is_thin(self.len, self.ones);
        let level = if self.len >= DANGER_BYTES { Level::Danger } else { Level::Warning };
        (thin || self.starts_with_zeros()).then_some(level)
    }

    pub(super) fn describe(
        &self,
        warning: &mut Warning,
        key: &KeyId,
        server: Server,
        mode: Mode,
        ids: bool,
    ) {
        let previewed = mode == Mode::Preview;
        let (title, takes) =
            if previewed { ("This would allocate {}", "would take") } else { ("{}", "takes") };
        let bits = match self.ones {
            0 => " for no set bits",
            1 => " for one bit",
            _ => " for {} set bits",
        };
        warning.clue = Clue::Sparse { previewed, ids };
        warning.entitle(title).size(self.memory);
        warning.entitle(bits).count(self.ones);
        warning.entitle(so_far(mode));
        warning.say("{} {} {}").key(key).text(takes).size(self.memory);
        warning.say(bits).count(self.ones);
        warning.say(so_far(mode));
        let (cause, number) = self.cause();
        warning.say(cause).count(number);
        self.advise(warning, key, server, ids);
    }

    fn cause(&self) -> (&'static str, u64) {
        match self.first.filter(|_| self.ones == 1 || self.starts_with_zeros()) {
            Some(first) if first / 8 * 2 > self.len => {
                (": Redis fills every byte before offset {} with zeros. ", first)
            }
            _ => (": Redis stores all {} bits, set or not. ", self.len * 8),
        }
    }

    fn advise(&self, warning: &mut Warning, key: &KeyId, server: Server, ids: bool) {
        let largest = Some(self.len as i64 * 8 - 1);
        let set = compact_set_usage(server, key.name.len() as u64, self.ones, largest, 0, 0);
        let advice = match (ids, self.ones, self.starts_with_zeros(), set) {
            (false, ..) => "Subtract a base from each offset, or split the key into buckets.",
            (_, 0, ..) => "If you did not mean to size the key, use a smaller offset.",
            (_, 2.., true, _) => "Subtract a base from each id, or split them into buckets.",
            (.., Some(_)) => "Use a Set, which holds the same id{} in {}, or buckets.",
            _ => "Use a Set, split the ids into buckets, or give them small numbers.",
        };
        let plural = if self.ones == 1 { "" } else { "s" };
        warning.say(advice).text(plural).size(set.map_or(0, |set| set.total()));
    }
}

pub(super) fn describe_tally(warning: &mut Warning, total: Total, example: &KeyId, mode: Mode) {
    let (keys, bytes, previewed) = (total.keys as u64, total.bytes as u64, mode == Mode::Preview);
    let hold = if previewed { "would hold" } else { "hold" };
    warning.clue = Clue::Sparse { previewed, ids: true };
    warning.entitle("{} in {} nearly empty keys").size(bytes).count(keys);
    let template = "{} keys such as {} {} {} between them{}, with under 1 bit in 1,000 set. Use \
        Sets, or give the ids small numbers.";
    warning.say(template).count(keys).key(example).text(hold).size(bytes).text(so_far(mode));
}

fn so_far(mode: Mode) -> &'static str {
    if mode == Mode::Typed { " so far" } else { "" }
}
