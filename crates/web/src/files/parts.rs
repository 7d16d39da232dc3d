//! What the import and export dialogs have in common.

use super::desk::Desk;
use crate::markup::{Node, On, button, div, fragment, node, paragraph};

/// A form that does not call `submit` while a job runs.
pub(super) fn job_form(desk: &'static Desk, submit: fn(&'static Desk)) -> Node {
    node("form", "file-form").on(On::onsubmit, move |event| {
        event.prevent_default();
        if desk.state().percent.is_none() {
            submit(desk);
        }
    })
}

/// A line to copy into a shell. One click selects all of it.
pub(super) fn shell_line(line: &str) -> Node {
    node("code", "shell-line").text(line)
}

/// Why the last job failed, if it did.
pub(super) fn problem(desk: &Desk) -> Node {
    paragraph("file-problem", &desk.state().problem).attr("role", "alert")
}

/// A form's last row: what went wrong, the button that starts the job, and its progress.
pub(super) fn footer(desk: &'static Desk, label: &str, is_ready: bool) -> Node {
    let percent = desk.state().percent;
    // Not `disabled`, which would lose the focus.
    let start = button("button primary", label);
    let start = start.state("aria-disabled", !is_ready || percent.is_some());
    let progress = percent.map(|percent| {
        let bar = node("progress", "").label("Progress").attr("max", "100");
        let cancel = button("button", "Cancel").attr("type", "button").on_click(|_| desk.cancel());
        fragment().child(bar.attr("value", &percent.to_string())).child(cancel)
    });
    fragment().child(problem(desk)).child(div("actions").child(start).maybe(progress))
}
