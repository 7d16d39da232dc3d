//! Where a BITFIELD field lies, and its type.

use std::fmt;

use bitlens_engine::FieldAccess;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Field {
    pub offset: u64,
    pub width: u8,
    pub signed: bool,
}

impl Field {
    pub(crate) fn of(access: &FieldAccess) -> Self {
        Field { offset: access.offset, width: access.width as u8, signed: access.signed }
    }

    pub(crate) fn end(self) -> u64 {
        self.offset + u64::from(self.width)
    }

    pub(crate) fn covers(self, other: Field) -> bool {
        self.offset <= other.offset && other.end() <= self.end()
    }

    /// Whether it lies on a multiple of its width, where `#n` would put it.
    pub(crate) fn is_aligned(self) -> bool {
        self.offset.is_multiple_of(self.width.into())
    }

    /// The smallest and the largest value that fit.
    pub(crate) fn limits(self) -> (i64, i64) {
        let highest = i64::MAX >> (63 + u8::from(self.signed) - self.width);
        (if self.signed { !highest } else { 0 }, highest)
    }
}

/// The type alone, as in `u8`.
impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.signed { "i" } else { "u" }, self.width)
    }
}
