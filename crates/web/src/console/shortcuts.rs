//! Undo and redo from the keyboard.

use wasm_bindgen::JsCast;
use web_sys::{HtmlInputElement, HtmlTextAreaElement, KeyboardEvent};

use crate::markup::{Node, On};
use crate::store::{Action, Store};

/// Lets the keys undo and redo anywhere in `panels`. A field with text keeps its own undo.
pub(crate) fn with_undo_keys(store: &Store, panels: Node) -> Node {
    let store = store.clone();
    panels.on(On::onkeydown, move |event| {
        let event: KeyboardEvent = event.unchecked_into();
        let action = match (event.key().to_ascii_lowercase().as_str(), event.shift_key()) {
            _ if !(event.ctrl_key() || event.meta_key()) || is_editing(&event) => return,
            ("z", false) => Action::Undo,
            ("z", true) | ("y", false) => Action::Redo,
            _ => return,
        };
        event.prevent_default();
        store.dispatch(action);
    })
}

fn is_editing(event: &KeyboardEvent) -> bool {
    let Some(target) = event.target() else { return false };
    let area = target.dyn_ref::<HtmlTextAreaElement>();
    target.has_type::<HtmlInputElement>() || area.is_some_and(|area| !area.value().is_empty())
}
