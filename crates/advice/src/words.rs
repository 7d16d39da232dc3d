//! Small phrases that messages share, and the templates that they are put into.

use std::fmt::{Display, Write};
use std::ops::Range;

use bitlens_engine::KeyId;
use bitlens_script::human::{count, counted, size};
use bitlens_script::quote;

/// How much of a user's text a message repeats.
const QUOTED_BYTES: usize = 60;

/// A key name or an argument as redis-cli would take it, cut short if it is long.
pub(crate) fn name(bytes: &[u8]) -> String {
    match bytes.split_at_checked(QUOTED_BYTES) {
        Some((start, [_, ..])) => quote(start) + "…",
        _ => quote(bytes),
    }
}

/// The start of a text, on one line.
pub(crate) fn excerpt(text: &str, max_chars: usize) -> String {
    let mut start = String::new();
    for (taken, c) in text.trim().chars().enumerate() {
        if taken == max_chars {
            start.push('…');
            break;
        }
        start.push(if c.is_control() { ' ' } else { c });
    }
    start
}

/// "bit 7", "bits 8 to 15". The range must not be empty.
pub(crate) fn span(noun: &str, range: Range<u64>) -> String {
    let (first, last, mut text) = (range.start, range.end - 1, String::new());
    let template = if first == last { "{} {}" } else { "{}s {} to {}" };
    Blanks::of(template, &mut text).text(noun).count(first).count(last);
    text
}

/// A template that is being added to a text. Each method fills in its next `{}`, and does nothing
/// once there is none.
///
/// Rules use this in place of `format!`, whose calls take several times the bytes to download.
pub(crate) struct Blanks<'a> {
    text: &'a mut String,
    /// What follows the next blank.
    rest: Option<&'static str>,
}

impl<'a> Blanks<'a> {
    pub(crate) fn of(template: &'static str, text: &'a mut String) -> Self {
        let mut blanks = Blanks { text, rest: Some(template) };
        blanks.text("");
        blanks
    }

    pub(crate) fn text(&mut self, value: &str) -> &mut Self {
        if let Some(rest) = self.rest {
            let blank = rest.bytes().position(|byte| byte == b'{');
            self.text.push_str(value);
            self.text.push_str(&rest[..blank.unwrap_or(rest.len())]);
            self.rest = blank.map(|at| &rest[at + "{}".len()..]);
        }
        self
    }

    pub(crate) fn show(&mut self, value: &dyn Display) -> &mut Self {
        let mut text = String::new();
        _ = write!(text, "{value}");
        self.text(&text)
    }

    /// A number as a command would spell it.
    pub(crate) fn number(&mut self, value: i64) -> &mut Self {
        self.show(&value)
    }

    pub(crate) fn count(&mut self, value: u64) -> &mut Self {
        self.text(&count(value))
    }

    pub(crate) fn counted(&mut self, n: u64, noun: &str) -> &mut Self {
        self.text(&counted(n, noun))
    }

    pub(crate) fn size(&mut self, bytes: u64) -> &mut Self {
        self.text(&size(bytes))
    }

    pub(crate) fn bits(&mut self, range: Range<u64>) -> &mut Self {
        self.text(&span("bit", range))
    }

    pub(crate) fn name(&mut self, bytes: &[u8]) -> &mut Self {
        self.text(&name(bytes))
    }

    pub(crate) fn key(&mut self, key: &KeyId) -> &mut Self {
        self.name(&key.name)
    }

    pub(crate) fn excerpt(&mut self, text: &str, max_chars: usize) -> &mut Self {
        self.text(&excerpt(text, max_chars))
    }
}

/// A number too wide for 64 bits, without the kilobytes of the standard library's own printing.
pub(crate) fn wide(negative: bool, magnitude: u128) -> String {
    // Long division by ten, on words that leave room for the remainder.
    let mut words = [96, 64, 32, 0].map(|shift| (magnitude >> shift) as u32);
    let mut text = String::new();
    while text.is_empty() || words != [0; 4] {
        let mut remainder = 0;
        for word in &mut words {
            let value = remainder << 32 | u64::from(*word);
            (*word, remainder) = ((value / 10) as u32, value % 10);
        }
        text.insert(0, char::from(b'0' + remainder as u8));
    }
    if negative {
        text.insert(0, '-');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_never_taken_for_a_template() {
        let mut text = String::from("> ");
        Blanks::of("{} and {}.", &mut text).text("{}").count(1000).text("spare");
        assert_eq!(text, "> {} and 1,000.");
    }

    #[test]
    fn wide_numbers_print_as_the_standard_library_does() {
        for n in [0, 9, -10, 1 << 32, -(1 << 64), i128::MAX, i128::MIN] {
            assert_eq!(wide(n < 0, n.unsigned_abs()), n.to_string());
        }
    }
}
