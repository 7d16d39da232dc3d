//! How the crate writes markup on Yew: nodes built by calls, and one type of component.

mod component;
mod focus;
mod node;

pub(crate) use component::{Memo, Redraw, Root, Scope, cached, component};
pub(crate) use focus::item_of;
pub(crate) use node::{Node, button, closest, div, fragment, node, paragraph, span, typed};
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
