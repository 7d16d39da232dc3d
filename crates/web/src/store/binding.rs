//! Ties markup to a store: what is drawn from it, and the clicks that change it.

use web_sys::Element;

use super::{Action, Store};
use crate::markup::{Node, Root, Scope, button, component};

impl Store {
    /// Makes a click on `node` dispatch `action`.
    #[inline(never)]
    pub(crate) fn on_click(&self, node: Node, action: Action) -> Node {
        let store = self.clone();
        node.on_click(move |_| store.dispatch(action.clone()))
    }

    /// A small button that dispatches `action`.
    #[inline(never)]
    pub(crate) fn button(&self, label: &str, action: Action) -> Node {
        self.on_click(button("button small", label), action)
    }

    /// A component that needs nothing but the store.
    pub(crate) fn component(&self, draw: fn(&Store, &Scope) -> Node) -> Node {
        let store = self.clone();
        component(move |scope| draw(&store, scope))
    }

    /// Draws into `parent`, and again whenever the store changes.
    pub(crate) fn mount(&self, parent: Element, draw: Box<dyn Fn() -> Node>) -> Root {
        let store = self.clone();
        Root::mount(
            parent,
            Box::new(move |scope| {
                let redraw = scope.redraw();
                scope.state(|| store.subscribe(move || redraw.request()));
                draw()
            }),
        )
    }
}
