//! Groups whose items the arrow keys reach, with one stop for Tab.

use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, KeyboardEvent};
use yew::TargetCast;

use super::{Node, On};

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
}

/// The number of the item that an event came from.
pub(crate) fn item_of(event: &Event) -> Option<u64> {
    let item = event.target_unchecked_into::<Element>().closest("[data-item]").ok()??;
    item.get_attribute("data-item")?.parse().ok()
}

fn rove(event: &KeyboardEvent, across: i64, down: i64, follow: bool) -> Option<()> {
    if event.alt_key() || event.ctrl_key() || event.meta_key() {
        return None;
    }
    let target: HtmlElement = event.target_unchecked_into();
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
    let group = target.closest("[role=tablist], [role=grid], [role=listbox], .key-list").ok()??;
    let item: HtmlElement = group.query_selector(&selector).ok()??.unchecked_into();
    item.focus().ok()?;
    if follow || step == 0 {
        item.click();
    }
    Some(())
}
