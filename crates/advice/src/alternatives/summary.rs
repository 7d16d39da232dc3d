//! What the costs of a list of ids depend on.

use crate::footprint::{Lengths, Members};

#[derive(Clone, Debug)]
pub struct IdSummary {
    by_length: Vec<(u64, u64)>,
    range: Option<(u64, u64)>,
}

impl IdSummary {
    /// `by_length` says how many distinct ids have each length in bytes, as `(length, count)`.
    /// `range` is the smallest and the largest id, if all are whole numbers below 2^64.
    pub fn new(mut by_length: Vec<(u64, u64)>, range: Option<(u64, u64)>) -> Self {
        by_length.retain(|(_, count)| *count > 0);
        IdSummary { by_length, range }
    }

    pub(super) fn count(&self) -> u64 {
        self.by_length.iter().map(|(_, count)| count).sum()
    }

    pub(super) fn range(&self) -> Option<(u64, u64)> {
        self.range
    }

    pub(super) fn members(&self) -> Members {
        let lengths = self.by_length.iter().map(|&(len, count)| (len, count as f64)).collect();
        Members { lengths: Lengths(lengths), largest: self.range.map(|(_, max)| max) }
    }
}
