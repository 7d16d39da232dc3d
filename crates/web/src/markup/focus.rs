//! The keyboard's focus: groups whose items the arrow keys reach, and buttons that go away.

use gloo::timers::callback::Timeout;
use wasm_bindgen::JsCast;
use web_sys::{Document, Event, HtmlElement, KeyboardEvent, UiEvent};
use yew::TargetCast;

use super::{Node, On, closest};

impl Node {
    /// Makes this an item that the arrow keys reach: see [`Node::roving`].
    pub(crate) fn item(self, number: u64) -> Self {
        self.key(number).attr("data-item", &number.to_string()).attr("tabindex", "-1")
    }

    /// Lets the arrow keys move the focus among the items inside, by `across` and `down` in their
    /// numbers. Space and Enter click the item, and so does arriving at it if `follow` is set.
    pub(crate) fn roving(self, across: i64, down: i64, follow: bool) -> Self {
        self.on(On::onkeydown, move |event| {
            rove(event.unchecked_ref(), across, down, follow);
        })
    }

    /// When a button inside is pressed by key and so goes away, the focus moves to the first
    /// element that matches `heir`.
    #[inline(never)]
    pub(crate) fn keeps_focus(self, heir: &'static str) -> Self {
        self.on_click(move |event| {
            // Only a pointer's click is counted.
            if event.unchecked_ref::<UiEvent>().detail() == 0 {
                let pressed: HtmlElement = event.target_unchecked_into();
                // The document, or an embed's shadow root, which has the same methods.
                let root: Document = pressed.get_root_node().unchecked_into();
                Timeout::new(0, move || _ = pass_focus(&pressed, &root, heir)).forget();
            }
        })
    }
}

fn pass_focus(pressed: &HtmlElement, root: &Document, heir: &str) -> Option<()> {
    if pressed.is_connected() || root.query_selector(":focus").ok()?.is_some() {
        return None;
    }
    root.query_selector(heir).ok()??.unchecked_into::<HtmlElement>().focus().ok()
}

/// The number of the item that an event came from.
pub(crate) fn item_of(event: &Event) -> Option<u64> {
    closest(event, "[data-item]")?.get_attribute("data-item")?.parse().ok()
}

fn rove(event: &KeyboardEvent, across: i64, down: i64, follow: bool) -> Option<()> {
    if event.alt_key() || event.ctrl_key() || event.meta_key() {
        return None;
    }
    let from = item_of(event);
    let step = match event.key().as_str() {
        "ArrowRight" => across,
        "ArrowLeft" => -across,
        "ArrowDown" => down,
        "ArrowUp" => -down,
        // A button among the items, such as More, keeps its own keys.
        " " | "Enter" if from.is_some() => 0,
        _ => return None,
    };
    event.prevent_default();
    let selector = match from {
        Some(number) => format!("[data-item='{}']", number.checked_add_signed(step)?),
        None if follow => "[aria-selected=true]".into(),
        None => "[data-item]".into(),
    };
    let group = closest(event, "[role=tablist], [role=grid], [role=listbox], .key-list")?;
    let item: HtmlElement = group.query_selector(&selector).ok()??.unchecked_into();
    item.focus().ok()?;
    if follow || step == 0 {
        item.click();
    }
    Some(())
}
