//! An example on screen: the page's own panels, over a bar of controls.

use std::rc::Rc;

use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Event, HtmlAnchorElement, MouseEvent};
use yew::TargetCast;

use super::example::{Example, Verdict};
use crate::console::{log, prompt, with_undo_keys};
use crate::markup::{Node, On, button, div, node, paragraph, span, with_code};
use crate::panels::{memory_panel, warnings_panel};
use crate::stage::{keys, stage};
use crate::store::{Action, Model};

pub(super) fn frame(example: &Rc<Example>) -> Node {
    let (store, panels) = (&example.store, example.host.setting("panels"));
    let has = |name: &str| panels.as_ref().is_none_or(|panels| panels.contains(name));
    let console = has("console").then(|| {
        div("lens-console")
            .class_if(example.is_stepping(), "stepping")
            .child(log(store))
            .child(pending(example))
            .child(prompt(store))
            .maybe(example.exercise.as_ref().map(|_| verdict(example)))
    });
    let data = div("lens-data")
        .maybe(has("keys").then(|| keys(store)))
        .maybe(has("grid").then(|| bits(example)))
        .maybe(has("memory").then(|| memory_panel(store)))
        .maybe(has("warnings").then(|| warnings_panel(store)));
    let lone_prompt = (console.is_none() && needs_prompt(&store.model())).then(|| prompt(store));
    let lens = div("lens").maybe(console).child(data).maybe(lone_prompt);
    with_undo_keys(store, lens.child(controls(example)))
}

/// A mistake in the markup, a question, and the commands that a button offers show nowhere else.
fn needs_prompt(model: &Model) -> bool {
    model.problem.is_some() || model.workbook.held_back().is_some() || !model.draft.is_empty()
}

/// Until a paused script has made a key, there is none to draw.
fn bits(example: &Example) -> Node {
    let model = example.store.model();
    let has_preview = model.preview.as_ref().is_some_and(|preview| preview.picture.is_some());
    if model.key().is_none() && !has_preview && !example.pending().is_empty() {
        let invitation = paragraph("quiet", "Press Step, and the bits show here.");
        return node("section", "lens-waiting").label("Bit grid").child(invitation);
    }
    stage(&example.store, example.host.setting("view").as_deref())
}

fn control(example: &Rc<Example>, label: &str, act: fn(&Example)) -> Node {
    let example = example.clone();
    button("button small", label).on_click(move |_| act(&example))
}

fn pending(example: &Example) -> Node {
    let steps = example.pending();
    let mut lines = div("lens-pending").role("group", "Not run yet").attr("tabindex", "0");
    for step in steps {
        for comment in &step.comments {
            lines = lines.child(node("pre", "comment").text(comment));
        }
        lines = lines.child(node("pre", "command").text(&step.command.to_string()));
    }
    lines.flag("hidden", steps.is_empty())
}

fn verdict(example: &Rc<Example>) -> Node {
    let (class, text) = match example.verdict.borrow().clone() {
        None => ("", "Your turn. Any right way passes.".into()),
        Some(Verdict::Passed) => ("passed", "Solved.".into()),
        Some(Verdict::Failed(message)) => ("failed", format!("Not yet. {message}")),
    };
    let use_solution = |example: &Example| {
        let solution = example.host.setting("solution").unwrap_or_default();
        example.store.dispatch(Action::Suggest(solution.trim().into()));
    };
    div("lens-verdict")
        .class(class)
        .child(node("p", "").role("status", "Exercise").child(with_code(&text)))
        .child(control(example, "Use the solution", use_solution).class("use-solution"))
        .child(control(example, "Check", Example::check).class("primary"))
}

fn controls(example: &Rc<Example>) -> Node {
    let waits = !example.pending().is_empty();
    let server = example.store.model().workbook.settings().server;
    div("lens-controls")
        .child(control(example, "Step", Example::step).class_if(waits, "primary"))
        .maybe(waits.then(|| control(example, "Run all", Example::run_rest)))
        .child(control(example, "Reset", Example::reset))
        .child(span("quiet", server.label()))
        .child(playground_link(example))
}

/// Its address is made when it is about to be used, as that packs the whole workbook.
fn playground_link(example: &Rc<Example>) -> Node {
    let mut link = node("a", "")
        .attr("href", &example.host.setting("playground").unwrap_or_default())
        .attr("target", "_blank")
        .attr("rel", "noopener");
    for kind in [On::onpointerover, On::onpointerdown, On::onfocus, On::onclick] {
        let example = example.clone();
        link = link.on(kind, move |event| aim(example.clone(), &event));
    }
    link.text("Open in the playground")
}

/// A click may come before the address is ready, so it waits for one of its own.
fn aim(example: Rc<Example>, event: &Event) {
    let (link, mouse): (HtmlAnchorElement, &MouseEvent) =
        (event.target_unchecked_into(), event.unchecked_ref());
    let opens = event.type_() == "click" && !(mouse.ctrl_key() || mouse.meta_key());
    if opens {
        event.prevent_default();
    }
    spawn_local(async move {
        let address = example.playground_address().await;
        link.set_href(&address);
        if opens {
            let window = gloo::utils::window();
            _ = window.open_with_url_and_target_and_features(&address, "_blank", "noopener");
        }
    });
}
