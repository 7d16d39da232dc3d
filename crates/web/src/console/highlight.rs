//! Colours a command's words, the same way in the log and in the input.

use bitlens_script::editing::{TokenKind, highlight};

use crate::markup::{Node, span};

/// Past this many words the rest of a line stays plain, to keep the page light.
const MAX_TOKENS: usize = 200;

/// Adds `line` to `parent`. `flagged` is an argument that a warning points at.
pub(super) fn highlighted(mut parent: Node, line: &str, flagged: Option<usize>) -> Node {
    let mut done = 0;
    for token in highlight(line).iter().take(MAX_TOKENS) {
        let colour = match token.kind {
            TokenKind::Command => "t-command",
            TokenKind::Keyword | TokenKind::Field => "t-keyword",
            TokenKind::Comment | TokenKind::Prompt => "t-comment",
            _ => "",
        };
        let is_flagged = flagged.is_some() && token.argument == flagged;
        if is_flagged || !colour.is_empty() {
            let word = span(colour, &line[token.range.clone()]).class_if(is_flagged, "flagged");
            parent = parent.text(&line[done..token.range.start]).child(word);
            done = token.range.end;
        }
    }
    parent.text(&line[done..])
}
