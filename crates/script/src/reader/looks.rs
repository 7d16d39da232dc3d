//! What a line or a word looks like: the questions that several stages ask.

use bitlens_engine::table::{self, Known};

use crate::grammar::{Progress, Verb};
use crate::quoting::{self, words};
use crate::text::{LINE_BREAKS, Pieces, Text, is_ascii_letter, is_digit, is_in, is_space};

pub(super) fn trim_start(text: &str) -> &str {
    text.skip_where(is_space)
}

pub(super) fn trim(text: &str) -> &str {
    trim_start(text).skip_end_where(is_space)
}

/// The next lines that are not blank, as far as a glance reaches.
pub(super) fn lines_ahead(text: &str) -> LinesAhead<'_> {
    LinesAhead(text.head(2048).pieces(LINE_BREAKS))
}

pub(super) struct LinesAhead<'a>(Pieces<'a>);

impl<'a> Iterator for LinesAhead<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        loop {
            let line = trim(self.0.next()?);
            if !line.is_empty() {
                return Some(line);
            }
        }
    }
}

/// The next line that is not blank, or nothing.
pub(super) fn next_line(text: &str) -> &str {
    lines_ahead(text).next().unwrap_or_default()
}

pub(super) fn first_word(text: &str) -> &str {
    let start = text.head(100);
    start.head(start.len() - start.skip_where(|c| !is_space(c)).len())
}

/// How many spaces the text has.
pub(super) fn spaces(text: &str) -> usize {
    text.bytes().filter(|&byte| byte == b' ').count()
}

pub(super) fn verb_of(text: &str) -> Option<&'static Verb> {
    Verb::find(first_word(text).skip_end_in(";").as_bytes())
}

/// Whether the text starts with a command that Bitlens runs and that changes nothing.
pub(super) fn only_reads(text: &str) -> bool {
    verb_of(text).is_some_and(|verb| !verb.writes)
}

/// Whether the text starts with any command that Redis or its modules have.
pub(super) fn starts_with_command(text: &str) -> bool {
    // The list of the others is long, and most markup and replies start with no letter.
    let is_other = || table::classify(first_word(text).as_bytes()) != Known::Unknown;
    verb_of(text).is_some() || text.starts_where(is_ascii_letter) && is_other()
}

/// How far the text gets through its command's syntax. `None` if it fails on the way.
pub(super) fn progress_of(text: &str) -> Option<Progress<'static>> {
    let mut words = words(text);
    let name = words.next().filter(|name| name.flaw.is_none())?;
    let mut progress = Verb::find(&name.value())?.grammar.start();
    for word in words {
        progress = progress.after(&word);
        if !progress.is_viable() || word.flaw.is_some() {
            return None;
        }
    }
    Some(progress)
}

/// Whether the text, exactly as it stands, has the shape of a command that Bitlens runs.
pub(super) fn is_valid(text: &str) -> bool {
    progress_of(text).is_some_and(Progress::is_complete)
}

/// The first place outside straight quotes where a character of `set` stands and `accepts` agrees.
/// That is given the text before and from the place, and may be asked about other places too.
///
/// A quote counts only where a word starts and only if it is closed, so that an apostrophe in a
/// comment hides nothing.
pub(super) fn find_unquoted(
    text: &str,
    set: &str,
    accepts: &mut dyn FnMut(&str, &str) -> bool,
) -> Option<usize> {
    let mut stops = [false; 256];
    // Bytes within a character start none.
    set.bytes().for_each(|byte| stops[usize::from(byte)] = byte as i8 >= -0x40);
    (stops[usize::from(b'"')], stops[usize::from(b'\'')]) = (true, true);
    let (mut at, mut quoted_end) = (0, 0);
    loop {
        let byte = *text.as_bytes().get(at)?;
        if stops[usize::from(byte)] {
            let (before, rest) = (text.head(at), text.tail(at));
            if !matches!(byte, b'"' | b'\'') {
                if accepts(before, rest) {
                    return Some(at);
                }
            } else if (at == quoted_end || before.ends_where(is_space))
                && let Some(len) = quoted_len(rest)
            {
                quoted_end = at + len;
                at += len - 1;
            }
        }
        at += 1;
    }
}

/// The length of the quoted string that `text` starts with, if it is closed.
pub(super) fn quoted_len(text: &str) -> Option<usize> {
    quoting::quoted_len(text.as_bytes(), true)
}

/// Whether the text before a word ends in a tab or several spaces, as before an aligned comment.
pub(super) fn ends_in_wide_gap(before: &str) -> bool {
    let mut chars = before.chars();
    let last = chars.next_back();
    last == Some('\t') || last.is_some_and(is_space) && chars.as_str().ends_where(is_space)
}

/// Whether a word has the digits or separators of a key, which words of a sentence lack.
pub(super) fn is_key_like(word: &str) -> bool {
    let word = word.skip_end_where(|c| !c.is_alphanumeric() && !is_in("}*", c));
    word.has_where(is_digit) || word.has_in(":_.{*-")
}

/// Whether a command's name is also a word of English, SQL or any library.
pub(super) fn is_common_word(name: &str) -> bool {
    name.is_listed(
        "GET SET DEL APPEND COPY KEYS TYPE TIME INFO EXISTS RENAME SELECT SCAN ECHO PING EXPIRE \
         PERSIST UNLINK INCR DECR STRLEN OBJECT MEMORY CLUSTER TTL MULTI EXEC DISCARD",
    )
}

/// Whether a character may stand in a variable's name.
pub(super) fn is_identifier(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}
