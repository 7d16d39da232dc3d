//! Calls of client libraries with literal arguments, such as `jedis.setbit("k", 7, true)`.

use bitlens_engine::read_float;

use super::trimming;
use crate::Command;
use crate::command::Packer;
use crate::grammar::{self, Verb};
use crate::quoting::push_unescaped;
use crate::reader::Reason;
use crate::reader::context::Reading;
use crate::reader::judging::templates::Placeholders;
use crate::reader::looks::{is_common_word, is_identifier, quoted_len, verb_of};
use crate::text::{QUOTES, Text, is_digit, is_in, joined};

const CLIENT_NAMES: &str = "r rc rdb rds conn con pipe pipeline db cli";
/// Methods whose first argument names the command.
const RAW_METHODS: &str = "call pcall do executecommand sendcommand rawcommand";
/// A callback ends the command's arguments. The calls in its body are read as lines of their own.
const CALLBACKS: &[&str] = &["function", "(err", "err =>", "async (", "redis.print"];
/// Go's context, which is no argument of the command.
const CONTEXTS: &str = "ctx context.Background() context.TODO() nil";
/// Calls are short. A longer line is data or minified code.
const MAX_LEN: usize = 8 << 10;

struct Call<'a> {
    /// The command and the operator that the method's name gives, where it does.
    words: [&'static str; 2],
    /// What follows the opening bracket.
    rest: &'a str,
}

/// Adds the commands of the calls on a line. `None` unless it is a line of such calls.
pub(super) fn read(text: &str, commands: &mut Vec<Command>) -> Option<Reading> {
    let mut rest = text;
    while let Some(call) = find_call(rest) {
        let mut arguments = Vec::new();
        let after = cut_arguments(call.rest, &mut arguments)?;
        rest = after.skip_in(");, ?");
        let is_code = rest.is_empty()
            || rest.strip_in(".").is_some_and(|method| method.starts_where(char::is_alphabetic))
            || after.has(";")
            || trimming::is_comment(rest)
            || rest.starts_in("=+{}")
            || rest == ":";
        let verb = match (call.words[0], arguments.first()) {
            ("", Some(name)) => Verb::find(&literal(name)?),
            (name, _) => Verb::find(name.as_bytes()),
        };
        match command(verb.filter(|_| is_code)?, &call.words, &arguments) {
            Ok(command) => commands.push(command),
            Err(reason) => return Some(Err(reason)),
        }
    }
    (!commands.is_empty()).then_some(Ok(()))
}

/// Whether a line assigns to a variable, which may be named like a command: `exists = ...`.
pub(crate) fn is_assignment(text: &str) -> bool {
    let mut words = text.head(100).pieces(" ");
    words.next().is_some_and(|name| name.has_where(char::is_lowercase))
        && words.next().is_some_and(|operator| operator.is_listed("= := += |= =="))
}

/// Whether the text stops in the middle of a call's arguments.
pub(crate) fn is_unclosed(text: &str) -> bool {
    find_call(text).is_some_and(|call| cut_arguments(call.rest, &mut Vec::new()).is_none())
}

fn find_call(text: &str) -> Option<Call<'_>> {
    if text.len() > MAX_LEN
        || !text.has("(")
        || verb_of(text).is_some() && !is_assignment(text)
        || trimming::is_comment(text)
    {
        return None;
    }
    let mut rest = text;
    for _ in 0..8 {
        rest = rest.after("(")?;
        let callee = text.head(text.len() - rest.len() - 1);
        let owner = callee.skip_end_where(is_identifier);
        let lead = before_receiver(owner);
        if let Some(words) = command_words(callee.tail(owner.len()), owner.tail(lead.len()))
            && begins_statement(lead)
        {
            return Some(Call { words, rest });
        }
    }
    None
}

/// The text without the `jedis.` or `$this->redis()->` that it ends in.
fn before_receiver(mut text: &str) -> &str {
    loop {
        text = text.skip_end_where(|c| is_identifier(c) || is_in(".$@:->", c));
        let Some(shorter) = text.strip_suffix("()") else { return text };
        text = shorter;
    }
}

/// Whether code, and not a sentence or a definition, leads up to a call.
fn begins_statement(lead: &str) -> bool {
    let lead = lead.trim_end();
    let leads_in = lead.is_empty()
        || lead.ends_in("=({+")
        || lead.ends_in(",") && lead.has("(")
        || lead.since_in(" (=").is_listed("await return print puts echo assert");
    leads_in && !lead.has_any(&["`", "#", "//"])
}

/// The command that a method stands for. Empty for a method that takes the command's name.
fn command_words(method: &str, receiver: &str) -> Option<[&'static str; 2]> {
    let name = method.to_ascii_lowercase().swapped("_", "");
    let name = name.skip_end_all("async");
    let name = name.strip_prefix("string").unwrap_or(name);
    let is_client = receiver.to_ascii_lowercase().has_any(&["edis", "valkey", "client"])
        || receiver.pieces("_.$@:->()").any(|part| part.is_listed(CLIENT_NAMES));
    if name.is_listed(RAW_METHODS) {
        return is_client.then_some([""; 2]);
    }
    if let Some(operator) = name.strip_prefix("bitop").filter(|operator| !operator.is_empty()) {
        let mut slots = Verb::find(b"BITOP")?.grammar.slots().iter();
        return Some(["BITOP", slots.find(|slot| operator.is_listed(slot.name))?.name]);
    }
    let name = match name {
        "bitfieldro" => "bitfield_ro",
        _ if name.is_listed("delete keydelete") => "del",
        // A client's transaction is an object whose end the page may not show.
        _ if name.is_listed("multi exec discard") => return None,
        _ => name,
    };
    let verb = Verb::find(name.as_bytes())?;
    (is_client || !is_common_word(verb.name) && !receiver.is_empty()).then_some([verb.name, ""])
}

