//! `cross-slot`: a command's keys lie in different Cluster slots.

use bitlens_engine::{KeyId, key_slot};
use bitlens_script::Command;

use super::{Explanation, key_positions};
use crate::advisor::Context;
use crate::fix::{Case, Fix, line};
use crate::warning::{Code, Level};

pub(super) const EXPLANATION: Explanation = Explanation {
    level: "note",
    detects: "A command's keys lie in different Cluster slots. In cluster mode you get Redis's \
        CROSSSLOT error in its place. A script gets this note once.",
    why: "It works on one server and fails the day you move to Redis Cluster. Only the part of a \
        name in braces is hashed, so keys that share that tag share a slot, and one shard.",
    bad: "SETBIT dau:mon 7 1\nSETBIT dau:tue 7 1\nBITOP AND dau:both dau:mon dau:tue",
    good: "SETBIT {dau}:mon 7 1\nSETBIT {dau}:tue 7 1\nBITOP AND {dau}:both {dau}:mon {dau}:tue",
};

const MOST_RENAMES: usize = 100;

pub(super) fn check(cx: &mut Context) {
    let (seen, args) = (cx.seen, cx.args);
    if args.len() < 3 || seen.engine.settings().cluster || seen.reply.is_error() {
        return;
    }
    let positions = key_positions(args);
    let [first, others @ ..] = positions.as_slice() else { return };
    let Some(&at) = others.iter().find(|&&at| key_slot(args[at]) != key_slot(args[*first])) else {
        return;
    };
    let (first, other) = (args[*first], args[at]);
    let key = KeyId::new(seen.engine.selected_db(), first);
    let Some(warning) = cx.report(Code::CrossSlot, Level::Note, Some(&key)) else { return };
    warning.argument = Some(at);
    warning.entitle("These keys would not work together in Cluster");
    warning.say("{} is in slot {}").name(first).number(key_slot(first).into());
    warning.say(" and {} in slot {}").name(other).number(key_slot(other).into());
    let tag = tag_for(args, &positions);
    warning
        .say(", so Redis Cluster would refuse this command. Names such as {} and {} share a slot.")
        .name(&tagged(tag, first))
        .name(&tagged(tag, other));
}

/// The first word of the last key, which is a source more often than the first.
fn tag_for<'a>(args: &[&'a [u8]], positions: &[usize]) -> &'a [u8] {
    let last = positions.last().map_or(&[][..], |&at| args[at]);
    let word = last.split(|byte| !byte.is_ascii_alphanumeric()).find(|word| !word.is_empty());
    word.unwrap_or(b"tag")
}

/// `dau:mon` becomes `{dau}:mon`, and `both` becomes `{dau}:both`.
fn tagged(tag: &[u8], key: &[u8]) -> Vec<u8> {
    let mut name = [b"{", tag, b"}"].concat();
    let (separator, rest): (&[u8], _) = match (key.strip_prefix(&*name), key.strip_prefix(tag)) {
        (Some(rest), _) | (_, Some(rest @ ([] | [b':', ..]))) => (b"", rest),
        _ => (b":", key),
    };
    name.extend_from_slice(separator);
    name.extend_from_slice(rest);
    name
}

/// A start for names that lie in the same slot as `key`.
pub(super) fn in_slot_of(key: &[u8]) -> Option<Vec<u8>> {
    let keeps_slot = |start: &Vec<u8>| key_slot(&[start, &b":"[..]].concat()) == key_slot(key);
    [key.to_vec(), [b"{", key, b"}"].concat()].into_iter().find(keeps_slot)
}

/// Renames the keys, which a single server allows, and runs the command with the new names.
pub(super) fn fix(case: &Case) -> Option<Fix> {
    let args = case.command.args();
    // Running any other command a second time could change or miss data.
    let mut new_args = case.args_of(&["BITOP", "PFCOUNT", "SINTER", "SUNION", "SDIFF", "MGET"])?;
    let positions = Some(key_positions(&args)).filter(|keys| keys.len() <= MOST_RENAMES)?;
    let tag = tag_for(&args, &positions);
    let mut script = String::new();
    for (index, &at) in positions.iter().enumerate() {
        let new_name = tagged(tag, args[at]);
        let clashes = positions[..index].iter().any(|&earlier| new_args[earlier] == new_name);
        let changes = new_name != args[at];
        if clashes || (changes && case.stored(&new_name).is_some()) {
            return None;
        }
        if changes && case.stored(args[at]).is_some() {
            script += &(line(&[b"RENAME", args[at], &new_name]) + "\n");
        }
        new_args[at] = new_name;
    }
    Fix::new("Use a hash tag", script + &new_args.iter().collect::<Command>().to_string())
}
