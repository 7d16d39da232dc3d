//! The one command table. Dispatch, hints, help and the paste reader all read it.

mod others;
mod row;
mod spec;

pub(crate) use others::{container, listed};
pub(crate) use row::Row;
pub use spec::{About, CommandSpec, Family};
pub(crate) use spec::{Keys, Work};

use crate::commands::FAMILIES;

const COUNT: usize = row::count(FAMILIES);
static SPECS: [CommandSpec; COUNT] = row::columns::<COUNT>(FAMILIES).0;
static ABOUT: [About; COUNT] = row::columns::<COUNT>(FAMILIES).1;

/// What a command's name is to Bitlens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Known {
    Supported,
    /// A real command that Bitlens does not run.
    Lacking,
    /// A command of one of Redis's modules.
    Module,
    Unknown,
}

/// Every supported command, family by family.
pub fn commands() -> impl Iterator<Item = &'static CommandSpec> {
    SPECS.iter()
}

/// The command that `args` start with, in any case.
pub fn find(args: &[&[u8]]) -> Option<&'static CommandSpec> {
    let (first, rest) = args.split_first()?;
    commands().find(|spec| spec.has_first_word(first) && spec.has_subcommand(rest))
}

/// What the first word of a command is, in any case.
pub fn classify(name: &[u8]) -> Known {
    if commands().any(|spec| spec.has_first_word(name)) {
        Known::Supported
    } else if others::is_lacking(name) {
        Known::Lacking
    } else if others::is_module(name) {
        Known::Module
    } else {
        Known::Unknown
    }
}

/// The supported command that an unknown name was most likely meant to be.
pub fn suggest(name: &[u8]) -> Option<&'static str> {
    if name.len() > 32 || classify(name) != Known::Unknown {
        return None;
    }
    let name = name.to_ascii_uppercase();
    let score = |spec: &'static CommandSpec| {
        let word = spec.first_word();
        let swapped = is_rotation(&name, word.as_bytes());
        (if swapped { 1 } else { edit_distance(&name, word.as_bytes()) }, word)
    };
    let (distance, word) = commands().map(score).min_by_key(|&(distance, _)| distance)?;
    (distance <= (name.len() / 3).min(2)).then_some(word)
}

/// Whether two names are the same halves in the other order, as BITSET and SETBIT are.
fn is_rotation(a: &[u8], b: &[u8]) -> bool {
    a.len() == b.len() && (2..a.len()).any(|at| b.starts_with(&a[at..]) && b.ends_with(&a[..at]))
}

/// Insertions, deletions, substitutions and swaps of neighbours.
pub fn edit_distance(a: &[u8], b: &[u8]) -> usize {
    let width = b.len() + 1;
    let mut cells = vec![0; (a.len() + 1) * width];
    for at in 0..cells.len() {
        let (i, j) = (at / width, at % width);
        if i == 0 || j == 0 {
            cells[at] = i + j;
            continue;
        }
        let substituted = cells[at - width - 1] + usize::from(a[i - 1] != b[j - 1]);
        cells[at] = substituted.min(cells[at - width] + 1).min(cells[at - 1] + 1);
        if i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1] {
            cells[at] = cells[at].min(cells[at - 2 * width - 2] + 1);
        }
    }
    cells[cells.len() - 1]
}
