//! `unreadable-command`: a line is clearly meant as a command but cannot be one.

use std::fmt::Write;

use bitlens_script::Skipped;

use super::Explanation;
use crate::advisor::{Findings, Site};
use crate::fix::{Case, Fix};
use crate::warning::{Clue, Code, Level};

pub(super) const EXPLANATION: Explanation = Explanation {
    level: "warning",
    detects: "A line is clearly meant as a command but cannot be one, such as a client's `bitop` \
        with no operator.",
    why: "The line did not run here, and would not run for a reader who copies it.",
    bad: "SETBIT a 1 1\nSET b \"unclosed",
    good: "SETBIT a 1 1\nSET b \"closed\"",
};

pub(super) fn check(findings: &mut Findings, step: usize, skipped: &Skipped) {
    if !skipped.reason.is_unreadable_command() {
        return;
    }
    let site = Site { step, key: None, command: None };
    let Some(warning) = findings.add(Code::UnreadableCommand, Level::Warning, &site) else {
        return;
    };
    warning.entitle("This line cannot be read as a command");
    warning.say("This line did not run: {}. {}").excerpt(&skipped.text, 80).show(&skipped.reason);
    let mut offer = String::new();
    for command in &skipped.offer {
        _ = writeln!(offer, "{command}");
    }
    warning.clue = Clue::Script(offer);
}

pub(super) fn fix(case: &Case) -> Option<Fix> {
    match &case.warning.clue {
        Clue::Script(offer) if !offer.is_empty() => {
            Fix::new("Edit it as a command", offer.trim_end().into())
        }
        _ => None,
    }
}
