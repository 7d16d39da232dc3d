//! A modal dialog that is open for as long as it is drawn.

use std::rc::Rc;

use web_sys::{HtmlDialogElement, HtmlElement};
use yew::NodeRef;

use crate::markup::{Node, On, Scope, button, component, div, node};

struct Element(NodeRef);

impl Element {
    fn opened_after(scope: &Scope) -> Self {
        let element = NodeRef::default();
        let drawn = element.clone();
        scope.after_render(move || _ = drawn.cast().as_ref().map(HtmlDialogElement::show_modal));
        Self(element)
    }
}

impl Drop for Element {
    /// Closing it, and not only removing it, gives the focus back to where it was.
    fn drop(&mut self) {
        if let Some(dialog) = self.0.cast::<HtmlDialogElement>() {
            dialog.close();
        }
    }
}

/// For the element that takes the focus if this drawing removes the one that has it.
fn heir_to_focus(scope: &Scope) -> NodeRef {
    let (heir, focused) = (NodeRef::default(), gloo::utils::document().active_element());
    let drawn = heir.clone();
    scope.after_render(move || {
        if focused.is_some_and(|focused| !focused.is_connected()) {
            drawn.cast().as_ref().map(HtmlElement::focus);
        }
    });
    heir
}

pub(crate) fn dialog(title: String, close: Rc<dyn Fn()>, content: Box<dyn Fn() -> Node>) -> Node {
    component(move |scope| {
        let element = scope.state(|| Element::opened_after(scope));
        let (on_close, on_click) = (close.clone(), close.clone());
        let close = button("button small plain", "Close").reference(&heir_to_focus(scope));
        let heading = div("heading")
            .child(node("h2", "").text(&title))
            .child(close.on_click(move |_| on_click()));
        let dialog = node("dialog", "").label(&title).reference(&element.0);
        dialog.on(On::onclose, move |_| on_close()).child(div("").child(heading).child(content()))
    })
}
