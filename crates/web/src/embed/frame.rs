//! An example on screen: the page's own panels, over a bar of controls.

use std::rc::Rc;

use web_sys::HtmlAnchorElement;
use yew::prelude::*;

use super::example::{Example, Verdict};
use crate::console::{Log, Prompt, undo_keys};
use crate::markup::with_code;
use crate::panels::{MemoryPanel, WarningsPanel};
use crate::stage::{Keys, Stage};
use crate::store::{Action, Setting, Store};

#[derive(Properties, PartialEq)]
pub(super) struct FrameProps {
    pub(super) example: Rc<Example>,
}

#[component]
pub(super) fn Frame(props: &FrameProps) -> Html {
    let example = &props.example;
    let redraw = use_force_update();
    use_memo((), |()| example.store.subscribe(move || redraw.force_update()));
    let panels = example.host.setting("panels");
    let has = |name: &str| panels.as_ref().is_none_or(|panels| panels.contains(name));
    html! {
        <ContextProvider<Store> context={example.store.clone()}>
            <ContextProvider<Setting> context={Setting { embedded: true }}>
                <div class="lens" onkeydown={undo_keys(&example.store)}>
                    if has("console") {
                        <div class={if example.is_stepping() { "lens-console stepping" } else { "lens-console" }}><Log />{pending(example)}<Prompt />{verdict(example)}</div>
                    }
                    <div class="lens-data">
                        if has("keys") { <Keys /> }
                        if has("grid") { <Stage view={example.host.setting("view")} /> }
                        if has("memory") { <MemoryPanel /> }
                        if has("warnings") { <WarningsPanel /> }
                    </div>
                    {controls(example)}
                </div>
            </ContextProvider<Setting>>
        </ContextProvider<Store>>
    }
}

fn button(example: &Rc<Example>, class: &'static str, label: &str, act: fn(&Example)) -> Html {
    let example = example.clone();
    html! { <button {class} onclick={move |_| act(&example)}>{label}</button> }
}

fn pending(example: &Example) -> Html {
    let line = |class: &'static str, text: &str| html! { <pre {class}>{text}</pre> };
    let mut lines = Vec::new();
    for step in example.pending() {
        lines.extend(step.comments.iter().map(|comment| line("comment", comment)));
        lines.push(line("command", &step.command.to_string()));
    }
    html! { <div class="lens-pending" role="group" aria-label="Not run yet" tabindex="0" hidden={lines.is_empty()}>{lines}</div> }
}

fn verdict(example: &Rc<Example>) -> Html {
    if example.exercise.is_none() {
        return Html::default();
    }
    let (class, text) = match example.verdict.borrow().clone() {
        None => ("", "Your turn. Any right way passes.".into()),
        Some(Verdict::Passed) => ("passed", "Solved.".into()),
        Some(Verdict::Failed(message)) => ("failed", format!("Not yet. {message}")),
    };
    let use_solution = |example: &Example| {
        let solution = example.host.setting("solution").unwrap_or_default();
        example.store.dispatch(Action::Suggest(solution.trim().into()));
    };
    html! {
        <div class={classes!("lens-verdict", class)}>
            <p role="status" aria-label="Exercise">{Html::from(with_code(&text))}</p>
            {button(example, "button small use-solution", "Use the solution", use_solution)}
            {button(example, "button small primary", "Check", Example::check)}
        </div>
    }
}

fn controls(example: &Rc<Example>) -> Html {
    let waits = !example.pending().is_empty();
    let server = example.store.model().workbook.settings().server;
    // The link is made when it is about to be used, as that compresses the whole workbook.
    let aim = {
        let example = example.clone();
        Callback::from(move |event: Event| {
            let link: HtmlAnchorElement = event.target_unchecked_into();
            link.set_href(&example.playground_address());
        })
    };
    html! {
        <div class="lens-controls">
            {button(example, if waits { "button small primary" } else { "button small" }, "Step", Example::step)}
            if waits {
                {button(example, "button small", "Run all", Example::run_rest)}
            }
            {button(example, "button small", "Reset", Example::reset)}
            <span class="quiet">{server.label()}</span>
            <a href={example.host.setting("playground")} target="_blank" rel="noopener"
                onpointerdown={aim.reform(Into::into)} onfocus={aim.reform(Into::into)}
                onclick={aim.reform(Into::into)}>{"Open in the playground"}</a>
        </div>
    }
}
