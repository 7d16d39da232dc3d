//! One warning in full, with the fixes that can be put in the input.

use bitlens_advice::{Fix, Level, Warning, fixes};
use bitlens_script::{Command, human};
use bitlens_workbook::help::lesson_for;

use crate::markup::{Node, button, div, node, paragraph, span, with_code};
use crate::store::{Action, Model, Store};

/// What a warning was raised by.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cause {
    Draft,
    Entry(usize),
    /// The state of a key.
    Data,
}

pub(crate) fn warning_card(store: &Store, warning: &Warning, cause: Cause) -> Node {
    let Warning { level, title, message, code, .. } = warning;
    let card = match level {
        // A note is quiet: only its title shows until it is opened.
        Level::Note => node("details", "").child(node("summary", "").text("Note: ").text(title)),
        _ => div("").child(node("p", "title").child(level_mark(*level)).text(title)),
    };
    let card = card.class("advice").class(level.as_str()).attr("data-code", code.as_str());
    let card = card.child(paragraph("", message));
    let mut actions = node("p", "actions");
    for Fix { label, script, saving, .. } in fixes_for(&store.model(), warning, cause) {
        let saving = saving.map(|bytes| span("quiet", &format!(" saves {}", human::size(bytes))));
        let fix = button("button small fix", &label).maybe(saving);
        actions = actions.child(store.on_click(fix, Action::Suggest(script)));
    }
    if cause == Cause::Draft {
        return card.child(actions.child(span("quiet", "Enter runs it anyway")));
    }
    let mut why = node("details", "quiet")
        .child(node("summary", "").text("Why it matters"))
        .child(with_code(code.explanation().why));
    // Inside someone else's page, the address would be read as theirs.
    if !store.is_embedded() {
        let lesson = node("a", "").attr("href", &format!("lessons/{}.html", lesson_for(*code)));
        why = why.text(" ").child(lesson.text("Read the lesson"));
    }
    card.child(actions).child(why)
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

/// A shape for each level, so that colour is not the only signal.
pub(crate) fn level_mark(level: Level) -> Node {
    node("span", "level").class(level.as_str()).role("img", level.as_str())
}
