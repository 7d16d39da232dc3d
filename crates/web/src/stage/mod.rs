//! The middle of the page: the key list, the card that shows a key, and a second key under it.
//!
//! `controls` holds what the user chose in the card, and `views` draws each tab but the grid.

mod controls;
mod keys;
mod slices;
mod views;

use std::rc::Rc;

use bitlens_engine::KeyId;
use bitlens_script::human;
use bitlens_workbook::view::{self, Picture, Source, Tab};
use yew::prelude::*;

use crate::grid::Grid;
use crate::markup::{Node, div, node, span};
use crate::store::{Action, Model, Store, use_setting, use_store};
use controls::{Controls, Intent, set_bit};
pub(crate) use keys::Keys;
use views::{Panel, Shown};

/// The key that a click on an empty playground makes.
const FIRST_KEY: &[u8] = b"bits";

#[derive(Properties, PartialEq)]
pub(crate) struct StageProps {
    /// The name of the tab to open on, such as "calendar".
    #[prop_or_default]
    pub(crate) view: Option<AttrValue>,
}

#[component]
pub(crate) fn Stage(props: &StageProps) -> Html {
    let (store, redraw) = (use_store(), use_force_update());
    let embedded = use_setting().embedded;
    let opening = props.view.as_deref().and_then(Tab::named);
    let controls = use_memo((), |()| Controls::new(store.clone(), redraw, opening));
    use_effect({
        let controls = controls.clone();
        move || controls.report_tab()
    });

    let model = store.model();
    let db = model.workbook.engine().selected_db();
    let key = model.key().unwrap_or_else(|| KeyId { db, name: FIRST_KEY.into() });
    let present = use_memo((model.revision(), key), |(_, key)| view::picture(&model.workbook, key));
    let preview = model.preview.clone().filter(|preview| preview.picture.is_some());
    let previewed = preview.as_ref().and_then(|preview| preview.picture.clone());
    let picture = previewed.map_or(present.clone(), Rc::new);

    let source = Source { workbook: &model.workbook, picture: &picture, preview: None };
    let tabs = view::tabs(source);
    let tab = controls.show(&model, source, &tabs);
    let small = tab == Tab::Bits && view::is_small(&picture);
    let lower = lower_key(&model, &controls, small && !embedded);
    let lower = lower.map(|key| (model.revision(), key));
    let lower = use_memo(lower, |lower| {
        lower.as_ref().map(|(_, key)| Rc::new(view::picture(&model.workbook, key)))
    });

    let bits = div("bits-view").attr_if(tab != Tab::Bits, "hidden", "");
    // The grid stays mounted behind the other tabs, as it remembers each key's zoom.
    let mut panel = div("view").role("tabpanel", tab.label());
    panel = panel.child(bits.html(grid(&store, &picture, embedded, small, true)));
    if tab != Tab::Bits {
        let (revision, changes) = (model.revision(), controls.changes());
        let shown = Shown { controls: controls.clone(), picture: picture.clone(), preview, tab };
        panel = panel.html(html! { <Panel {shown} {revision} {changes} /> });
    } else {
        panel = panel.maybe(None);
    }
    let card = node("section", if tab == Tab::Bits && !small { "card fills" } else { "card" })
        .attr("aria-label", "Bit grid")
        .child(header(&model, &controls, &picture, &tabs, tab, embedded))
        .child(panel);
    let lower = (*lower).as_ref().map(|picture| lower_card(&model, &controls, picture, embedded));
    div(if embedded { "stage embedded" } else { "stage" }).child(card).maybe(lower).into()
}

/// The pinned key or, if there is `room`, the last large one.
fn lower_key(model: &Model, controls: &Controls, room: bool) -> Option<KeyId> {
    let workbook = &model.workbook;
    let is_string = |key: &&KeyId| {
        workbook.engine().key(key, workbook.now()).is_some_and(|it| it.bits().is_some())
    };
    let pinned = model.pinned.as_ref().filter(is_string).cloned();
    let offered = || view::last_large_key(workbook).filter(|key| !controls.is_dismissed(key));
    pinned.or_else(|| room.then(offered)?)
}

fn header(
    model: &Model,
    controls: &Rc<Controls>,
    picture: &Picture,
    tabs: &[Tab],
    current: Tab,
    embedded: bool,
) -> Node {
    let mut list = div("tabs").role("tablist", "Views").roving(1, 1, true);
    for (index, &tab) in tabs.iter().enumerate() {
        let button = controls.button("", tab.label(), Intent::Tab(tab)).item(index as u64);
        let button = button.attr("role", "tab").state("aria-selected", tab == current);
        list = list.child(button.attr_if(tab == current, "tabindex", "0"));
    }
    let pin = (picture.main.exists && !embedded).then(|| pin(model, controls, &picture.main.key));
    let previewed = picture.preview && current != Tab::Bits;
    let title = node("h2", "mono").text(&view::title(picture));
    let badge = previewed.then(|| span("preview-badge", "Preview"));
    node("header", "").child(title).maybe(badge).maybe(pin).child(list)
}

fn pin(model: &Model, controls: &Rc<Controls>, key: &KeyId) -> Node {
    let pinned = model.pinned.as_ref() == Some(key);
    let intent = Intent::Pin((!pinned).then(|| key.clone()));
    let button =
        controls.button("button small plain pin", if pinned { "Unpin" } else { "Pin" }, intent);
    button.attr("title", "A pinned key stays in sight while you work on others")
}

fn lower_card(
    model: &Model,
    controls: &Rc<Controls>,
    picture: &Rc<Picture>,
    embedded: bool,
) -> Node {
    let (key, small) = (&picture.main.key, view::is_small(picture));
    let pinned = model.pinned.as_ref() == Some(key);
    let count = human::count(picture.main.bits.count_ones());
    let note = format!("{}{count} set", if pinned { "pinned · " } else { "" });
    let hide = || controls.button("button small plain", "Hide", Intent::Dismiss(key.clone()));
    let header = node("header", "")
        .child(node("h2", "mono").text(&view::title(picture)))
        .child(span("quiet note", &note))
        .child(pin(model, controls, key))
        .maybe((!pinned).then(hide));
    let class = match (pinned, small) {
        (true, true) => "card",
        (true, false) => "card fills",
        (false, _) => "card fills offered",
    };
    let bits = div("bits-view").html(grid(controls.store(), picture, embedded, small, false));
    node("section", class).attr("aria-label", "Second key").child(header).child(bits)
}

fn grid(store: &Store, picture: &Rc<Picture>, embedded: bool, snug: bool, main: bool) -> Html {
    let key = picture.main.key.clone();
    let on_paint = store.callback(move |(offsets, value): (Vec<u64>, bool)| {
        Action::Issue(offsets.iter().map(|&offset| set_bit(&key, offset, value)).collect())
    });
    let (on_issue, on_suggest) = (store.callback(Action::Issue), store.callback(Action::Suggest));
    let look = main.then(|| store.callback(|(key, bits)| Action::Look(key, bits)));
    let (on_window, restore) = (look.unwrap_or_default(), store.model().opened_window.clone());
    let picture = picture.clone();
    html! {
        <Grid {picture} {on_paint} {on_issue} {on_suggest} {on_window} {restore} {embedded} {snug} />
    }
}
