//! What publishing does to code: curly quotes, HTML entities, long dashes and odd spaces. A terminal's
//! colour codes go too.

use std::borrow::Cow;

use crate::reader::looks::{first_word, quoted_len};
use crate::text::{QUOTES, Text, append, is_in, is_invisible, is_space};

const ENTITIES: &[(&str, &str)] = &[
    ("&gt;", ">"),
    ("&lt;", "<"),
    ("&quot;", "\""),
    ("&#34;", "\""),
    ("&#39;", "'"),
    ("&#x27;", "'"),
    ("&apos;", "'"),
    ("&nbsp;", " "),
    ("&#35;", "#"),
    ("&amp;", "&"),
];
/// Each starts with its straight form.
const DOUBLE_QUOTES: &str = "\"“”„″＂«»";
const SINGLE_QUOTES: &str = "'‘’‚′";

/// The text as it was before publishing. What stands in straight quotes is left alone.
pub(crate) fn make_plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !text.as_bytes().contains(&b'&') && !text.as_bytes().contains(&0x1b) {
        return text.into();
    }
    let mut out = String::new();
    let mut rest = text;
    while let Some(c) = rest.chars().next() {
        let word_starts = matches!(out.as_bytes(), [] | [.., b' ' | b'\t' | b'(' | b',']);
        let mut after = rest.tail(c.len_utf8());
        let mut plain = rest.head(c.len_utf8());
        if c.is_ascii_alphanumeric() {
            after = rest.skip_where(|c| c.is_ascii_alphanumeric());
            plain = rest.head(rest.len() - after.len());
        } else if c == '&' {
            if let Some(entity) = ENTITIES.iter().find(|entity| rest.starts_with(entity.0)) {
                (plain, after) = (entity.1, rest.tail(entity.0.len()));
            }
        } else if c == '\x1b'
            && let Some(tail) =
                after.strip_in("[").and_then(|it| it.skip_in("0123456789;").strip_in("mK"))
        {
            (plain, after) = ("", tail);
        } else if is_invisible(c) {
            plain = "";
        } else if is_space(c) && !c.is_ascii() {
            plain = " ";
        } else if word_starts && is_in(QUOTES, c) {
            let len = quoted_len(rest).unwrap_or(1);
            (plain, after) = (rest.head(len), rest.tail(len));
        } else if word_starts && is_in("–—−", c) {
            // Typesetting turns both `-1` and `--user` into one dash.
            let is_short = after.starts_where(char::is_numeric)
                || first_word(after).len() == 1
                || after.starts_in("-–");
            plain = if is_short { "-" } else { "--" };
        } else if word_starts && let Some((mark, inner, tail)) = curly_string(c, after) {
            append(&mut out, &[mark, inner]);
            (plain, after) = (mark, tail);
        }
        out.push_str(plain);
        rest = after;
    }
    out.into()
}

/// The straight mark and the content of a string that `opener` starts, and what follows it.
fn curly_string(opener: char, text: &str) -> Option<(&'static str, &str, &str)> {
    let marks = if is_in(DOUBLE_QUOTES, opener) { DOUBLE_QUOTES } else { SINGLE_QUOTES };
    is_in(marks, opener).then_some(())?;
    let near = text.head(512);
    let mut rest = near;
    loop {
        let closed = rest.tail(rest.until_in(marks).len());
        rest = closed.strip_in(marks)?;
        let after = text.tail(near.len() - rest.len());
        if !after.starts_where(char::is_alphanumeric) {
            return Some((marks.head(1), text.head(near.len() - closed.len()), after));
        }
    }
}
