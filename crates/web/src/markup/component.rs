//! The page's one Yew component type. Each further type would compile Yew's life cycle again.
//!
//! A component is a closure that draws it. What the closure captures stands for its properties.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use web_sys::Element;
use yew::virtual_dom::VComp;
use yew::{AppHandle, Component, Context, Html, Properties, Renderer};

use super::Node;

type Draw = Box<dyn Fn(&Scope) -> Node>;

/// A part of the page with state of its own. It is drawn with its parent, and when it asks.
pub(crate) fn component(draw: impl Fn(&Scope) -> Node + 'static) -> Node {
    place(None, None, Box::new(draw))
}

/// A component that its parent draws again only when `inputs` have changed. `key` tells it from
/// its neighbours in a list.
pub(crate) fn cached(
    key: u64,
    inputs: impl PartialEq + 'static,
    draw: impl Fn(&Scope) -> Node + 'static,
) -> Node {
    place(Some(key), Some(Box::new(inputs)), Box::new(draw))
}

#[inline(never)]
fn place(key: Option<u64>, inputs: Option<Box<dyn Inputs>>, draw: Draw) -> Node {
    let component = VComp::new::<Drawn>(Rc::new(Recipe { inputs, draw }), key.map(Into::into));
    Node(Box::new(component.into()))
}

/// A tree of components in the document.
pub(crate) struct Root(AppHandle<Drawn>);

impl Root {
    pub(crate) fn mount(parent: Element, draw: Draw) -> Self {
        Self(Renderer::<Drawn>::with_root_and_props(parent, Recipe { inputs: None, draw }).render())
    }

    pub(crate) fn unmount(self) {
        self.0.destroy();
    }
}

/// What lasts from one drawing of a component to the next.
pub(crate) struct Scope {
    redraw: Redraw,
    state: Cell<Option<Rc<dyn Any>>>,
    effects: RefCell<Vec<Box<dyn FnOnce()>>>,
}

impl Scope {
    /// The component's one value of state, made at the first call and let go when it is removed.
    pub(crate) fn state<T: 'static>(&self, make: impl FnOnce() -> T) -> Rc<T> {
        let kept = self.state.take().and_then(|state| state.downcast().ok());
        let state: Rc<T> = kept.unwrap_or_else(|| Rc::new(make()));
        self.state.set(Some(state.clone()));
        state
    }

    pub(crate) fn redraw(&self) -> Redraw {
        self.redraw.clone()
    }

    /// Runs `effect` once this drawing is in the document.
    pub(crate) fn after_render(&self, effect: impl FnOnce() + 'static) {
        self.effects.borrow_mut().push(Box::new(effect));
    }
}

/// Has a component drawn again. It does nothing once the component is gone.
#[derive(Clone)]
pub(crate) struct Redraw(Rc<yew::html::Scope<Drawn>>);

impl Redraw {
    #[inline(never)]
    pub(crate) fn request(&self) {
        self.0.send_message(());
    }
}

/// The last result of a costly function, kept for as long as its input stays the same.
pub(crate) struct Memo<K, V>(RefCell<Option<(K, Rc<V>)>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RefCell::new(None))
    }
}

impl<K: PartialEq, V> Memo<K, V> {
    pub(crate) fn get(&self, input: K, make: impl FnOnce(&K) -> V) -> Rc<V> {
        let kept = self.0.take().filter(|(kept, _)| *kept == input);
        let value = kept.map_or_else(|| Rc::new(make(&input)), |(_, value)| value);
        self.0.replace(Some((input, value.clone())));
        value
    }

    pub(crate) fn clear(&self) {
        self.0.take();
    }
}

trait Inputs: Any {
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<T: PartialEq + 'static> Inputs for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

#[derive(Properties)]
struct Recipe {
    inputs: Option<Box<dyn Inputs>>,
    draw: Draw,
}

impl PartialEq for Recipe {
    fn eq(&self, other: &Self) -> bool {
        let both = self.inputs.as_deref().zip(other.inputs.as_deref());
        both.is_some_and(|(ours, theirs)| ours.equals(theirs))
    }
}

struct Drawn(Scope);

impl Component for Drawn {
    type Message = ();
    type Properties = Recipe;

    fn create(context: &Context<Self>) -> Self {
        let redraw = Redraw(Rc::new(context.link().clone()));
        Self(Scope { redraw, state: Cell::new(None), effects: RefCell::default() })
    }

    fn view(&self, context: &Context<Self>) -> Html {
        (context.props().draw)(&self.0).into()
    }

    fn rendered(&mut self, _: &Context<Self>, _first: bool) {
        for effect in self.0.effects.take() {
            effect();
        }
    }

    fn destroy(&mut self, _: &Context<Self>) {
        self.0.state.take();
    }
}
