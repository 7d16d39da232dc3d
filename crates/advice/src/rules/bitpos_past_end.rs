//! `bitpos-past-end`: BITPOS found its 0 in the padding after the string.

use bitlens_engine::{Finding, KeyId, Scan};

use super::Explanation;
use crate::advisor::Context;
use crate::fix::{Case, Fix, edited};
use crate::warning::{Code, Level};

pub(super) const EXPLANATION: Explanation = Explanation {
    level: "note",
    detects: "`BITPOS key 0` answered with an offset outside the string.",
    why: "Without an end, Redis treats the string as followed by zeros, so a full bitmap seems \
        to have a free place. With an end it answers -1.",
    bad: "SET seats \"\\xff\\xff\"\nBITPOS seats 0",
    good: "SET seats \"\\xff\\xff\"\nBITPOS seats 0 0 -1",
};

pub(super) fn check(cx: &mut Context, key: &KeyId, scan: &Scan) {
    let Finding::Position { bit: false, offset: Some(offset) } = scan.finding else { return };
    if scan.len == 0 || offset < scan.len * 8 {
        return;
    }
    let Some(warning) = cx.report(Code::BitposPastEnd, Level::Note, Some(key)) else { return };
    warning.entitle("This offset is past the end");
    let template = "The search found no 0 in {}, so {} is the first bit after its end. Give the \
        range an end, such as -1, to get -1 when it is full.";
    warning.say(template).key(key).count(offset);
}

pub(super) fn fix(case: &Case) -> Option<Fix> {
    let mut args = case.args_of(&["BITPOS"])?;
    args.resize(4, b"0".to_vec());
    args.push(b"-1".to_vec());
    edited("Search only the string", &args)
}
