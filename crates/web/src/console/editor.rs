//! The input: a text area over a highlighted copy of its text.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use bitlens_script::human;
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlTextAreaElement};
use yew::NodeRef;

use super::editing::{Editing, MAX_EDITED, Message, caret};
use super::highlight::highlighted;
use super::status::banner;
use crate::browser::matches_media;
use crate::markup::{Node, On, Redraw, button, div, node, paragraph};
use crate::store::Store;

pub(super) struct Editor {
    store: Store,
    redraw: Redraw,
    area: NodeRef,
    editing: RefCell<Editing>,
    /// As a byte offset in the draft.
    pub(super) caret: Cell<usize>,
    /// The model's count of suggestions when the text area last took its draft.
    suggestions: Cell<Option<u64>>,
}

impl Editor {
    pub(super) fn new(store: Store, redraw: Redraw) -> Self {
        Self {
            store,
            redraw,
            area: NodeRef::default(),
            editing: RefCell::default(),
            caret: Cell::default(),
            suggestions: Cell::default(),
        }
    }

    fn send(&self, message: Message) {
        let Some(area) = self.area.cast::<HtmlTextAreaElement>() else { return };
        self.editing.borrow_mut().handle(&self.store, &area, message);
        self.caret.set(caret(&area));
        self.redraw.request();
    }

    #[inline(never)]
    fn sends(self: &Rc<Self>, node: Node, kind: On, message: fn(Event) -> Message) -> Node {
        let editor = self.clone();
        node.on(kind, move |event| editor.send(message(event)))
    }

    /// The text area is the source of the draft, except when one is put there for the user.
    pub(super) fn take_suggestion(&self) {
        let now = Some(self.store.model().suggestions);
        let before = self.suggestions.replace(now);
        let Some(area) = self.area.cast::<HtmlTextAreaElement>().filter(|_| before != now) else {
            return;
        };
        area.set_value(&self.store.model().draft);
        self.send(Message::Blur);
        // On a phone, the focus would bring up the keyboard over the first look at the page.
        let has_mouse = || matches_media("(pointer: fine) and (width >= 720px)");
        if before.is_some() || (!self.store.is_embedded() && has_mouse()) {
            _ = area.focus();
        }
    }

    /// Stands for a paste that is too long to lay out.
    pub(super) fn paste_banner(self: &Rc<Self>) -> Option<Node> {
        let editing = self.editing.borrow();
        let (text, lines) = editing.long_paste.as_ref()?;
        let (size, lines) = (human::size(text.len() as u64), human::counted(*lines as u64, "line"));
        let remove =
            self.sends(button("button small", "Remove"), On::onclick, |_| Message::DropPaste);
        Some(banner(&format!("Pasted {size}, {lines}. Enter runs it.")).child(remove))
    }

    /// `flagged` is the argument that a warning points at.
    pub(super) fn view(self: &Rc<Self>, draft: &str, flagged: Option<usize>) -> Node {
        let editing = self.editing.borrow();
        let plain = draft.len() > MAX_EDITED;
        let mut copy = node("pre", "").state("aria-hidden", true);
        if !plain {
            for line in draft.split('\n') {
                copy = highlighted(copy, line, flagged).text("\n");
            }
        }
        let text = div("").child(copy).child(self.text_area(editing.searching));
        let action = if draft.is_empty() && editing.long_paste.is_none() {
            let history = button("button small plain", "History").attr("title", "Ctrl+R");
            self.sends(history, On::onclick, |_| Message::ToggleSearch)
        } else {
            let run = button("button small", "Run");
            let run = run.attr("title", "Enter. Shift+Enter starts a new line.");
            self.sends(run, On::onclick, |_| Message::Submit)
        };
        let has_offers = editing.searching || editing.offers.are_worth_listing(draft);
        div("editor")
            .maybe(has_offers.then(|| self.offers(&editing)))
            .child(div("text").class_if(plain, "plain").child(text))
            .child(without_focus(action))
    }

    fn text_area(self: &Rc<Self>, searching: bool) -> Node {
        let placeholder = if searching { "Search the history" } else { "Type or paste commands" };
        let mut area = node("textarea", "").reference(&self.area).label("Command").verbatim();
        area = area.attr("rows", "1").attr("placeholder", placeholder).attr("enterkeyhint", "go");
        area = self.sends(area, On::oninput, |_| Message::Input);
        area = self.sends(area, On::onkeydown, |event| Message::Key(event.unchecked_into()));
        area = self.sends(area, On::onkeyup, |_| Message::CaretMoved);
        area = self.sends(area, On::onclick, |_| Message::CaretMoved);
        area = self.sends(area, On::onblur, |_| Message::Blur);
        self.sends(area, On::onpaste, |event| Message::Paste(event.unchecked_into()))
    }

    fn offers(self: &Rc<Self>, editing: &Editing) -> Node {
        let mut offers = match editing.searching {
            true => div("offers history").role("group", "Matches"),
            false => div("offers").role("group", "Completions"),
        };
        if editing.offers.texts.is_empty() {
            let words = "Nothing in the history matches. Escape ends the search.";
            offers = offers.child(paragraph("quiet", words).attr("role", "status"));
        }
        for (index, text) in editing.offers.texts.iter().enumerate() {
            let editor = self.clone();
            let offer = button("", text)
                .attr("tabindex", "-1")
                .attr_if(index == editing.picked, "aria-current", "true")
                .on_click(move |_| editor.send(Message::Take(index)));
            offers = offers.child(offer);
        }
        without_focus(offers)
    }
}

/// A press on a button must not take the focus, or a phone would put its keyboard away.
fn without_focus(node: Node) -> Node {
    node.on(On::onmousedown, |event| event.prevent_default())
}
