//! Counting, searching and comparing trees. Cached counts and markers spare most of the pages.
//!
//! Ranges are non-empty, inside the node and counted from its start.

use std::ops::Range;

use crate::bytes::{Direction, each_bit};
use crate::kernel;
use crate::leaf::Leaf;
use crate::tree::{Height, Node, part_in, slot_start, slots_in, span};

pub(crate) fn narrow(bits: Range<u64>) -> Range<usize> {
    bits.start as usize..bits.end as usize
}

impl Node {
    pub(crate) fn count_in(&self, height: Height, bits: Range<u64>) -> u64 {
        match self {
            Self::Empty => 0,
            Self::Full => bits.end - bits.start,
            _ if bits == (0..span(height)) => self.ones(height),
            Self::Branch(_) => each_bit(self.occupied() & slots_in(&bits, height))
                .map(|slot| self.child(slot).count_in(height - 1, part_in(&bits, slot, height)))
                .sum(),
            _ => self.leaf().count_in(narrow(bits)).into(),
        }
    }

    pub(crate) fn find(
        &self,
        height: Height,
        bit: bool,
        bits: Range<u64>,
        direction: Direction,
    ) -> Option<u64> {
        match self {
            Self::Empty | Self::Full => {
                (bit == matches!(self, Self::Full)).then(|| match direction {
                    Direction::Forward => bits.start,
                    Direction::Backward => bits.end - 1,
                })
            }
            Self::Branch(_) => {
                let mut slots =
                    slots_in(&bits, height) & if bit { self.occupied() } else { u64::MAX };
                while slots != 0 {
                    let slot = match direction {
                        Direction::Forward => slots.trailing_zeros(),
                        Direction::Backward => slots.ilog2(),
                    };
                    slots ^= 1 << slot;
                    let part = part_in(&bits, slot, height);
                    if let Some(found) = self.child(slot).find(height - 1, bit, part, direction) {
                        return Some(slot_start(slot, height) + found);
                    }
                }
                None
            }
            _ => self.leaf().find(bit, narrow(bits), direction).map(|found| found as u64),
        }
    }

    /// The bits that two pages have in common.
    pub(crate) fn count_common(&self, other: &Self) -> u64 {
        match (self, other) {
            (Self::Full, node) | (node, Self::Full) => node.ones(0),
            _ if self.identity() == other.identity() => self.ones(0),
            (Self::Dense { page: left, .. }, Self::Dense { page: right, .. }) => {
                kernel::count_common(left, right).into()
            }
            (Self::Empty, _) | (_, Self::Empty) => 0,
            _ => {
                let (list, leaf) = match self.list() {
                    Some(list) => (list, other.leaf()),
                    None => (other.list().unwrap_or_default(), self.leaf()),
                };
                list.iter().filter(|&&offset| leaf.get(offset.into())).count() as u64
            }
        }
    }

    pub(crate) fn same_bits(&self, other: &Self, height: Height) -> bool {
        let ones = self.ones(height);
        match (self, other) {
            _ if ones != other.ones(height) => false,
            _ if self.identity() == other.identity() => true,
            _ if height == 0 => self.count_common(other) == ones,
            _ => each_bit(self.occupied())
                .all(|slot| self.child(slot).same_bits(other.child(slot), height - 1)),
        }
    }
}

/// Counts of equal cells, filled by visiting the nodes in order.
pub(crate) struct Histogram<'a> {
    pub(crate) start: u64,
    pub(crate) bits_per_cell: u64,
    pub(crate) counts: &'a mut [u32],
}

impl Histogram<'_> {
    /// Adds the `bits` of a node whose first bit is at offset `base`.
    pub(crate) fn add_node(&mut self, node: &Node, height: Height, base: u64, bits: Range<u64>) {
        let (cell, room) = self.cell_at(base + bits.start);
        if bits.end - bits.start <= room {
            self.add(cell, node.count_in(height, bits));
        } else if height == 0 {
            let ones = (bits == (0..span(0))).then(|| node.ones(0));
            self.add_leaf(node.leaf(), base, bits, ones);
        } else {
            for slot in each_bit(node.occupied() & slots_in(&bits, height)) {
                let base = base + slot_start(slot, height);
                self.add_node(node.child(slot), height - 1, base, part_in(&bits, slot, height));
            }
        }
    }

    /// With the count of all of `bits` at hand, the last cell needs no scan.
    pub(crate) fn add_leaf(
        &mut self,
        leaf: Leaf,
        base: u64,
        mut bits: Range<u64>,
        ones: Option<u64>,
    ) {
        let (mut cell, mut room) = self.cell_at(base + bits.start);
        let mut counted = 0;
        while !bits.is_empty() {
            let end = bits.end.min(bits.start.saturating_add(room));
            let count = match ones {
                Some(ones) if end == bits.end => ones - counted,
                _ => leaf.count_in(narrow(bits.start..end)).into(),
            };
            self.add(cell, count);
            counted += count;
            (cell, room, bits.start) = (cell + 1, self.bits_per_cell, end);
        }
    }

    /// The cell of an offset, and how many of its bits are left from there.
    fn cell_at(&self, offset: u64) -> (usize, u64) {
        let distance = offset - self.start;
        (
            (distance / self.bits_per_cell) as usize,
            self.bits_per_cell - distance % self.bits_per_cell,
        )
    }

    fn add(&mut self, cell: usize, ones: u64) {
        let count = &mut self.counts[cell];
        *count = count.saturating_add(u32::try_from(ones).unwrap_or(u32::MAX));
    }
}
