//! `spare-capacity`: growing a string made Redis reserve room that is not used.

use bitlens_engine::KeyId;

use super::Explanation;
use crate::advisor::{Context, Mode};
use crate::fix::{Case, Fix, line};
use crate::footprint::exact_usage;
use crate::growth::Growth;
use crate::warning::{Clue, Code, Level};

pub(super) const EXPLANATION: Explanation = Explanation {
    level: "note",
    detects: "Growing a string left 64 KiB or more of its buffer unused.",
    why: "When a string outgrows its buffer, Redis asks for twice the length, or 1 MiB more from \
        1 MiB on. A new key gets just what it needs, so write its last bit first.",
    bad: "SETBIT seats 0 1\nSETBIT seats 999999 0",
    good: "SETBIT seats 999999 0\nSETBIT seats 0 1",
};

const SPARE_BYTES: u64 = 64 << 10;

pub(super) fn check(cx: &mut Context, key: &KeyId, growth: &Growth) {
    if growth.from.is_none() || growth.memory < growth.to + SPARE_BYTES {
        return;
    }
    let seen = cx.seen;
    // The allocator rounds a new key up too, so only what it would not have counts as spare.
    let exact = exact_usage(seen.engine.settings().server, key.name.len() as u64, growth.to);
    let spare = growth.memory.saturating_sub(exact);
    if spare < SPARE_BYTES {
        return;
    }
    let Some(warning) = cx.report(Code::SpareCapacity, Level::Note, Some(key)) else { return };
    warning.clue = Clue::Ran(seen.mode != Mode::Preview);
    warning.entitle("{} of spare capacity").size(spare);
    let template = "{} {} {} for {} of data, because Redis reserves room when a string grows. \
        Writing the last bit first would save {}.";
    let takes = seen.tense("takes", "would take");
    warning.say(template).key(key).text(takes).size(growth.memory).size(growth.to).size(spare);
}

/// A copy has no spare capacity, and keeps the expiry.
pub(super) fn fix(case: &Case) -> Option<Fix> {
    let key = case.key().filter(|_| case.warning.clue == Clue::Ran(true))?;
    let stored = case.stored(&key.name)?;
    let server = case.engine.settings().server;
    let exact = exact_usage(server, key.name.len() as u64, stored.bits()?.len());
    let saving = stored.memory().total().checked_sub(exact).filter(|&n| n >= SPARE_BYTES)?;
    let copy = case.unused_name(&super::cross_slot::in_slot_of(&key.name)?, "copy")?;
    let script = [line(&[b"COPY", &key.name, &copy]), line(&[b"RENAME", &copy, &key.name])];
    let fix = Fix::new("Drop the spare capacity", script.join("\n"))?;
    Some(Fix { saving: Some(saving), ..fix })
}
