//! The header's word on saving, and the list of workbooks behind it.

use std::rc::Rc;

use bitlens_bits::fill::seed_from;
use js_sys::Date;
use wasm_bindgen::JsValue;
use web_sys::HtmlInputElement;
use yew::TargetCast;

use super::autosave::Status;
use super::errands::{Edit, Errand};
use super::shelf::Label;
use super::{EXTENSION, Library, Source};
use crate::dialog::dialog;
use crate::markup::{Node, On, button, component, div, fragment, node, paragraph, span};

pub(crate) fn workbook_tools(library: &'static Library) -> Node {
    component(move |scope| {
        library.tools.set(Some(scope.redraw()));
        tools(library)
    })
}

fn tools(library: &'static Library) -> Node {
    let status = match library.status() {
        Status::NotSaving(why) => span("saving failed", &format!("Not saving: {why}"))
            .attr("role", "alert")
            .child(button("button small", "Download").on_click(|_| library.download())),
        Status::Saving => span("saving", "Saving…"),
        Status::Opening => span("saving", "Opening…"),
        Status::Saved => span("saving", "Saved on this device"),
    };
    let list = library.listed.borrow().is_some().then(|| {
        dialog(
            "Workbooks".into(),
            Rc::new(|| library.close_list()),
            Box::new(move || list(library)),
        )
    });
    let open = button("button", "Workbooks").on_click(|_| library.open_list());
    fragment().child(status).child(open).maybe(list)
}

impl Library {
    pub(super) fn open_list(&'static self) {
        self.listed.replace(Some(Vec::new()));
        self.ask(Errand::List);
        self.store.notify();
    }

    fn close_list(&self) {
        self.listed.take();
        self.store.notify();
    }

    fn open_from_list(&'static self, source: Source) {
        self.open(source);
        self.close_list();
    }
}

fn list(library: &'static Library) -> Node {
    let current = &library.current.borrow().label;
    let mut rows = node("ul", "workbooks").child(row(library, current, true));
    for label in library.listed.borrow().as_deref().unwrap_or_default() {
        if label.id != current.id {
            rows = rows.child(row(library, label, false));
        }
    }
    let chooser = node("input", "visually-hidden").attr("type", "file").attr("accept", EXTENSION);
    let chooser = chooser.on(On::onchange, |event| {
        let files = event.target_unchecked_into::<HtmlInputElement>().files();
        if let Some(file) = files.and_then(|files| files.get(0)) {
            library.open_from_list(Source::File(file));
        }
    });
    let new = button("button primary", "New workbook");
    let actions = div("actions")
        .child(new.on_click(|_| library.open_from_list(Source::Empty)))
        .child(node("label", "button").text("Open a file…").child(chooser));
    let note = "Workbooks stay in this browser. Download one to keep it or to move it.";
    fragment()
        .child(rows.state("aria-busy", library.working.get()))
        .child(actions)
        .child(paragraph("quiet", note))
}

/// The workbook on screen can be neither opened nor deleted.
fn row(library: &'static Library, label: &Label, is_current: bool) -> Node {
    let action = |text: &str| button("button small", text).label(&format!("{text} {}", label.name));
    let edit = |text: &str, edit: Edit| {
        let label = label.clone();
        action(text).on_click(move |_| library.ask(Errand::Edit(label.clone(), edit.clone())))
    };
    let download = edit("Download", Edit::Download);
    let (when, actions) = if is_current {
        ("Open now".into(), node("span", "actions").child(download))
    } else {
        let id = label.id.clone();
        let open = action("Open")
            .on_click(move |_| library.open_from_list(Source::Stored { id: id.clone() }));
        let actions = node("span", "actions").child(open).child(download);
        let changed = Date::new(&label.changed.into());
        let when = changed.to_locale_string("default", &JsValue::UNDEFINED);
        (String::from(when), actions.child(edit("Delete", Edit::Delete)))
    };
    let row = node("li", "").key(seed_from(label.id.as_bytes()));
    row.child(name_field(library, label.clone())).child(span("quiet", &when)).child(actions)
}

fn name_field(library: &'static Library, label: Label) -> Node {
    // The attribute, unlike the property, leaves what is being typed alone.
    let field = node("input", "field").label("Name").attr("value", &label.name);
    field.attr("maxlength", "80").on(On::onchange, move |event| {
        let field: HtmlInputElement = event.target_unchecked_into();
        match field.value().trim() {
            "" => field.set_value(&label.name),
            name => library.ask(Errand::Edit(label.clone(), Edit::Rename(name.into()))),
        }
    })
}
