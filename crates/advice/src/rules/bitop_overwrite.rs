//! `bitop-overwrite`: BITOP destroyed a key's data or its expiry.

use bitlens_engine::{KeyId, Stored};

use super::Explanation;
use crate::advisor::{Context, Findings, KeyMap, Mode, Site};
use crate::fix::{Case, Fix, edited};
use crate::warning::{Clue, Code, Level};

pub(super) const EXPLANATION: Explanation = Explanation {
    level: "warning",
    detects: "BITOP replaced or deleted a key that is not one of its sources and was not made by \
        BITOP, or dropped an expiry that the script does not set again.",
    why: "The first key after the operator is the destination, and Redis replaces it without \
        asking, expiry and all. With the destination last, your first source is lost.",
    bad: "SETBIT mon 4 1\nSETBIT tue 4 1\nBITOP OR mon tue both",
    good: "SETBIT mon 4 1\nSETBIT tue 4 1\nBITOP OR both mon tue",
};

/// The step of each BITOP whose destination is still without its expiry.
pub(super) type DroppedExpiries = KeyMap<usize>;

pub(super) fn check(
    cx: &mut Context,
    key: &KeyId,
    stored: &Stored,
    sources: &[(KeyId, Option<u64>)],
) {
    let seen = cx.seen;
    let is_source = sources.iter().any(|(source, _)| source == key);
    if stored.replaced && !is_source && !is_result(cx, key) {
        let argument = cx.argument_naming(key, 2);
        let Some(warning) = cx.report(Code::BitopOverwrite, Level::Warning, Some(key)) else {
            return;
        };
        let verb = match stored.len {
            0 => seen.tense("deleted", "would delete"),
            _ => seen.tense("replaced", "would replace"),
        };
        warning.argument = argument;
        // Once the data is gone, no command brings it back.
        warning.clue = Clue::Ran(seen.mode != Mode::Preview);
        warning.entitle("BITOP {} {}").text(verb).key(key);
        let template = "BITOP {} {} and the data in it. The first key after the operator is the \
            destination, so name a new key there.";
        warning.say(template).text(verb).key(key);
    } else if stored.dropped_expiry {
        cx.pending.dropped_expiries.insert(key, seen.step);
    }
}

pub(super) fn is_result(cx: &Context, key: &KeyId) -> bool {
    cx.ledger.facts(key).is_some_and(|facts| facts.made_by_bitop)
}

/// The key has an expiry again, or is gone.
pub(super) fn settle(cx: &mut Context, key: &KeyId) {
    cx.pending.dropped_expiries.close(key);
}

pub(super) fn conclude(dropped: &DroppedExpiries, findings: &mut Findings, mode: Mode) {
    let verb = if mode == Mode::Preview { "would drop" } else { "dropped" };
    for (key, &step) in dropped.entries() {
        let site = Site { step, key: Some(key), command: None };
        if dropped.get(key) == Some(&step)
            && let Some(warning) = findings.add(Code::BitopOverwrite, Level::Warning, &site)
        {
            warning.entitle("{} no longer expires").key(key);
            let template = "BITOP {} the expiry of {}, so the key stays for good. Run EXPIRE \
                again after it.";
            warning.say(template).text(verb).key(key);
        }
    }
}

pub(super) fn fix(case: &Case) -> Option<Fix> {
    let mut args = case.args_of(&["BITOP"]).filter(|_| case.warning.clue == Clue::Ran(false))?;
    if case.stored(args.last()?).is_none() {
        args[2..].rotate_right(1);
        return edited("Put the destination first", &args);
    }
    let result = case.unused_name(&args[2], "result")?;
    if args[1].eq_ignore_ascii_case(b"NOT") {
        args[2] = result;
    } else {
        args.insert(2, result);
    }
    edited("Store the result in a new key", &args)
}
