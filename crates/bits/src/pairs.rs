//! What every pair of many strings has in common, counted a page at a time.
//!
//! One page of each string fits in the processor's cache, so memory is read once for all pairs.

use std::borrow::Cow;

use crate::combine::combine_at;
use crate::page::{PAGE_BITS, page_start};
use crate::tree::Node;
use crate::{BitString, Op};

/// Strings that hold up to this much are counted in one pass, which takes a frame or two.
const ONE_PASS_BYTES: u64 = 64 << 20;
/// Larger ones are counted this many rows at a time, so that some figures are final early.
const BAND: usize = 10;

/// A table with a row for each string, against the strings after it.
#[derive(Default)]
pub struct PairCounts {
    strings: Vec<BitString>,
    common: Vec<u64>,
    band: usize,
    rows_done: usize,
    /// The first offset that the band being counted has not reached.
    at: u64,
    in_all: u64,
    in_any: u64,
}

impl PairCounts {
    pub fn new(strings: Vec<BitString>) -> Self {
        let (width, held) = (strings.len(), strings.iter().map(BitString::held_bytes).sum::<u64>());
        let band = if held <= ONE_PASS_BYTES { width } else { BAND };
        Self { common: vec![0; width * width], band, strings, ..Self::default() }
    }

    pub fn rows_done(&self) -> usize {
        self.rows_done
    }

    /// The bits that are set in both strings, once they are counted.
    pub fn common(&self, a: usize, b: usize) -> Option<u64> {
        let (row, column) = (a.min(b), a.max(b));
        if row == column {
            return Some(self.strings[row].count_ones());
        }
        (row < self.rows_done).then(|| self.common[row * self.strings.len() + column])
    }

    /// The bits that are set in every string, and those in at least one, once they are counted.
    pub fn in_all_and_any(&self) -> Option<(u64, u64)> {
        (self.rows_done > 0).then_some((self.in_all, self.in_any))
    }

    /// Counts the next page that holds a set bit, and returns whether the table is complete.
    pub fn advance(&mut self) -> bool {
        let rest = &self.strings[self.rows_done..];
        let next = rest.iter().fold(None, |found, string| {
            let end = found.map_or(u64::MAX, page_start);
            string.find(true, self.at..end).or(found)
        });
        match next {
            Some(offset) => self.count_page(page_start(offset)),
            None => (self.rows_done, self.at) = (self.rows_done + rest.len().min(self.band), 0),
        }
        self.rows_done == self.strings.len()
    }

    fn count_page(&mut self, start: u64) {
        self.at = start + PAGE_BITS as u64;
        let (first, width) = (self.rows_done, self.strings.len());
        let trees: Vec<Cow<Node>> = self.strings[first..].iter().map(BitString::tree).collect();
        let pages: Vec<&Node> = trees.iter().map(|tree| tree.page_at(start)).collect();
        if first == 0 {
            // This also fetches the pages side by side, which is faster than one after another.
            self.in_any += combine_at(0, Op::Or, &pages).ones(0);
            self.in_all += combine_at(0, Op::And, &pages).ones(0);
        }
        for (column, later) in pages.iter().enumerate() {
            for (row, earlier) in pages[..column.min(self.band)].iter().enumerate() {
                self.common[(first + row) * width + first + column] += earlier.count_common(later);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_band_gives_the_counts_of_the_operators() {
        let every = |step: usize, from: u32, count: usize| {
            let mut string = BitString::new();
            string.insert_all(&mut Vec::from_iter((from..=u32::MAX).step_by(step).take(count)));
            string
        };
        let full = BitString::combine(Op::Not, &[&BitString::zeroed(20_000)]);
        let (dense, short, listed) = (every(3, 0, 90_000), every(2, 0, 9), every(900, 0, 500));
        let strings = [dense, short, full, listed, every(5, 0, 70_000), every(1 << 30, 0, 4)];
        let count = |op, strings: &[&BitString]| BitString::combine(op, strings).count_ones();
        for band in 1..=strings.len() {
            let mut table = PairCounts { band, ..PairCounts::new(strings.to_vec()) };
            assert_eq!((table.common(0, 1), table.in_all_and_any()), (None, None));
            while !table.advance() {}
            for (a, first) in strings.iter().enumerate() {
                for (b, second) in strings.iter().enumerate() {
                    assert_eq!(table.common(a, b), Some(count(Op::And, &[first, second])));
                }
            }
            let any = count(Op::Or, &strings.each_ref());
            assert_eq!(table.in_all_and_any(), Some((1, any)));
        }
    }
}
