//! What the workbook is doing or wants the user to know: progress, notices and the step on show.

use bitlens_script::human;
use bitlens_workbook::{Activity, Notice, Progress};

use crate::markup::{Node, div, fragment, node, span};
use crate::store::{Action, Store};

pub(super) fn status(store: &Store) -> Node {
    let model = store.model();
    let workbook = &model.workbook;
    let problem = model.problem.as_ref().map(|problem| {
        let alert = node("p", "banner danger").attr("role", "alert").child(span("", problem));
        alert.child(store.button("Dismiss", Action::Report(None)))
    });
    let notice = workbook.notice().map(words_for);
    let state = match (workbook.held_back(), workbook.progress(), workbook.shown()) {
        (Some(bytes), ..) => Some(long_work_question(store, bytes)),
        (_, Some(progress), _) => Some(progress_bar(store, progress)),
        (.., Some(entry)) => {
            let first = workbook.first_open_entry();
            let lines_to = |end: usize| human::count(end.saturating_sub(first) as u64);
            let (at, of) = (lines_to(entry + 1), lines_to(workbook.entries().len()));
            let steps = banner(notice.unwrap_or(&format!("Showing line {at} of {of}.")))
                .child(store.button("Back", Action::Step { forward: false }))
                .child(store.button("Next", Action::Step { forward: true }))
                .child(store.button("Latest", Action::Show(None)));
            Some(steps)
        }
        _ => notice.map(banner),
    };
    let is_present = workbook.is_idle() && workbook.shown().is_none();
    let transaction = (workbook.engine().in_transaction() && is_present).then(|| {
        let run = |command: &str| store.button(command, Action::Run(command.into()));
        let banner = banner("In a transaction: commands are queued, not run.");
        banner.child(run("EXEC")).child(run("DISCARD"))
    });
    fragment().maybe(problem).maybe(state).maybe(transaction)
}

pub(super) fn banner(words: &str) -> Node {
    node("p", "banner").attr("role", "status").child(span("", words))
}

fn long_work_question(store: &Store, bytes: u64) -> Node {
    let words = format!(
        "The next command goes through {} in one piece, and the page will not answer until it ends.",
        human::size(bytes)
    );
    banner(&words)
        .child(store.button("Run it", Action::Proceed))
        .child(store.button("Cancel", Action::Cancel))
}

fn progress_bar(store: &Store, progress: Progress) -> Node {
    let label = match progress.activity {
        Activity::Running => "Running",
        Activity::Filling => "Filling",
        Activity::Opening => "Opening",
        Activity::Replaying => "Replaying",
    };
    let bar = node("progress", "")
        .label(label)
        .attr("max", &progress.total.max(1).to_string())
        .attr("value", &progress.done.to_string());
    let cancel = progress.can_cancel.then(|| store.button("Cancel", Action::Cancel));
    div("banner").text(label).child(bar).maybe(cancel)
}

fn words_for(notice: Notice) -> &'static str {
    match notice {
        Notice::BeforeCleanUp => {
            "The script ends by deleting its keys, so this is the last step before the clean-up."
        }
        Notice::Cancelled => "Cancelled. What ran so far stays, and Undo takes it back.",
        Notice::OpenedInPart => "Cancelled. Redo runs the rest.",
        Notice::UndoDataDropped => {
            "Old undo data was dropped to stay within 1 GiB. Undoing that far runs the work again."
        }
        Notice::HistoryFull => {
            "Stopped: the keys and their history fill the 1 GiB that Bitlens holds."
        }
    }
}
