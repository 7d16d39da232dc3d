//! The dense form: 6 bits for each register, low bit first, so four share three bytes.

use std::ops::Range;

use bytemuck::cast;
use wide::{u8x16, u32x4};

use super::HEADER;

/// Where in a whole counter the three bytes are that hold a register.
pub(crate) fn group_of(index: usize) -> Range<usize> {
    let start = HEADER + index / 4 * 3;
    start..start + 3
}

/// Raises a register in its three bytes, and returns what it held.
pub(crate) fn raise(group: &mut [u8], index: usize, rank: u8) -> u8 {
    let (bits, shift) = (u32::from_le_bytes([group[0], group[1], group[2], 0]), index % 4 * 6);
    let before = (bits >> shift & 63) as u8;
    let raised = bits + (u32::from(rank.saturating_sub(before)) << shift);
    group.copy_from_slice(&raised.to_le_bytes()[..3]);
    before
}

/// Puts all the registers in a whole counter.
pub(super) fn store(registers: &[u8], counter: &mut [u8]) {
    let groups = counter[HEADER..].as_chunks_mut::<3>().0;
    for (group, &[a, b, c, d]) in groups.iter_mut().zip(registers.as_chunks::<4>().0) {
        *group = [a | b << 6, b >> 2 | c << 4, c >> 4 | d << 2];
    }
}

/// Raises each of the registers to that of a whole counter, sixteen at a time.
pub(super) fn merge_into(counter: &[u8], registers: &mut [u8]) {
    // Each vector is read from four bytes early, so that the last ends with the counter.
    const GROUPS: [u8; 16] = [4, 5, 6, 6, 7, 8, 9, 9, 10, 11, 12, 12, 13, 14, 15, 15];
    const MASKS: [u32x4; 4] = [mask(0), mask(1), mask(2), mask(3)];
    const fn mask(byte: u32) -> u32x4 {
        u32x4::from_array([63 << (8 * byte); 4])
    }
    for (index, out) in registers.as_chunks_mut::<16>().0.iter_mut().enumerate() {
        let Some(&packed) = counter[HEADER - 4 + 12 * index..].first_chunk::<16>() else { return };
        let groups: u32x4 = cast(u8x16::from(packed).shuffle(GROUPS.into()));
        let spread = (groups & MASKS[0])
            | (groups << 2_u32 & MASKS[1])
            | (groups << 4_u32 & MASKS[2])
            | (groups << 6_u32 & MASKS[3]);
        *out = u8x16::from(*out).max(cast(spread)).to_array();
    }
}
