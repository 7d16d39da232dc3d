//! `version-gap`: another supported server would refuse this command or answer differently.

use bitlens_engine::{Dialect, Server};

use super::Explanation;
use crate::advisor::Context;
use crate::warning::{Code, Level, Warning};

pub(super) const EXPLANATION: Explanation = Explanation {
    level: "note",
    detects: "Another of the supported servers would refuse this command or answer differently. \
        Memory figures, which always differ, do not count.",
    why: "Readers and production may run another server than you do. Pick theirs with `:server` \
        to see what they get.",
    bad: "SETBIT {a}1 1 1\nSETBIT {a}2 2 1\nBITOP ONE {a}3 {a}1 {a}2",
    good: "SETBIT {a}1 1 1\nSETBIT {a}2 2 1\nBITOP XOR {a}3 {a}1 {a}2",
};

/// Something in a command that only some servers do.
struct Feature {
    /// The start of a sentence that ends in a list of servers.
    claim: &'static str,
    argument: usize,
    is_in: fn(&Dialect) -> bool,
}

fn feature_of(args: &[&[u8]]) -> Option<Feature> {
    let is = |at: usize, word: &str| {
        args.get(at).is_some_and(|arg| arg.eq_ignore_ascii_case(word.as_bytes()))
    };
    let option = |word| (3..args.len()).find(|&at| is(at, word));
    let feature = |claim, argument, is_in| Some(Feature { claim, argument, is_in });
    if is(0, "BITOP") && ["DIFF", "DIFF1", "ANDOR", "ONE"].iter().any(|operator| is(1, operator)) {
        feature("This BITOP operator works", 1, |dialect| dialect.set_operators)
    } else if is(0, "BITCOUNT") && args.len() == 3 {
        feature("BITCOUNT takes a start without an end", 2, |dialect| dialect.bitcount_open_end)
    } else if is(0, "SET") {
        match option("IFEQ") {
            Some(at) => feature("SET has IFEQ", at, |dialect| dialect.set_if_equal),
            None => feature("SET has IFNE", option("IFNE")?, |dialect| dialect.set_if_not_equal),
        }
    } else if args.first()?.get(..3)?.eq_ignore_ascii_case(b"GEO") {
        let at = if is(0, "GEOPOS") { 0 } else { option("WITHCOORD")? };
        feature("Coordinates are printed with 17 decimals", at, |dialect| {
            !dialect.short_coordinates
        })
    } else {
        None
    }
}

pub(super) fn check(cx: &mut Context) {
    let Some(feature) = feature_of(cx.args) else { return };
    let key = cx.seen.effects.first().map(|effect| &effect.key);
    let Some(warning) = cx.report(Code::VersionGap, Level::Note, key) else { return };
    warning.argument = Some(feature.argument);
    warning.entitle("Servers differ here");
    warning.say("{} on ").text(feature.claim);
    list_servers(warning, &feature, true);
    warning.say(", but not on ");
    list_servers(warning, &feature, false);
    warning.say(".");
}

fn list_servers(warning: &mut Warning, feature: &Feature, having: bool) {
    let is_listed = |server: &&Server| (feature.is_in)(server.dialect()) == having;
    let mut left = Server::ALL.iter().filter(is_listed).count();
    for server in Server::ALL.iter().filter(is_listed) {
        left -= 1;
        let template = match left {
            0 => "{}",
            1 => "{} and ",
            _ => "{}, ",
        };
        warning.say(template).text(server.label());
    }
}
