//! A modal dialog that is open for as long as it is drawn.

use std::rc::Rc;

use web_sys::HtmlDialogElement;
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

pub(crate) fn dialog(title: String, close: Rc<dyn Fn()>, content: Box<dyn Fn() -> Node>) -> Node {
    component(move |scope| {
        let element = scope.state(|| Element::opened_after(scope));
        let (on_close, on_click) = (close.clone(), close.clone());
        let heading = div("heading")
            .child(node("h2", "").text(&title))
            .child(button("button small plain", "Close").on_click(move |_| on_click()));
        let dialog = node("dialog", "").label(&title).reference(&element.0);
        dialog.on(On::onclose, move |_| on_close()).child(div("").child(heading).child(content()))
    })
}
