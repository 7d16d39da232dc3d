//! Searching and slicing text, with one copy of each search.
//!
//! The methods of `str` are compiled again for every type of pattern, which in this crate would be
//! dozens of copies in the wasm module.
//!
//! These take a set of characters (`_in`), a test (`_where`) or a list (`_any`).

type Test = fn(char) -> bool;

pub(crate) const QUOTES: &str = "\"'";
pub(crate) const LINE_BREAKS: &str = "\n\r";

pub(crate) trait Text {
    /// At most `len` bytes from the start.
    fn head(&self, len: usize) -> &str;
    /// All from the byte `at` on.
    fn tail(&self, at: usize) -> &str;
    /// Where `part`, a slice of this text, starts in it.
    fn offset_of(&self, part: &str) -> usize;

    fn starts_in(&self, set: &str) -> bool;
    fn starts_where(&self, test: Test) -> bool;
    fn starts_any(&self, list: &[&str]) -> bool;
    fn ends_in(&self, set: &str) -> bool;
    fn ends_where(&self, test: Test) -> bool;
    fn ends_any(&self, list: &[&str]) -> bool;
    fn has(&self, part: &str) -> bool;
    fn has_in(&self, set: &str) -> bool;
    fn has_where(&self, test: Test) -> bool;
    fn has_any(&self, list: &[&str]) -> bool;
    /// Whether this is one of the words of `list`, in any case.
    fn is_listed(&self, list: &str) -> bool;
    /// Whether this is `mark` and then digits.
    fn is_numbered(&self, mark: &str) -> bool;

    fn index_of(&self, part: &str) -> Option<usize>;
    fn last_index_of(&self, part: &str) -> Option<usize>;
    /// Where the first of any of the list's entries starts, or else the length.
    fn len_until_any(&self, list: &[&str]) -> usize;
    /// What follows the first `part`.
    fn after(&self, part: &str) -> Option<&str>;
    /// What stands before the first such character, or all.
    fn until_in(&self, set: &str) -> &str;
    /// What follows the last such character, or all.
    fn since_in(&self, set: &str) -> &str;
    /// The pieces between the characters of `set`.
    fn pieces<'a>(&'a self, set: &'a str) -> Pieces<'a>;

    /// Without one character or entry at the start or the end, if it is there.
    fn strip_in(&self, set: &str) -> Option<&str>;
    fn strip_any(&self, list: &[&str]) -> Option<&str>;
    fn strip_end_any(&self, list: &[&str]) -> Option<&str>;
    /// Without a run of such characters at the start, the end or both.
    fn skip_in(&self, set: &str) -> &str;
    fn skip_where(&self, test: Test) -> &str;
    fn skip_end_in(&self, set: &str) -> &str;
    fn skip_end_where(&self, test: Test) -> &str;
    fn trim_in(&self, set: &str) -> &str;
    /// Without any number of `part` at the start or the end.
    fn skip_all(&self, part: &str) -> &str;
    fn skip_end_all(&self, part: &str) -> &str;

    /// A copy with `new` in place of each `old`.
    fn swapped(&self, old: &str, new: &str) -> String;
}

impl Text for str {
    fn head(&self, len: usize) -> &str {
        &self[..self.floor_char_boundary(len)]
    }

    fn tail(&self, at: usize) -> &str {
        &self[at..]
    }

    fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.as_ptr().addr()
    }

    fn starts_in(&self, set: &str) -> bool {
        self.strip_in(set).is_some()
    }

    fn starts_where(&self, test: Test) -> bool {
        self.chars().next().is_some_and(test)
    }

    fn starts_any(&self, list: &[&str]) -> bool {
        self.strip_any(list).is_some()
    }

    fn ends_in(&self, set: &str) -> bool {
        self.chars().next_back().is_some_and(|c| is_in(set, c))
    }

    fn ends_where(&self, test: Test) -> bool {
        self.chars().next_back().is_some_and(test)
    }

    fn ends_any(&self, list: &[&str]) -> bool {
        self.strip_end_any(list).is_some()
    }

    fn has(&self, part: &str) -> bool {
        self.index_of(part).is_some()
    }

    fn has_in(&self, set: &str) -> bool {
        self.until_in(set).len() < self.len()
    }

    fn has_where(&self, test: Test) -> bool {
        self.chars().any(test)
    }

    fn has_any(&self, list: &[&str]) -> bool {
        self.len_until_any(list) < self.len()
    }

    fn is_listed(&self, list: &str) -> bool {
        let mut entries = list.as_bytes().split(|&byte| byte == b' ');
        entries.any(|entry| entry.eq_ignore_ascii_case(self.as_bytes()))
    }

    fn is_numbered(&self, mark: &str) -> bool {
        self.strip_prefix(mark).is_some_and(is_digits)
    }

    fn index_of(&self, part: &str) -> Option<usize> {
        let (bytes, part) = (self.as_bytes(), part.as_bytes());
        (0..bytes.len()).find(|&at| bytes[at] == part[0] && bytes[at..].starts_with(part))
    }

    fn last_index_of(&self, part: &str) -> Option<usize> {
        (0..self.len()).rfind(|&at| self.as_bytes()[at..].starts_with(part.as_bytes()))
    }

    fn len_until_any(&self, list: &[&str]) -> usize {
        list.iter().fold(self.len(), |len, part| len.min(self.index_of(part).unwrap_or(len)))
    }

    fn after(&self, part: &str) -> Option<&str> {
        Some(self.tail(self.index_of(part)? + part.len()))
    }

    fn until_in(&self, set: &str) -> &str {
        self.head(self.len() - skip(self, &|c| !is_in(set, c)).len())
    }

    fn since_in(&self, set: &str) -> &str {
        self.tail(skip_end(self, &|c| !is_in(set, c)).len())
    }

    fn pieces<'a>(&'a self, set: &'a str) -> Pieces<'a> {
        Pieces { rest: Some(self), set }
    }

    fn strip_in(&self, set: &str) -> Option<&str> {
        let mut chars = self.chars();
        is_in(set, chars.next()?).then_some(chars.as_str())
    }

    fn strip_any(&self, list: &[&str]) -> Option<&str> {
        let first = self.as_bytes().first()?;
        list.iter().filter(|it| it.as_bytes()[0] == *first).find_map(|it| self.strip_prefix(*it))
    }

    fn strip_end_any(&self, list: &[&str]) -> Option<&str> {
        list.iter().find_map(|it| self.strip_suffix(*it))
    }

    fn skip_in(&self, set: &str) -> &str {
        skip(self, &|c| is_in(set, c))
    }

    fn skip_where(&self, test: Test) -> &str {
        skip(self, &test)
    }

    fn skip_end_in(&self, set: &str) -> &str {
        skip_end(self, &|c| is_in(set, c))
    }

    fn skip_end_where(&self, test: Test) -> &str {
        skip_end(self, &test)
    }

    fn trim_in(&self, set: &str) -> &str {
        self.skip_in(set).skip_end_in(set)
    }

    fn skip_all(&self, part: &str) -> &str {
        let mut text = self;
        while let Some(rest) = text.strip_prefix(part) {
            text = rest;
        }
        text
    }

    fn skip_end_all(&self, part: &str) -> &str {
        let mut text = self;
        while let Some(rest) = text.strip_suffix(part) {
            text = rest;
        }
        text
    }

    fn swapped(&self, old: &str, new: &str) -> String {
        let (mut text, mut rest) = (String::new(), self);
        while let Some(at) = rest.index_of(old) {
            append(&mut text, &[rest.head(at), new]);
            rest = rest.tail(at + old.len());
        }
        text + rest
    }
}

pub(crate) fn is_in(set: &str, c: char) -> bool {
    match c.is_ascii() {
        true => set.bytes().any(|byte| byte == c as u8),
        false => set.chars().any(|member| member == c),
    }
}

fn skip<'a>(mut text: &'a str, test: &dyn Fn(char) -> bool) -> &'a str {
    let mut chars = text.chars();
    while chars.next().is_some_and(test) {
        text = chars.as_str();
    }
    text
}

fn skip_end<'a>(mut text: &'a str, test: &dyn Fn(char) -> bool) -> &'a str {
    let mut chars = text.chars();
    while chars.next_back().is_some_and(test) {
        text = chars.as_str();
    }
    text
}

pub(crate) struct Pieces<'a> {
    rest: Option<&'a str>,
    set: &'a str,
}

impl<'a> Iterator for Pieces<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let rest = self.rest?;
        let piece = rest.until_in(self.set);
        self.rest = rest.tail(piece.len()).strip_in(self.set);
        Some(piece)
    }
}

/// Whether `text` is one or more ASCII digits.
pub(crate) fn is_digits(text: &(impl AsRef<[u8]> + ?Sized)) -> bool {
    !text.as_ref().is_empty() && text.as_ref().iter().all(u8::is_ascii_digit)
}

/// Whether `text` is digits, perhaps with a minus and a fraction.
pub(crate) fn is_decimal(text: &[u8]) -> bool {
    text.strip_prefix(b"-").unwrap_or(text).splitn(2, |&byte| byte == b'.').all(is_digits)
}

pub(crate) fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

pub(crate) fn is_ascii_letter(c: char) -> bool {
    c.is_ascii_alphabetic()
}

/// Whitespace, and the invisible characters that editors and web pages leave behind.
pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace() || is_invisible(c)
}

pub(crate) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{feff}' | '\u{200b}' | '\u{2060}')
}

/// A whole number in decimal digits.
pub(crate) fn number(text: &str) -> Option<u32> {
    text.parse().ok()
}

/// The parts, one after another.
pub(crate) fn joined(parts: &[&str]) -> String {
    let mut text = String::new();
    append(&mut text, parts);
    text
}

pub(crate) fn append(text: &mut String, parts: &[&str]) {
    parts.iter().for_each(|part| text.push_str(part));
}