/// Lists a call's arguments with lists flattened, and returns the text after it. `None` if it is
/// not closed.
fn cut_arguments<'a>(text: &'a str, arguments: &mut Vec<&'a str>) -> Option<&'a str> {
    let (mut rest, mut depth) = (text, 0usize);
    loop {
        rest = rest.trim_start();
        if rest.starts_any(CALLBACKS) {
            return Some("");
        }
        let mut len = 1;
        match rest.as_bytes().first()? {
            b')' | b']' if depth == 0 => return Some(rest.tail(1)),
            b')' | b']' => depth -= 1,
            b'(' | b'[' => depth += 1,
            b',' => {}
            _ if rest.starts_any(&["#", "//"]) => len = rest.index_of("\n")?,
            _ => {
                len = expression_len(rest)?;
                let argument = rest.head(len).trim_end();
                if !argument.is_listed(CONTEXTS) {
                    arguments.push(argument);
                }
            }
        }
        rest = rest.tail(len);
    }
}

fn expression_len(text: &str) -> Option<usize> {
    let mut depth = 0usize;
    let mut at = 0;
    loop {
        match text.as_bytes().get(at)? {
            b',' | b')' | b']' | b'\n' | b'#' if depth == 0 => return Some(at),
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            b'"' | b'\'' | b'`' => at += quoted_len(text.tail(at))? - 1,
            _ => {}
        }
        at += 1;
    }
}

/// The value of a string, a number or a boolean.
fn literal(text: &str) -> Option<Vec<u8>> {
    let string = text.strip_in("b").unwrap_or(text);
    if string.starts_in("\"'`") && quoted_len(string) == Some(string.len()) {
        let inner = string.head(string.len() - 1).tail(1);
        let interpolates = !string.starts_in("'") && inner.has_any(&["$", "#{"]);
        return (!interpolates).then(|| unescaped(inner));
    }
    let number = match text.is_listed("false true") {
        true => String::from(if text.is_listed("true") { "1" } else { "0" }),
        false => text.skip_end_in("Ll").swapped("_", ""),
    };
    (number.ends_where(is_digit) && read_float(number.as_bytes()).is_some()).then(|| number.into())
}

fn unescaped(text: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    push_unescaped(&mut bytes, text.as_bytes(), None);
    bytes
}

/// The arguments of a command, which are not all found in their order.
type Values = Vec<Vec<u8>>;

fn command(verb: &Verb, words: &[&str], arguments: &[&str]) -> Result<Command, Reason> {
    let mut values = Values::new();
    words.iter().filter(|word| !word.is_empty()).for_each(|&word| values.push(word.into()));
    let (mut variables, mut unread) = (Placeholders::default(), None);
    for text in arguments {
        // A constant such as `BitOP.AND` or `GeoUnit.KM` stands for its keyword.
        let constant = text.since_in(".:");
        if let Some(value) = literal(text) {
            values.push(value);
        } else if constant.len() < text.len() && verb.grammar.has_keyword(constant.as_bytes()) {
            values.push(constant.into());
        } else {
            match push_options(verb, text, &mut values) {
                Some(true) => {}
                Some(false) => unread = Some(text.head(60)),
                None => variables.add(text),
            }
        }
    }
    if verb.name == "BITOP"
        && arguments.first().is_some_and(|first| literal(first).is_some())
        && !values.get(1).is_some_and(|operator| verb.grammar.has_keyword(operator))
    {
        return Err(Reason::NoOperator);
    }
    variables.refuse()?;
    let mut command = Packer::default();
    values.iter().for_each(|value| command.push(value));
    let command = command.finish();
    match unread {
        Some(option) => Err(Reason::CallOption(option.into())),
        None if grammar::fits(&command) => Ok(command),
        None => Err(Reason::CallShape { usage: joined(&[verb.name, " ", verb.grammar.usage()]) }),
    }
}

/// Adds what `ex=10`, `{NX: true}` or `{'ada': 1}` stands for, and says whether all of it was
/// understood. `None` if it is no option, or holds a variable.
fn push_options(verb: &Verb, text: &str, values: &mut Values) -> Option<bool> {
    let list = text.strip_in("{").map_or(Some(text), |rest| rest.strip_suffix("}"))?;
    let list = joined(&[list, ")"]);
    let mut entries = Vec::new();
    cut_arguments(&list, &mut entries)?;
    let mut understood = true;
    for &entry in &entries {
        if literal(entry).is_some() {
            return Some(false);
        }
        let is_quoted = entry.starts_in(QUOTES);
        let len = if is_quoted { quoted_len(entry)? } else { entry.until_in("=:").len() };
        let written = entry.tail(len).trim_start().strip_in("=:")?.skip_in("> ");
        if written.is_listed("None null nil") {
            continue;
        }
        let value = literal(written)?;
        let name = unescaped(entry.head(len).trim().trim_in(QUOTES));
        let is_zadd = verb.name == "ZADD";
        let (first, second) = if is_zadd && is_quoted {
            (value, name)
        } else if verb.name.starts_with("MSET") {
            (name, value)
        } else if !verb.grammar.has_keyword(&name) {
            understood = false;
            continue;
        } else if written.is_listed("false true") {
            // ZADD's flags come before its members.
            let at = if is_zadd { values.len().min(2) } else { values.len() };
            if written.is_listed("true") {
                values.insert(at, name);
            }
            continue;
        } else {
            (name, value)
        };
        values.push(first);
        values.push(second);
    }
    Some(understood)
}
