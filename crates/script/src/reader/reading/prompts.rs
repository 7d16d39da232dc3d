//! Prompts of redis-cli, graphical consoles and shells, and the stamp on MONITOR's lines.

use crate::reader::looks::{spaces, starts_with_command, trim_start};
use crate::text::{Text, is_digits, is_space};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Prompt {
    Redis,
    /// A lone `>`, which Markdown also uses for quotations.
    Bare,
    Shell,
    Monitor,
}

/// No prompt is longer, which keeps the search for one short.
pub(crate) const MAX_LEN: usize = 120;

/// How pages spell `>`.
pub(crate) const ANGLES: &[&str] = &[">", "&gt;", "＞"];

/// The prompt that the text starts with, and what follows it.
pub(crate) fn strip(text: &str) -> (Option<Prompt>, &str) {
    let text = trim_start(text);
    let start = text.head(MAX_LEN);
    let found =
        monitor_stamp(start).or_else(|| redis_prompt(start)).or_else(|| shell_prompt(start));
    match found {
        Some((prompt, len)) => (Some(prompt), trim_start(text.tail(len))),
        None => (None, text),
    }
}

/// The text without its prompt.
pub(crate) fn body(text: &str) -> &str {
    strip(text).1
}

pub(crate) fn starts_line(text: &str) -> bool {
    strip(text).0.is_some()
}

/// `1930000001.104233 [0 192.0.2.7:50412] `
fn monitor_stamp(text: &str) -> Option<(Prompt, usize)> {
    let time = text.head(text.index_of(" [")?).skip_in("+");
    let is_time = is_digits(time.until_in(".")) && is_digits(time.after(".")?);
    is_time.then_some((Prompt::Monitor, text.index_of("] \"")? + 1))
}

fn redis_prompt(text: &str) -> Option<(Prompt, usize)> {
    let name = text.head(text.len_until_any(ANGLES));
    let rest = text.tail(name.len()).strip_any(ANGLES)?;
    let len = text.len() - rest.len();
    if name.is_empty() {
        return Some((Prompt::Bare, text.len() - rest.skip_in(">").len()));
    }
    if let [_, b':', b'\\', ..] = name.skip_all("PS ").as_bytes() {
        return Some((Prompt::Shell, len));
    }
    let mut host = name.trim_end();
    let mut second = host.skip_where(|c| !is_space(c)).chars();
    let server = host.head(host.len() - second.as_str().len());
    if second.next().is_some() {
        host = server.is_listed("redis valkey keydb not").then_some(second.as_str())?;
    }
    let is_name = !host.has_where(is_space) && !host.has_in("<=`\"#$，：") && !host.ends_in("-");
    let is_prompt =
        names_server(host) || starts_with_command(trim_start(rest)) && !starts_with_command(host);
    (is_name && is_prompt && !host.is_listed("mysql sqlite sql")).then_some((Prompt::Redis, len))
}

/// Whether a prompt's name is one that only a Redis console has: `host:6379[1](TX)` or `redis`.
pub(crate) fn names_server(name: &str) -> bool {
    let mut host = name.skip_end_all("(TX)");
    if let Some(rest) = host.strip_suffix("]")
        && let Some(at) = rest.last_index_of("[")
        && is_digits(rest.tail(at + 1))
    {
        host = host.head(at);
    }
    host.has(":") && is_digits(host.since_in(":").skip_all("db"))
        || host.is_empty() && !name.is_empty()
        || host == "connected"
        || host.ends_any(&["redis", "valkey", "redis-cli", ".sock"])
}

/// `$ `, `user@host:~$ `, `[ops@node bin]# `, `/data # ` and `➜ ~ `.
fn shell_prompt(text: &str) -> Option<(Prompt, usize)> {
    if let Some(rest) = text.strip_in("➜❯λ") {
        let rest = trim_start(rest);
        return Some((Prompt::Shell, text.len() - rest.strip_prefix("~ ").unwrap_or(rest).len()));
    }
    let name = text.head(text.len_until_any(&["$", "#", "%"]));
    let rest = text.tail(name.len()).strip_in("$#%")?;
    let place = name.trim_end();
    let is_place = name.starts_in("[") && place.ends_in("]")
        || name.starts_in("/~") && !name.starts_with("//") && !place.has(" ")
        || name.starts_with("bash-")
        || name.until_in(" ").has("@") && spaces(name) <= 2;
    let is_lone = text.starts_in("$%")
        && (rest.is_empty() || rest.starts_where(is_space) || rest.starts_with("redis-cli"));
    (is_place || is_lone).then_some((Prompt::Shell, name.len() + 1))
}
