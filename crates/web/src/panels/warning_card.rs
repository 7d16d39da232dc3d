//! One warning in full, with the fixes that can be put in the input.

use bitlens_advice::{Fix, Level, Warning, fixes};
use bitlens_script::{Command, human};
use bitlens_workbook::help::lesson_for;
use yew::prelude::*;

use crate::markup::with_code;
use crate::store::{Action, Model, Store, use_setting, use_store};

/// What a warning was raised by.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cause {
    Draft,
    Entry(usize),
    /// The state of a key.
    Data,
}

#[derive(Properties, PartialEq)]
pub(crate) struct WarningCardProps {
    pub(crate) warning: Warning,
    pub(crate) cause: Cause,
}

#[component]
pub(crate) fn WarningCard(props: &WarningCardProps) -> Html {
    let WarningCardProps { warning, cause } = props;
    let store = use_store();
    let embedded = use_setting().embedded;
    let model = store.model();
    let draft = (*cause == Cause::Draft).then(|| model.draft.clone());
    let fixes = use_memo((warning.clone(), *cause, model.revision(), draft), |_| {
        fixes_for(&model, warning, *cause)
    });
    let Warning { level, title, message, code, .. } = warning;
    let body = html! {
        <>
            <p>{message}</p>
            <p class="actions">
                {for fixes.iter().map(|fix| fix_button(&store, fix))}
                if *cause == Cause::Draft {
                    <span class="quiet">{"Enter runs it anyway"}</span>
                }
            </p>
            if *cause != Cause::Draft {
                <details class="quiet">
                    <summary>{"Why it matters"}</summary>
                    {Html::from(with_code(code.explanation().why))}
                    // Inside someone else's page, the address would be read as theirs.
                    if !embedded {
                        {" "}<a href={format!("lessons/{}.html", lesson_for(*code))}>{"Read the lesson"}</a>
                    }
                </details>
            }
        </>
    };
    let class = classes!("advice", level.as_str());
    // A note is quiet: only its title shows until it is opened.
    if *level == Level::Note {
        html! { <details {class} data-code={code.as_str()}><summary>{"Note: "}{title}</summary>{body}</details> }
    } else {
        html! { <div {class} data-code={code.as_str()}><p class="title">{level_mark(*level)}{title}</p>{body}</div> }
    }
}

fn fixes_for(model: &Model, warning: &Warning, cause: Cause) -> Vec<Fix> {
    let workbook = &model.workbook;
    // A fix runs on the present, so one made from an earlier moment could be wrong.
    if workbook.shown().is_some() || !workbook.is_idle() {
        return Vec::new();
    }
    let command = match cause {
        Cause::Draft => model.preview.as_ref().map(|preview| &preview.command),
        Cause::Entry(entry) => {
            workbook.entries().get(entry).and_then(|it| Some(&it.step()?.command))
        }
        Cause::Data => None,
    };
    fixes(warning, command.unwrap_or(&Command::default()), workbook.engine(), workbook.now())
}

fn fix_button(store: &Store, fix: &Fix) -> Html {
    let script = fix.script.clone();
    html! {
        <button class="button small fix" onclick={store.callback(move |_| Action::Suggest(script.clone()))}>
            {&fix.label}
            if let Some(saving) = fix.saving {
                <span class="quiet">{format!(" saves {}", human::size(saving))}</span>
            }
        </button>
    }
}

/// A shape for each level, so that colour is not the only signal.
pub(crate) fn level_mark(level: Level) -> Html {
    html! { <span class={classes!("level", level.as_str())} role="img" aria-label={level.as_str()} /> }
}
