//! ZSCORE and ZSCAN.

use crate::Reply;
use crate::args::Args;
use crate::collection::score_of;
use crate::commands::cursor::{Page, Scanned, read_cursor};
use crate::context::Context;
use crate::error::Result;
use crate::memory::Encoding;
use crate::number::{format_17_digits, format_score};
use crate::store::Kind;

pub(super) fn zscore(cx: &mut Context, args: &mut Args) -> Result {
    let (slot, member) = (cx.read_collection(args.next(), Kind::SortedSet)?, args.next());
    let sort_key = slot.and_then(|slot| cx.members(slot).get(member));
    Ok(sort_key.map_or(Reply::Nil, |key| Reply::bulk(format_score(score_of(key)))))
}

/// A small set comes whole and in order, whatever the cursor and COUNT.
pub(super) fn zscan(cx: &mut Context, args: &mut Args) -> Result {
    let (key, cursor) = (args.next(), read_cursor(cx, args)?);
    let Some(slot) = cx.read_collection(key, Kind::SortedSet)? else {
        return Ok(Page::reply(0, Vec::new()));
    };
    let (mut page, set) = (Page::parse(cx, args, Scanned::SortedSet)?, cx.members(slot));
    let small = cx.entry(slot).meta.object.encoding == Encoding::Listpack;
    let (next, members) =
        if small { (0, set.names().collect()) } else { set.page(cursor, page.count) };
    let format =
        if small || !cx.dialect().zscan_17_digits { format_score } else { format_17_digits };
    let mut items = Vec::new();
    for member in members {
        if page.glob.matches(member)? {
            items.push(Reply::bulk(member));
            if let Some(sort_key) = set.get(member).filter(|_| page.scores) {
                items.push(Reply::bulk(format(score_of(sort_key))));
            }
        }
    }
    Ok(Page::reply(next, items))
}
