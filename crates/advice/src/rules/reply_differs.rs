//! `reply-differs`: a pasted page shows another reply than the one computed.

use bitlens_engine::{Engine, KeyId, Millis, Reply, table};
use bitlens_script::{Command, Reason, Skipped, agrees, print_start};

use super::{Explanation, key_positions};
use crate::advisor::{Context, KeyMap};
use crate::warning::{Code, Level};

pub(super) const EXPLANATION: Explanation = Explanation {
    level: "warning",
    detects: "A pasted page shows a reply other than the one computed. Figures that depend on the \
        build or the clock are not compared, nor are keys that a command Bitlens lacks has used. \
        A reply is also right if the expiry of some of the command's keys explains it.",
    why: "Replies in tutorials are often typed from memory. Either the page is wrong, or it \
        leaves out a command that came before.",
    bad: "redis> SETBIT seen 7 1\n(integer) 1",
    good: "redis> SETBIT seen 7 1\n(integer) 0",
};

const SHOWN_CHARS: usize = 80;
/// With more keys that expire in one command, there are too many cases to try, and any
/// reply passes.
const MOST_EXPIRING: usize = 4;
/// The same goes for a command that goes through more bytes, since each case runs it again.
const MOST_WORK: u64 = 64 << 20;

/// Keys that a real server may hold otherwise, because a command for them could not run here or
/// the page's author waited for them to expire. A skipped line names no database, so all
/// count as database 0.
pub(super) type Unmodelled = KeyMap<()>;

pub(super) fn skipped(unmodelled: &mut Unmodelled, skipped: &Skipped) {
    if !matches!(
        skipped.reason,
        Reason::Lacking(_)
            | Reason::Module(_)
            | Reason::Placeholder(_)
            | Reason::CallShape { .. }
            | Reason::CallOption(_)
    ) {
        return;
    }
    // Which word is the key is not known, and a few too many do no harm.
    let words = skipped
        .text
        .as_bytes()
        .split(|byte| byte.is_ascii_whitespace() || b"\"'(),".contains(byte));
    for word in words.filter(|word| !word.is_empty()).take(8) {
        give_up_on(unmodelled, &[word]);
    }
}

fn give_up_on(unmodelled: &mut Unmodelled, names: &[&[u8]]) {
    for name in names {
        unmodelled.insert(&KeyId::new(0, *name), ());
    }
}

/// Finds the keys whose expiry would explain a printed reply, by trying the command without them.
pub(super) fn foresee(
    unmodelled: &mut Unmodelled,
    engine: &mut Engine,
    command: &Command,
    printed: &str,
    now: Millis,
) {
    let args = command.args();
    let mut expiring = Vec::new();
    for &at in &key_positions(&args) {
        let key = engine.key(&KeyId::new(engine.selected_db(), args[at]), now);
        if key.is_some_and(|key| key.expires_at().is_some()) {
            expiring.push(args[at]);
        }
    }
    if expiring.is_empty() || engine.in_transaction() {
        return;
    }
    if engine.work(&args, now) > MOST_WORK {
        return give_up_on(unmodelled, &expiring);
    }
    let tried = if expiring.len() > MOST_EXPIRING { &[] } else { &expiring[..] };
    // Bit n of a choice says that key n is gone.
    for choice in 0..1_u32 << tried.len() {
        let mut gone = Vec::new();
        for (index, &name) in tried.iter().enumerate() {
            if choice >> index & 1 == 1 {
                gone.push(name);
            }
        }
        if agrees(printed, command, &reply_without(&gone, engine, &args, now)) {
            return give_up_on(unmodelled, &gone);
        }
    }
    if tried.is_empty() {
        give_up_on(unmodelled, &expiring);
    }
}

fn reply_without(keys: &[&[u8]], engine: &mut Engine, args: &[&[u8]], now: Millis) -> Reply {
    let (undo, reply) = match keys {
        [] => {
            let outcome = engine.execute(args, now);
            (outcome.undo, outcome.reply)
        }
        [key, others @ ..] => {
            (engine.execute(&[b"DEL", key], now).undo, reply_without(others, engine, args, now))
        }
    };
    engine.rollback(undo);
    reply
}

pub(super) fn check(cx: &mut Context) {
    let seen = cx.seen;
    if is_unmodelled(cx) {
        return;
    }
    let Some(printed) = seen.printed else { return };
    if agrees(printed, seen.command, seen.reply) || lists_expiring_keys(cx) {
        return;
    }
    let key = seen.effects.first().map(|effect| &effect.key);
    let Some(warning) = cx.report(Code::ReplyDiffers, Level::Warning, key) else { return };
    warning.entitle("The page shows another reply");
    let template = "The page shows {}, but {} answers {}. Correct the page, or add the commands it \
        leaves out.";
    warning
        .say(template)
        .excerpt(printed, SHOWN_CHARS)
        .text(seen.engine.settings().server.label())
        .excerpt(&print_start(seen.reply, 200, 20).0, SHOWN_CHARS);
}

fn lists_expiring_keys(cx: &Context) -> bool {
    table::find(cx.args).is_some_and(|spec| matches!(spec.name, "KEYS" | "DBSIZE"))
        && cx.seen.engine.next_expiry().is_some()
}

/// Whether this command could not run, or depends on one that could not. If it writes, its keys
/// then do too.
fn is_unmodelled(cx: &mut Context) -> bool {
    let (args, unmodelled) = (cx.args, &mut cx.pending.unmodelled);
    let refused = matches!(cx.seen.reply, Reply::Refused(_));
    if !refused && unmodelled.is_empty() {
        return false;
    }
    let Some(spec) = table::find(args) else {
        // The key of a command that Bitlens lacks nearly always comes first.
        if refused && let Some(name) = args.get(1) {
            give_up_on(unmodelled, &[name]);
        }
        return refused;
    };
    let positions = spec.key_positions(args);
    let is_unknown = |&at: &usize| unmodelled.get(&KeyId::new(0, args[at])).is_some();
    let depends = refused || positions.is_empty() || positions.iter().any(is_unknown);
    if depends && spec.writes {
        positions.iter().for_each(|&at| give_up_on(unmodelled, &[args[at]]));
    }
    depends
}
