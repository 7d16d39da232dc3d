//! The warnings that are still true of the keys, and those of the last thing run.

use bitlens_script::human;
use bitlens_workbook::view;

use super::{Cause, panel, warning_card};
use crate::markup::{Node, fragment, node, paragraph};
use crate::store::Store;

const MAX_CARDS: usize = 8;

pub(crate) fn warnings_panel(store: &Store) -> Node {
    panel(store, draw)
}

fn draw(store: &Store) -> Node {
    let model = store.model();
    let current = view::current_warnings(&model.workbook, model.key().as_ref(), MAX_CARDS);
    let mut cards = fragment();
    for (entry, warning) in &current.listed {
        cards = cards.child(warning_card(store, warning, entry.map_or(Cause::Data, Cause::Entry)));
    }
    let remark = match current.more as u64 {
        0 if current.listed.is_empty() => Some("None for the keys you have.".into()),
        0 => None,
        more => Some(format!("And {} more.", human::count(more))),
    };
    node("section", "warnings")
        .label("Warnings")
        .child(node("h2", "").text("Warnings"))
        .child(cards)
        .maybe(remark.map(|remark| paragraph("quiet", &remark)))
}
