//! `zero-write-grows`: a write that stored nothing still made the string longer.

use bitlens_engine::KeyId;

use super::Explanation;
use crate::advisor::Context;
use crate::growth::{Growth, Wrote};
use crate::warning::{Code, Level};

pub(super) const EXPLANATION: Explanation = Explanation {
    level: "note",
    detects: "Writing 0, or a write that OVERFLOW FAIL refused, created a key or made it longer.",
    why: "Redis sizes the string before it looks at the value, and never shrinks it. That is the \
        way to size a key on purpose, and a surprise when you only meant to clear a flag. Bits \
        past the end already read as 0.",
    bad: "SETBIT online 4000 0",
    good: "GETBIT online 4000",
};

pub(super) fn check(cx: &mut Context, key: &KeyId, growth: &Growth) {
    let (title, cause, advice) = match growth.wrote {
        Wrote::Data => return,
        Wrote::Zeros => (
            "Writing 0 still takes memory",
            "Writing 0",
            "That is fine if you meant to size the key; bits past the end read as 0 anyway.",
        ),
        Wrote::Nothing => (
            "A refused write still takes memory",
            "The write that FAIL refused",
            "Redis sizes the string before it checks the value.",
        ),
    };
    let seen = cx.seen;
    let Some(warning) = cx.report(Code::ZeroWriteGrows, Level::Note, Some(key)) else { return };
    let (change, verb) = match growth.from {
        None => ("{} {} {} with {}. {}", seen.tense("created", "would create")),
        Some(_) => ("{} {} {} to {}. {}", seen.tense("grew", "would grow")),
    };
    warning.argument = growth.argument;
    warning.entitle(title);
    warning.say(change).text(cause).text(verb).key(key).counted(growth.to, "byte").text(advice);
}
