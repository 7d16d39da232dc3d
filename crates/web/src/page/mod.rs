//! The playground page: a header over the console, the keys and their panels.

mod examples;
mod header;
mod share;

use wasm_bindgen::prelude::*;

use crate::console::{log, prompt, with_undo_keys};
use crate::markup::{Node, div, fragment, node, paragraph};
use crate::panels::{memory_panel, total_memory, warnings_panel};
use crate::saving::Library;
use crate::stage::{keys, stage};
use header::header;

/// A workbook that runs within this time appears whole, so that nothing jumps as the page starts.
const HEAD_START_MS: u32 = 500;

/// `after_crash` starts on an empty workbook, with the list of saved ones open.
#[wasm_bindgen(js_name = mountPage)]
pub async fn mount_page(root: web_sys::Element, after_crash: bool) {
    let library = Library::start(after_crash).await;
    library.store.finish_within(HEAD_START_MS).await;
    library.store.mount(root, Box::new(|| page(library)));
}

fn page(library: &'static Library) -> Node {
    let store = &library.store;
    let side = div("side")
        .child(memory_panel(store))
        .child(warnings_panel(store))
        .child(total_memory(store))
        .child(paragraph("legal", "Bitlens is not affiliated with Redis or Valkey."));
    // Filters and other choices in it must not pass from one workbook to the next.
    let middle = div("middle").key(store.model().generation);
    let panels = node("main", "playground")
        .child(log(store))
        .child(prompt(store))
        .child(middle.child(keys(store)).child(stage(store, None)))
        .child(side);
    fragment().child(header(library)).child(with_undo_keys(store, panels))
}
