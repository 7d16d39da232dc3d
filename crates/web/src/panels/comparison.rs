//! The same ids, stored otherwise.

use bitlens_advice::{Alternative, Storage};
use bitlens_script::human;

use super::memory::size;
use crate::markup::{Node, div, node, span};

/// A bar for each way to store `count` ids. They differ by factors of millions, so the bars'
/// scale is logarithmic when they do.
pub(crate) fn comparison(count: u64, alternatives: &[Alternative]) -> Node {
    let sizes = alternatives.iter().map(|it| it.bytes.max(1));
    let (least, most) = (sizes.clone().min().unwrap_or(1), sizes.max().unwrap_or(1));
    let logarithmic = most / least > 100;
    let percent = |bytes: u64| {
        let steps = |bytes: u64| u64::from((bytes.max(1) * 16 / least).ilog2() - 3);
        if logarithmic { steps(bytes) * 100 / steps(most) } else { bytes * 100 / most }
    };
    let noun = if count == 1 { "id".into() } else { format!("{} ids", human::count(count)) };
    let scale = logarithmic.then(|| span("quiet", "log scale"));
    let heading = node("h3", "").text(&format!("The same {noun} as")).maybe(scale);
    let mut list = node("ul", "");
    for it in alternatives {
        let note = node("small", "quiet").text(&it.note);
        let item = node("li", if it.storage == Storage::Bitmap { "now" } else { "" })
            .child(span("", it.storage.label()).text(" ").child(note))
            .child(size("span", it.bytes, it.estimated))
            .child(node("span", "bar").style(&format!("width:{}%", percent(it.bytes))));
        list = list.child(item);
    }
    div("comparison").child(heading).child(list)
}
