//! The bit store through its public interface. All but `laws` also run as WebAssembly.

mod combine;
mod edits;
mod fill;
#[cfg(not(target_arch = "wasm32"))]
mod laws;
mod memory;
mod model;
mod samples;

#[cfg(not(target_arch = "wasm32"))]
use std::prelude::v1::test as check;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as check;

/// The count of the AND of two strings, as a table of pairs finds it.
fn count_common(a: &bitlens_bits::BitString, b: &bitlens_bits::BitString) -> u64 {
    let mut table = bitlens_bits::PairCounts::new(vec![a.clone(), b.clone()]);
    while !table.advance() {}
    table.common(0, 1).unwrap()
}
