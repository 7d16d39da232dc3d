//! Builds Yew's virtual nodes by calls, as `html!` compiles to several times the code.

use std::rc::Rc;

use web_sys::{Element, Event, HtmlInputElement};
use yew::virtual_dom::{Listener, VList, VTag};
use yew::{AttrValue, Html, NodeRef, TargetCast};

use super::On;

const UNSHARED: &str = "a node is not shared while it is built";

/// An element, a fragment or a component. Boxed, so that a chain of calls passes one word.
pub(crate) struct Node(pub(super) Box<Html>);

/// An element with these classes, or with none for "".
#[inline(never)]
pub(crate) fn node(tag: &'static str, class: &str) -> Node {
    Node(Box::new(VTag::new(tag).into())).attr_if(!class.is_empty(), "class", class)
}

#[inline(never)]
pub(crate) fn div(class: &str) -> Node {
    node("div", class)
}

#[inline(never)]
pub(crate) fn span(class: &str, text: &str) -> Node {
    node("span", class).text(text)
}

#[inline(never)]
pub(crate) fn paragraph(class: &str, text: &str) -> Node {
    node("p", class).text(text)
}

#[inline(never)]
pub(crate) fn button(class: &str, label: &str) -> Node {
    node("button", class).text(label)
}

/// Children with no element around them. It takes no attributes or listeners.
#[inline(never)]
pub(crate) fn fragment() -> Node {
    Node(Box::new(VList::new().into()))
}

/// What the field that an event came from holds.
pub(crate) fn typed(event: &Event) -> String {
    event.target_unchecked_into::<HtmlInputElement>().value()
}

/// The nearest element that matches `selector`, from an event's target outwards.
#[inline(never)]
pub(crate) fn closest(event: &Event, selector: &str) -> Option<Element> {
    event.target_unchecked_into::<Element>().closest(selector).ok()?
}

impl Node {
    #[inline(never)]
    pub(crate) fn attr(mut self, name: &'static str, value: &str) -> Self {
        self.tag().add_attribute(name, shared(value));
        self
    }

    #[inline(never)]
    pub(crate) fn attr_if(self, wanted: bool, name: &'static str, value: &str) -> Self {
        if wanted { self.attr(name, value) } else { self }
    }

    #[inline(never)]
    pub(crate) fn attrs(mut self, pairs: &[(&'static str, &str)]) -> Self {
        for (name, value) in pairs {
            self = self.attr(name, value);
        }
        self
    }

    /// Adds a class to those that the element has.
    #[inline(never)]
    pub(crate) fn class(mut self, class: &str) -> Self {
        let earlier = self.tag().attributes.iter().find(|(name, _)| *name == "class");
        let classes = earlier.map_or(String::new(), |(_, classes)| format!("{classes} ")) + class;
        self.attr("class", &classes)
    }

    #[inline(never)]
    pub(crate) fn class_if(self, wanted: bool, class: &str) -> Self {
        if wanted { self.class(class) } else { self }
    }

    /// Keeps the browser from correcting or completing what is typed in a field.
    #[inline(never)]
    pub(crate) fn verbatim(self) -> Self {
        self.attr("autocapitalize", "off")
            .attr("autocomplete", "off")
            .attr("autocorrect", "off")
            .state("spellcheck", false)
    }

    /// An attribute that is there or not, such as `disabled`.
    pub(crate) fn flag(self, name: &'static str, on: bool) -> Self {
        self.attr_if(on, name, "")
    }

    /// An attribute that is "true" or "false".
    #[inline(never)]
    pub(crate) fn state(self, name: &'static str, on: bool) -> Self {
        self.attr(name, if on { "true" } else { "false" })
    }

    #[inline(never)]
    pub(crate) fn label(self, label: &str) -> Self {
        self.attr("aria-label", label)
    }

    #[inline(never)]
    pub(crate) fn role(self, role: &str, label: &str) -> Self {
        self.attr("role", role).attr_if(!label.is_empty(), "aria-label", label)
    }

    /// Set as a property, which the content security policy allows.
    #[inline(never)]
    pub(crate) fn style(mut self, style: &str) -> Self {
        self.tag().add_property("style", style);
        self
    }

    #[inline(never)]
    pub(crate) fn value(mut self, value: &str) -> Self {
        self.tag().set_value(shared(value));
        self
    }

    pub(crate) fn checked(mut self, checked: bool) -> Self {
        self.tag().set_checked(checked);
        self
    }

    #[inline(never)]
    pub(crate) fn reference(mut self, reference: &NodeRef) -> Self {
        self.tag().node_ref = reference.clone();
        self
    }

    /// Yew matches children from the end unless all have keys, so that in a list that grows the
    /// focus would pass to a neighbour.
    #[inline(never)]
    pub(crate) fn key(mut self, number: u64) -> Self {
        self.tag().key = Some(number.into());
        self
    }

    #[inline(never)]
    pub(crate) fn text(self, text: &str) -> Self {
        self.html(Html::VText(yew::virtual_dom::VText::new(shared(text))))
    }

    #[inline(never)]
    pub(crate) fn child(self, child: Node) -> Self {
        self.html(*child.0)
    }

    /// A missing child keeps its place, so that its neighbours keep their elements and the focus.
    #[inline(never)]
    pub(crate) fn maybe(self, child: Option<Node>) -> Self {
        self.child(child.unwrap_or_else(fragment))
    }

    pub(crate) fn children(self, children: impl IntoIterator<Item = Node>) -> Self {
        children.into_iter().fold(self, Self::child)
    }

    pub(crate) fn on(self, kind: On, handle: impl Fn(Event) + 'static) -> Self {
        self.listen(kind, Box::new(handle))
    }

    pub(crate) fn on_click(self, handle: impl Fn(Event) + 'static) -> Self {
        self.listen_for_click(Box::new(handle))
    }

    #[inline(never)]
    fn listen_for_click(self, handle: Box<dyn Fn(Event)>) -> Self {
        self.listen(On::onclick, handle)
    }

    #[inline(never)]
    fn listen(mut self, kind: On, handle: Box<dyn Fn(Event)>) -> Self {
        self.tag().add_listener(Rc::new(Handler { kind, handle }));
        self
    }

    #[inline(never)]
    fn html(mut self, child: Html) -> Self {
        match &mut *self.0 {
            Html::VList(list) => Rc::get_mut(list).expect(UNSHARED).add_child(child),
            _ => self.tag().add_child(child),
        }
        self
    }

    #[inline(never)]
    fn tag(&mut self) -> &mut VTag {
        let Html::VTag(tag) = &mut *self.0 else { unreachable!("only an element has attributes") };
        Rc::get_mut(tag).expect(UNSHARED)
    }
}

fn shared(text: &str) -> AttrValue {
    AttrValue::Rc(text.into())
}

impl From<Node> for Html {
    fn from(node: Node) -> Self {
        *node.0
    }
}

struct Handler {
    kind: On,
    handle: Box<dyn Fn(Event)>,
}

impl Listener for Handler {
    fn kind(&self) -> On {
        self.kind.clone()
    }

    fn handle(&self, event: Event) {
        (self.handle)(event);
    }

    fn passive(&self) -> bool {
        false
    }
}
