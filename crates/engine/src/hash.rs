//! The one hash: Austin Appleby's MurmurHash64A, as HyperLogLogs use it, and salted for tables.

use std::hash::{BuildHasherDefault, Hasher};
use std::sync::OnceLock;

const SEED: u64 = 0xadc8_3b19;
const MULTIPLIER: u64 = 0xc6a4_a793_5bd1_e995;

static SALT: OnceLock<u64> = OnceLock::new();

/// Gives every hash table a random salt, so that nobody can write names that collide and make a
/// script take quadratic time. No result depends on it.
///
/// Call it at start-up: once anything has been hashed, the salt stays as it is.
pub fn salt_hashing(random: u64) {
    _ = SALT.set(random);
}

/// The hasher for every map and set, so that a module carries no other.
pub type Hashing = BuildHasherDefault<Murmur>;

#[derive(Default)]
pub struct Murmur(u64);

impl Hasher for Murmur {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = self.0.rotate_left(23) ^ table_hash(bytes);
    }

    /// Every slice's length comes this way, so it is kept short.
    fn write_usize(&mut self, number: usize) {
        self.0 = (self.0 ^ number as u64).wrapping_mul(MULTIPLIER);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

pub(crate) fn table_hash(bytes: &[u8]) -> u64 {
    salted(bytes, *SALT.get_or_init(|| 0))
}

pub fn murmur64(bytes: &[u8]) -> u64 {
    salted(bytes, 0)
}

/// The salt goes into each word, since Murmur has collisions that hold for every seed.
fn salted(bytes: &[u8], salt: u64) -> u64 {
    let multiply = |word: u64| word.wrapping_mul(MULTIPLIER);
    let fold = |word: u64| word ^ word >> 47;
    let (words, tail) = bytes.as_chunks::<8>();
    let mut hash = SEED ^ salt ^ multiply(bytes.len() as u64);
    for word in words {
        hash = multiply(hash ^ multiply(fold(multiply(u64::from_le_bytes(*word) ^ salt))));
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
