//! An example on screen: the page's own panels, over a bar of controls.

use std::rc::Rc;

use web_sys::{Event, HtmlAnchorElement};
use yew::TargetCast;

use super::example::{Example, Verdict};
use crate::console::{log, prompt, with_undo_keys};
use crate::markup::{Node, On, button, div, node, span, with_code};
use crate::panels::{memory_panel, warnings_panel};
use crate::stage::{keys, stage};
use crate::store::Action;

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
        .maybe(has("grid").then(|| stage(store, example.host.setting("view").as_deref())))
        .maybe(has("memory").then(|| memory_panel(store)))
        .maybe(has("warnings").then(|| warnings_panel(store)));
    with_undo_keys(store, div("lens").maybe(console).child(data).child(controls(example)))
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
    let mut link = node("a", "")
        .attr("href", &example.host.setting("playground").unwrap_or_default())
        .attr("target", "_blank")
        .attr("rel", "noopener");
    // The link is made when it is about to be used, as that compresses the whole workbook.
    for kind in [On::onpointerdown, On::onfocus, On::onclick] {
        let example = example.clone();
        link = link.on(kind, move |event: Event| {
            let link: HtmlAnchorElement = event.target_unchecked_into();
            link.set_href(&example.playground_address());
        });
    }
    div("lens-controls")
        .child(control(example, "Step", Example::step).class_if(waits, "primary"))
        .maybe(waits.then(|| control(example, "Run all", Example::run_rest)))
        .child(control(example, "Reset", Example::reset))
        .child(span("quiet", server.label()))
        .child(link.text("Open in the playground"))
}
