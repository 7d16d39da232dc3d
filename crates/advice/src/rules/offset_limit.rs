//! `offset-limit`: an offset of 2^32 or more.

use bitlens_engine::{KeyId, KeyRef};

use super::Explanation;
use crate::advisor::{Context, Facts};
use crate::fix::{Case, Fix, edited, line, suffixed};
use crate::warning::{Code, Level, Warning};
use crate::words::wide;

pub(super) const EXPLANATION: Explanation = Explanation {
    level: "warning",
    detects: "A bit offset is 2^32 or more, as with snowflake ids, phone numbers and timestamps \
        in milliseconds.",
    why: "A string holds 512 MiB at most, so Redis refuses the command and the id is not \
        recorded. Cutting ids down to 32 bits makes users collide. Keep them in a Set, split \
        them into buckets, or give each a small number of your own.",
    bad: "SETBIT seen 731982736451098624 1",
    good: "SADD seen 731982736451098624",
};

/// The last three digits of an id, which take 125 bytes at most.
const BUCKET_IDS: u128 = 1000;

pub(super) fn check(cx: &mut Context, key: &KeyId, argument: usize, offset: u128) {
    let (seen, argument, computed) = (cx.seen, cx.argument(argument), wide(false, offset));
    let typed = argument.map_or(computed.as_bytes(), |at| cx.args[at]);
    if let Some(warning) = cx.report(Code::OffsetLimit, Level::Warning, Some(key)) {
        warning.argument = argument;
        describe(warning, key, typed, seen.tense("refused", "would refuse"));
    }
    if seen.stored(key).is_some() {
        cx.ledger.update(key, &|facts| facts.refused_offset = Some(typed.into()));
    }
}

pub(super) fn standing(facts: &Facts, stored: &KeyRef) -> Option<Warning> {
    let (key, offset) = (stored.id(), facts.refused_offset.as_ref()?);
    let mut warning = Warning::new(Code::OffsetLimit, Level::Warning, Some(&key));
    describe(&mut warning, &key, offset, "refused");
    Some(warning)
}

fn describe(warning: &mut Warning, key: &KeyId, offset: &[u8], refused: &str) {
    warning.entitle("This offset does not fit in a bitmap");
    let template = "Redis {} offset {} in {}: the last bit of a string is {}. Use a Set, split the \
        ids into buckets, or give them small numbers.";
    warning.say(template).text(refused).name(offset).key(key).count(u32::MAX.into());
}

pub(super) fn fixes(case: &Case) -> Vec<Fix> {
    let Some(args) = case.args_of(&["SETBIT", "GETBIT"]) else { return Vec::new() };
    [use_a_set(case, &args), use_a_bucket(case, &args)].into_iter().flatten().collect()
}

fn use_a_set(case: &Case, args: &[Vec<u8>]) -> Option<Fix> {
    let (verb, key, id): (&[u8], _, _) = match args {
        [_, key, id] => (b"SISMEMBER", key, id),
        [_, key, id, value] if value == b"1" => (b"SADD", key, id),
        [_, key, id, value] if value == b"0" => (b"SREM", key, id),
        _ => return None,
    };
    let holds_string = |name: &[u8]| case.stored(name).is_some_and(|key| key.bits().is_some());
    let set = [key.clone(), suffixed(key, "ids")].into_iter().find(|name| !holds_string(name))?;
    Fix::new("Use a Set", line(&[verb, &set, id]))
}

fn use_a_bucket(case: &Case, args: &[Vec<u8>]) -> Option<Fix> {
    // The id's digits are kept whole, so one that is too long even for this gets no fix.
    let id: u128 = str::from_utf8(args.get(2)?).ok()?.parse().ok()?;
    let mut args = args.to_vec();
    args[1] = case.unused_name(&args[1], &(id / BUCKET_IDS).to_string())?;
    args[2] = (id % BUCKET_IDS).to_string().into_bytes();
    let mut fix = edited("Split into buckets", &args)?;
    fix.script.insert_str(0, &format!("# key = id / {BUCKET_IDS}, offset = id % {BUCKET_IDS}\n"));
    Some(fix)
}
