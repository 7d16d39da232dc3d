//! The one hash: Austin Appleby's MurmurHash64A, with the seed that HyperLogLogs use.

use std::hash::{BuildHasherDefault, Hasher};

const SEED: u64 = 0xadc8_3b19;
const MULTIPLIER: u64 = 0xc6a4_a793_5bd1_e995;

/// The hasher for every map and set, so that a module carries no other.
pub type Hashing = BuildHasherDefault<Murmur>;

#[derive(Default)]
pub struct Murmur(u64);

impl Hasher for Murmur {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = self.0.rotate_left(23) ^ murmur64(bytes);
    }

    /// Every slice's length comes this way, so it is kept short.
    fn write_usize(&mut self, number: usize) {
        self.0 = (self.0 ^ number as u64).wrapping_mul(MULTIPLIER);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

pub fn murmur64(bytes: &[u8]) -> u64 {
    let multiply = |word: u64| word.wrapping_mul(MULTIPLIER);
    let fold = |word: u64| word ^ word >> 47;
    let (words, tail) = bytes.as_chunks::<8>();
    let mut hash = SEED ^ multiply(bytes.len() as u64);
    for word in words {
        hash = multiply(hash ^ multiply(fold(multiply(u64::from_le_bytes(*word)))));
    }
    if !tail.is_empty() {
        let padded = match bytes.last_chunk() {
            Some(last) => u64::from_le_bytes(*last) >> (64 - 8 * tail.len()),
            None => tail.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
        };
        hash = multiply(hash ^ padded);
    }
    fold(multiply(fold(hash)))
}
