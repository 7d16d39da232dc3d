//! The controls above the canvas.

use std::rc::Rc;

use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, HtmlInputElement, KeyboardEvent};

use super::driver::{Damage, Driver};
use super::model::{Action, Controls, Tool};
use crate::markup::{Node, On, button, cached, div, node, span};

/// Each tool's name, its hint, and its icon as a path on a 16 by 16 square.
const TOOLS: [(Tool, &str, &str, &str); 3] = [
    (Tool::Move, "Move", "Drag to move", "M8 2v12M5 5l3-3 3 3M5 11l3 3 3-3"),
    (Tool::Paint, "Paint", "Drag to paint bits", "M3 13l.7-3L11 2.7 13.3 5 6 12.3zM9.5 4.5l2 2"),
    (
        Tool::Select,
        "Select",
        "Drag to select a range (or hold Shift)",
        "M2.5 5.5v-2h2M7 3.5h2M11.5 3.5h2v2M13.5 10.5v2h-2M9 12.5H7M4.5 12.5h-2v-2",
    ),
];

pub(super) fn toolbar(driver: &Rc<Driver>, controls: &Controls, preview: bool) -> Node {
    let (driver, controls) = (driver.clone(), controls.clone());
    cached(0, (controls.clone(), preview), move |_| draw(&driver, &controls, preview))
}

fn draw(driver: &Rc<Driver>, controls: &Controls, preview: bool) -> Node {
    let acting = |button: Node, action: Action| {
        let driver = driver.clone();
        button.on_click(move |_| driver.perform(action.clone()))
    };
    let scale = div("grid-scale")
        .maybe(preview.then(|| span("preview-badge", "Preview")))
        .child(span("", &controls.scale));
    let fold = controls.folding.map(|folded| {
        let fold = button("", "Fold").attr("title", "Fold long empty stretches");
        acting(fold.state("aria-pressed", folded), Action::ToggleFolding)
    });
    let previous = icon_button("Previous set bit", "Previous set bit (P)", "M10 4L6 8l4 4");
    let next = icon_button("Next set bit", "Next set bit (N)", "M6 4l4 4-4 4");
    let seek = div("grid-joined")
        .child(acting(previous, Action::PreviousOne))
        .child(acting(next, Action::NextOne));
    let out = icon_button("Zoom out", "Zoom out (-)", "M4 8h8");
    let closer = icon_button("Zoom in", "Zoom in (+)", "M4 8h8M8 4v8");
    let zoom = div("grid-joined")
        .child(acting(
            out.attr_if(!controls.can_zoom_out, "aria-disabled", "true"),
            Action::Zoom(-1),
        ))
        .child(acting(
            closer.attr_if(!controls.can_zoom_in, "aria-disabled", "true"),
            Action::Zoom(1),
        ))
        .child(acting(button("", "Fit").attr("title", "Show the whole key (F)"), Action::Fit));
    div("grid-toolbar")
        .child(scale)
        .child(div("grid-group").maybe(fold).child(tools(driver, controls)))
        .child(div("grid-group grid-travel").child(offset_field(driver)).child(seek).child(zoom))
}

fn tools(driver: &Rc<Driver>, controls: &Controls) -> Node {
    let mut group = div("grid-joined").role("group", "What a drag does");
    for &(tool, name, hint, path) in &TOOLS {
        let driver = driver.clone();
        let button = icon_button(name, hint, path)
            .state("aria-pressed", controls.tool == tool)
            .flag("disabled", tool == Tool::Paint && !controls.shows_bits)
            .on_click(move |_| driver.change(Damage::Outlines).gestures.chosen_tool = Some(tool));
        group = group.child(button);
    }
    group
}

fn offset_field(driver: &Rc<Driver>) -> Node {
    let field = node("input", "").reference(&driver.parts.offset).label("Go to offset").verbatim();
    let driver = driver.clone();
    field
        .attr("type", "text")
        .attr("placeholder", "Go to offset")
        .attr("title", "Go to offset (G)")
        .attr("enterkeyhint", "go")
        .on(On::onkeydown, move |event| {
            if event.unchecked_ref::<KeyboardEvent>().key() == "Enter" {
                event.prevent_default();
                go_to_offset(&driver);
            }
        })
}

/// What was typed stays in the field if it is refused.
fn go_to_offset(driver: &Driver) -> Option<()> {
    let field: HtmlInputElement = driver.parts.offset.cast()?;
    driver.perform(Action::GoTo(field.value()));
    if driver.change(Damage::Outlines).view.notice.is_some() {
        return None;
    }
    field.set_value("");
    driver.parts.surface.cast::<HtmlElement>()?.focus().ok()
}

fn icon_button(name: &str, hint: &str, path: &str) -> Node {
    let icon = node("svg", "").attr("viewBox", "0 0 16 16").state("aria-hidden", true);
    let icon = icon.child(node("path", "").attr("d", path));
    node("button", "").label(name).attr("title", hint).child(icon)
}
