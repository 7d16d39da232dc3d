//! The panels about the key on show: what it costs, and what is wrong with it.

mod comparison;
mod memory;
mod warning_card;
mod warnings;

pub(crate) use comparison::comparison;
pub(crate) use memory::{memory_panel, total_memory};
pub(crate) use warning_card::{Cause, WarningCard, level_mark};
pub(crate) use warnings::warnings_panel;

use crate::markup::{Node, Scope, cached};
use crate::store::Store;

/// A panel is drawn again only when the data or the key on show changes, so not while typing.
fn panel(store: &Store, draw: fn(&Store, &Scope) -> Node) -> Node {
    let (model, store) = (store.model(), store.clone());
    cached(0, (model.revision(), model.key(), model.workbook.is_idle()), move |scope| {
        draw(&store, scope)
    })
}
