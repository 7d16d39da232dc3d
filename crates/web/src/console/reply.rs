//! A reply as redis-cli prints it. A long one shows its start, with the rest a click away.

use std::cell::Cell;

use bitlens_engine::Reply;
use bitlens_script::{print, print_start};

use crate::browser::{download, download_value};
use crate::markup::{Node, Scope, button, fragment, node, paragraph};
use crate::store::Store;

const FIRST_BYTES: u64 = 4 << 10;
const FIRST_ITEMS: usize = 200;
/// Each click shows four times as much, up to what a browser lays out in a moment.
const MAX_SCALE: usize = 64;

/// The `reply` of an `entry`. `scope` keeps how much of it is on show.
pub(super) fn reply_text(store: &Store, scope: &Scope, entry: usize, reply: &Reply) -> Node {
    let scale = scope.state(|| Cell::new(1));
    let shown = scale.get();
    let (text, cut) = print_start(reply, FIRST_BYTES * shown as u64, FIRST_ITEMS * shown);
    let start = node("pre", "reply").class_if(reply.is_error(), "failed").text(&text);
    if !cut {
        return start;
    }
    let (redraw, store) = (scope.redraw(), store.clone());
    let more = button("button small", "Show more").on_click(move |_| {
        scale.set(shown * 4);
        redraw.request();
    });
    let save =
        button("button small", "Download all of it").on_click(move |_| _ = save(&store, entry));
    let rest = paragraph("aside", "The reply goes on.").maybe((shown < MAX_SCALE).then_some(more));
    fragment().child(start).child(rest.child(save))
}

fn save(store: &Store, entry: usize) -> Option<()> {
    match &store.model().workbook.entries().get(entry)?.ran()?.reply {
        Reply::Bulk(value) => download_value("reply.bin", value),
        reply => download("reply.txt", [print(reply)]),
    }
    Some(())
}
