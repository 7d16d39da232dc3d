//! `big-scan`: one command makes Redis walk a great many bytes.

use bitlens_engine::{Action, Finding, KeyId, Origin};

use super::Explanation;
use crate::advisor::Context;
use crate::warning::{Code, Level};

pub(super) const EXPLANATION: Explanation = Explanation {
    level: "note",
    detects: "One command makes Redis walk 64 MiB or more.",
    why: "BITCOUNT, BITPOS and BITOP cost by length, however few bits are set, and other clients \
        wait meanwhile. Ask for a range, split the key into buckets, or keep the answer.",
    bad: ":fill seen 600m 100%\nBITCOUNT seen",
    good: ":fill seen 600m 100%\nBITCOUNT seen 0 999999",
};

const BIG_BYTES: u64 = 64 << 20;

pub(super) fn check(cx: &mut Context, key: &KeyId, action: &Action) {
    let walked = bytes_walked(action);
    if walked < BIG_BYTES {
        return;
    }
    let Some(warning) = cx.report(Code::BigScan, Level::Note, Some(key)) else { return };
    warning.entitle("This walks {}").size(walked);
    let template = "Redis walks {} for this command while other clients wait. Work on ranges or \
        smaller keys, or keep the answer for next time.";
    warning.say(template).size(walked);
}

fn bytes_walked(action: &Action) -> u64 {
    let bits = match action {
        Action::Read { bits } => bits.clone(),
        Action::Scanned(scan) => match scan.finding {
            Finding::Position { offset: Some(found), .. } => scan.bits.start..found,
            _ => scan.bits.clone(),
        },
        Action::Stored(stored) => {
            return match &stored.origin {
                Origin::Bitop { sources, .. } => sources.iter().filter_map(|(_, len)| *len).sum(),
                Origin::Copied(_) => stored.len,
                _ => 0,
            };
        }
        _ => return 0,
    };
    bits.end.saturating_sub(bits.start).div_ceil(8)
}
