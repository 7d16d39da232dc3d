//! The playground page: a header over the console, the keys and their panels.

mod examples;
mod header;

use wasm_bindgen::prelude::*;
use yew::prelude::*;

use crate::console::{log, prompt, with_undo_keys};
use crate::markup::{Node, div, fragment, node, paragraph};
use crate::panels::{memory_panel, total_memory, warnings_panel};
use crate::saving::Library;
use crate::stage::{keys, stage};
use crate::store::Store;
use header::Header;

/// `after_crash` starts on an empty workbook, with the list of saved ones open.
#[wasm_bindgen(js_name = mountPage)]
pub async fn mount_page(root: web_sys::Element, after_crash: Option<bool>) {
    let after_crash = after_crash.unwrap_or(false);
    let library = Library::start(after_crash).await;
    library.store().clone().mount(root, Box::new(move || page(&library, after_crash)));
}

fn page(library: &Library, after_crash: bool) -> Node {
    let store = library.store();
    let header = html! {
        <ContextProvider<Store> context={store.clone()}>
            <ContextProvider<Library> context={library.clone()}>
                <Header {after_crash} />
            </ContextProvider<Library>>
        </ContextProvider<Store>>
    };
    let side = div("side")
        .child(memory_panel(store))
        .child(warnings_panel(store))
        .child(total_memory(store))
        .child(paragraph("legal", "Bitlens is not affiliated with Redis or Valkey."));
    let panels = node("main", "playground")
        .child(log(store))
        .child(prompt(store))
        .child(div("middle").child(keys(store)).child(stage(store, None)))
        .child(side);
    fragment().html(header).child(with_undo_keys(store, panels))
}
