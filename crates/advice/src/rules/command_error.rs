//! `command-error`: a command in a script fails, and the page does not show that error.

use bitlens_engine::{Action, Reply, table};
use bitlens_script::agrees;

use super::Explanation;
use crate::advisor::{Context, Mode};
use crate::fix::{Case, Fix, edited};
use crate::warning::{Code, Level};
use crate::words::excerpt;

pub(super) const EXPLANATION: Explanation = Explanation {
    level: "warning",
    detects: "In a script, a command fails and the page does not show that error. A command \
        typed alone shows its error as its reply, and a real command that Bitlens lacks is no \
        mistake.",
    why: "The script carries on without it, so later replies rest on data that is not there.",
    bad: "SETBIT seen 7 true\nBITCOUNT seen",
    good: "SETBIT seen 7 1\nBITCOUNT seen",
};

pub(super) fn check(cx: &mut Context) {
    let seen = cx.seen;
    let Some(error) = error_in(seen.reply).filter(|_| seen.mode == Mode::Script) else { return };
    let args = cx.args;
    let command = args.first().copied().unwrap_or_default();
    let is_limit_of_bitlens = matches!(seen.reply, Reply::Refused(_)) && !command.starts_with(b":");
    let has_own_warning =
        seen.effects.iter().any(|effect| matches!(effect.action, Action::OffsetRefused { .. }));
    let is_shown = seen.printed.is_some_and(|text| agrees(text, seen.command, seen.reply));
    if is_limit_of_bitlens || has_own_warning || is_shown {
        return;
    }
    let Some(warning) = cx.report(Code::CommandError, Level::Warning, None) else { return };
    warning.entitle("This command fails");
    let text = excerpt(&String::from_utf8_lossy(error), 200);
    warning.say("{} failed: {}.").name(command).text(text.trim_end_matches('.'));
    if let Some(known) = suggestion(command) {
        warning.say(" Did you mean {}?").text(known);
    } else if let Some(spec) = table::find(args)
        && (error.starts_with(b"ERR syntax") || error.starts_with(b"ERR wrong number of arg"))
    {
        warning.say(" HELP {} shows its form.").text(spec.name);
    }
}

/// The error of a command, or the first among the replies of EXEC.
fn error_in(reply: &Reply) -> Option<&[u8]> {
    match reply {
        Reply::Error(text) => Some(text),
        Reply::Refused(text) => Some(text.as_bytes()),
        Reply::Array(replies) => {
            replies.iter().filter(|reply| matches!(reply, Reply::Error(_))).find_map(error_in)
        }
        _ => None,
    }
}

/// The command that an unknown name is a slip for.
pub(crate) fn suggestion(command: &[u8]) -> Option<&'static str> {
    table::suggest(command).filter(|_| !command.starts_with(b":"))
}

pub(super) fn fix(case: &Case) -> Option<Fix> {
    let mut args = case.args();
    let known = suggestion(args.first()?)?;
    args[0] = known.into();
    edited(&format!("Use {known}"), &args)
}
