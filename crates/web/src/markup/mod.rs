//! How the crate writes markup on Yew: nodes built by calls, and one type of component.
#![allow(dead_code, unused_imports)]

mod component;
mod node;
mod roving;

pub(crate) use component::{Memo, Redraw, Root, Scope, cached, component};
pub(crate) use node::{Node, button, div, fragment, node, paragraph, span, typed};
pub(crate) use roving::item_of;
pub(crate) use yew::virtual_dom::ListenerKind as On;

/// Sets what stands between backticks as code.
pub(crate) fn with_code(text: &str) -> Node {
    let mut parts = fragment();
    for (index, part) in text.split('`').enumerate() {
        parts = match index % 2 {
            0 => parts.text(part),
            _ => parts.child(node("code", "").text(part)),
        };
    }
    parts
}
