//! The sparse form: runs of equal registers.
//!
//! ```text
//! 00llllll            up to 64 zeros
//! 01llllll llllllll   up to 16,384 zeros
//! 1vvvvvll            up to 4 registers of rank 1 to 32
//! ```
//! Lengths and ranks are stored less 1. Runs are joined only near a change, so the bytes depend
//! on the order in which elements came.

use super::{Damage, HEADER, SPARSE_LIMIT};

pub(super) const ALL_ZERO: [u8; 2] = [0x7f, 0xff];
const MAX_RANK: u8 = 32;
const MAX_RANKED_RUN: usize = 4;
/// How many runs a server looks at, from the one before a change, for neighbours to join.
const JOIN_REACH: usize = 5;

#[derive(Clone, Copy)]
struct Run {
    rank: u8,
    len: usize,
}

impl Run {
    /// The run at the start of `bytes`, and its size.
    fn read(bytes: &[u8]) -> Option<(Run, usize)> {
        let first = *bytes.first()?;
        let low = usize::from(first & 0x3f);
        Some(match first >> 6 {
            0 => (Run { rank: 0, len: low + 1 }, 1),
            1 => {
                (Run { rank: 0, len: (low << 8) + usize::from(*bytes.get(1).unwrap_or(&0)) + 1 }, 2)
            }
            _ => (Run { rank: (first >> 2 & 0x1f) + 1, len: low % 4 + 1 }, 1),
        })
    }

    fn write(self, out: &mut Vec<u8>) {
        match (self.rank, self.len) {
            (_, 0) => {}
            (0, len @ ..=64) => out.push(len as u8 - 1),
            (0, len) => out.extend_from_slice(&(0x4000 | (len as u16 - 1)).to_be_bytes()),
            (rank, len) => out.push(0x80 | (rank - 1) << 2 | (len as u8 - 1)),
        }
    }
}

/// Raises each of the registers to that of these runs, which must cover them exactly.
pub(super) fn merge_into(mut bytes: &[u8], mut registers: &mut [u8]) -> Result<(), Damage> {
    while let Some((run, size)) = Run::read(bytes) {
        let covered = registers.split_off_mut(..run.len).ok_or(Damage::Registers)?;
        if run.rank > 0 {
            covered.iter_mut().for_each(|register| *register = run.rank.max(*register));
        }
        bytes = &bytes[size.min(bytes.len())..];
    }
    if registers.is_empty() { Ok(()) } else { Err(Damage::Registers) }
}

/// Raises a register of a whole counter and returns what it held, or `None`, with nothing
/// changed, if the result needs the dense form.
pub(super) fn raise(bytes: &mut Vec<u8>, index: usize, rank: u8) -> Result<Option<u8>, Damage> {
    if rank > MAX_RANK {
        return Ok(None);
    }
    let (mut previous, mut at, mut within) = (HEADER, HEADER, index);
    let (run, size) = loop {
        let (run, size) = bytes.get(at..).and_then(Run::read).ok_or(Damage::Registers)?;
        if within < run.len {
            break (run, size);
        }
        (previous, at, within) = (at, at + size, within - run.len);
    };
    if run.rank >= rank {
        return Ok(Some(run.rank));
    }
    let mut split = Vec::new();
    for part in
        [Run { len: within, ..run }, Run { rank, len: 1 }, Run { len: run.len - within - 1, ..run }]
    {
        part.write(&mut split);
    }
    if split.len() > size && bytes.len() + split.len() - size > SPARSE_LIMIT {
        return Ok(None);
    }
    *bytes = [&bytes[..at], &split, bytes.get(at + size..).unwrap_or_default()].concat();
    join_from(bytes, previous);
    Ok(Some(run.rank))
}

fn join_from(bytes: &mut Vec<u8>, mut at: usize) {
    for _ in 0..JOIN_REACH {
        let read = |at: usize| bytes.get(at..).and_then(Run::read);
        let Some((run, size)) = read(at) else { return };
        match read(at + size) {
            Some((next, _))
                if run.rank > 0
                    && next.rank == run.rank
                    && run.len + next.len <= MAX_RANKED_RUN =>
            {
                // The length is the low two bits.
                bytes[at] += next.len as u8;
                bytes.remove(at + 1);
            }
            _ => at += size,
        }
    }
}
