//! The console: the log of what was run, and the prompt under it.

mod editing;
mod editor;
mod help;
mod highlight;
mod line;
mod log;
mod offers;
mod prompt;
mod reply;
mod scroll;
mod shortcuts;
mod status;

pub(crate) use log::log;
pub(crate) use prompt::prompt;
pub(crate) use shortcuts::with_undo_keys;

/// The start of a long text, cut between characters.
fn clipped(text: &str, bytes: usize) -> String {
    if text.len() <= bytes {
        return text.to_owned();
    }
    format!("{}…", &text[..text.floor_char_boundary(bytes)])
}
