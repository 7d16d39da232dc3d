//! Files in and out: scripts, id lists and raw values, and exports for a real Redis.

mod desk;
mod exporting;
mod import_view;
mod importing;
mod parts;
mod pieces;

use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::{DataTransfer, DragEvent};

use crate::dialog::dialog;
use crate::markup::{Node, button, component, div, fragment, paragraph};
use crate::saving::Library;
use desk::{Desk, Task};

/// The Import and Export buttons, and the drop target that covers the page.
pub(crate) fn file_tools(library: &'static Library) -> Node {
    component(move |scope| {
        let desk: &Desk = *scope.state(|| watch_drags(Desk::new(library, scope.redraw())));
        let state = desk.state();
        let title = match &state.task {
            Task::None => None,
            Task::Choosing => Some("Import".into()),
            Task::Import(import) => Some(format!("Import {}", import.name)),
            Task::Export(_) => Some("Export for a real Redis".into()),
        };
        let dialog = title.map(|it| dialog(it, Rc::new(|| desk.close()), Box::new(|| form(desk))));
        let invitation = "Drop a script, a file of ids, a key's bytes or a workbook";
        fragment()
            .child(button("button", "Import").on_click(|_| desk.begin(Task::Choosing)))
            .child(button("button", "Export").on_click(|_| exporting::open(desk)))
            .maybe(state.is_dragging.then(|| div("drop-target").child(paragraph("", invitation))))
            .maybe(dialog)
    })
}

fn form(desk: &'static Desk) -> Node {
    match &desk.state().task {
        Task::None | Task::Choosing => import_view::chooser(desk),
        Task::Import(import) => import_view::form(desk, import),
        Task::Export(export) => exporting::form(desk, export),
    }
}

fn watch_drags(desk: &'static Desk) -> &'static Desk {
    let options = EventListenerOptions::enable_prevent_default();
    for name in ["dragover", "dragleave", "drop"] {
        EventListener::new_with_options(&gloo::utils::window(), name, options, move |event| {
            follow_drag(desk, name, event.unchecked_ref());
        })
        .forget();
    }
    desk
}

fn follow_drag(desk: &'static Desk, name: &str, event: &DragEvent) {
    // Dragged text is the input's business.
    let has_files = |data: &DataTransfer| data.types().includes(&"Files".into(), 0);
    let Some(data) = event.data_transfer().filter(has_files) else { return };
    event.prevent_default();
    let is_inside = name == "dragover" || (name != "drop" && event.related_target().is_some());
    if desk.state().is_dragging != is_inside {
        desk.edit().is_dragging = is_inside;
    }
    if name == "drop" {
        importing::receive(desk, data.files());
    }
}
