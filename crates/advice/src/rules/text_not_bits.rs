//! `text-not-bits`: the characters 0 and 1 are used as if they were bits.

use std::fmt::Write;

use bitlens_bits::BitString;
use bitlens_engine::{Action, KeyId, Origin, Stored};

use super::Explanation;
use crate::advisor::Context;
use crate::fix::{Case, Fix, line};
use crate::growth::written_bits;
use crate::warning::{Clue, Code, Level};

pub(super) const EXPLANATION: Explanation = Explanation {
    level: "warning",
    detects: "A bit command reads a value that was SET as two or more of the characters 0 and 1.",
    why: "SET stores text. The character 0 is the byte 00110000 and 1 is 00110001, so counts and \
        offsets are those of the character codes. Write bytes as \\x escapes in double quotes, \
        or use SETBIT.",
    bad: "SET mask 1010\nBITCOUNT mask",
    good: "SET mask \"\\xa0\"\nBITCOUNT mask",
};

/// Nobody writes out a longer bitmap by hand.
const MOST_DIGITS: u64 = 64 << 10;
const SHOWN_DIGITS: usize = 64;

pub(super) fn stored(cx: &mut Context, key: &KeyId, stored: &Stored) {
    let ones_of_digits = 2 * stored.len..=3 * stored.len;
    if !(2..=MOST_DIGITS).contains(&stored.len) || !ones_of_digits.contains(&stored.ones) {
        return;
    }
    let Some(text) = cx.seen.bits(key).map(|bits| bits.bytes(0..stored.len)) else { return };
    if text.iter().all(|byte| matches!(byte, b'0' | b'1')) {
        cx.ledger.update(key, &|facts| facts.digits = Some(text.as_ref().into()));
    }
}

pub(super) fn check(cx: &mut Context, key: &KeyId, action: &Action) {
    match action {
        Action::Scanned(_) | Action::Field(_) | Action::BitWritten { .. } => read(cx, key),
        Action::Read { bits } if bits.end - bits.start == 1 => read(cx, key),
        Action::Stored(stored) => {
            if let Origin::Bitop { sources, .. } = &stored.origin {
                sources.iter().filter(|(_, len)| len.is_some()).for_each(|(key, _)| read(cx, key));
            }
        }
        _ => {}
    }
    if written_bits(action).is_some() && cx.ledger.facts(key).is_some_and(|f| f.digits.is_some()) {
        cx.ledger.update(key, &|facts| facts.digits = None);
    }
}

fn read(cx: &mut Context, key: &KeyId) {
    let Some(digits) = cx.ledger.facts(key).and_then(|facts| facts.digits.clone()) else { return };
    let argument = cx.argument_naming(key, 1);
    let Some(warning) = cx.report(Code::TextNotBits, Level::Warning, Some(key)) else { return };
    warning.argument = argument;
    warning.entitle("These are characters, not bits");
    let template = "{} was SET to the text {}, which is {} characters of 8 bits each: 0 is \
        00110000 and 1 is 00110001. For those bits, SET it to {}{}.";
    let shown = &digits[..digits.len().min(SHOWN_DIGITS)];
    warning
        .say(template)
        .key(key)
        .name(&digits)
        .number(digits.len() as i64)
        .text(&as_escapes(shown))
        .text(if shown.len() < digits.len() { "…" } else { "" });
    warning.clue = Clue::Digits(digits);
}

/// The bits that the digits spell. Every byte is an escape, since a letter would hide them again.
fn as_escapes(digits: &[u8]) -> String {
    let mut text = String::from("\"");
    for digits in digits.chunks(8) {
        let bits = digits.iter().fold(0, |bits, digit| bits << 1 | digit & 1);
        _ = write!(text, "\\x{:02x}", bits << (8 - digits.len()));
    }
    text + "\""
}

pub(super) fn fix(case: &Case) -> Option<Fix> {
    let (key, Clue::Digits(digits)) = (case.key()?, &case.warning.clue) else { return None };
    let stored = case.stored(&key.name);
    if stored.as_ref().is_some_and(|key| key.bits() != Some(&BitString::from_bytes(digits))) {
        return None;
    }
    let keep = if stored.is_some_and(|key| key.expires_at().is_some()) { " KEEPTTL" } else { "" };
    let set = format!("{} {}{keep}", line(&[b"SET", &key.name]), as_escapes(digits));
    Fix::new("Store them as bits", format!("{set}\n{}", case.command))
}
