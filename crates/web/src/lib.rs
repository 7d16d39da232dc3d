//! The Bitlens page and its embeddable element.
//!
//! [`store`] holds the state and is the only thing that changes it. The other modules are
//! components that read it and dispatch actions.

mod browser;
mod console;
mod dialog;
pub mod embed;
mod files;
mod grid;
mod links;
mod markup;
mod page;
mod panels;
mod saving;
mod stage;
mod store;

pub use page::mount_page;

#[wasm_bindgen::prelude::wasm_bindgen(start, private)]
fn start() {
    bitlens_engine::salt_hashing(js_sys::Math::random().to_bits());
}
