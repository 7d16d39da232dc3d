//! Which key a step is about, and so which key the page follows.

use std::ops::Range;

use bitlens_engine::{Action, Effect, KeyId};
use bitlens_script::Directive;

use super::Tab;
use crate::session::describes;
use crate::{Entry, Step, Workbook};

/// How many entries back a view looks. Further than this, a step no longer explains the picture.
const LOOK_BACK: usize = 1_000;

/// The applied entries, newest first.
pub(super) fn recent(workbook: &Workbook) -> impl Iterator<Item = &Entry> {
    workbook.applied_entries().iter().rev().take(LOOK_BACK)
}

fn is_removal(effect: &Effect) -> bool {
    matches!(effect.action, Action::Removed { .. } | Action::Flushed { .. })
}

/// The key that was written, or else the last one that was read.
pub(super) fn subject(effects: &[Effect]) -> Option<&KeyId> {
    let rank = |effect: &&Effect| match effect.action {
        Action::Missing | Action::OffsetRefused { .. } => 0,
        _ if effect.action.is_write() => 2,
        _ => 1,
    };
    effects.iter().filter(|effect| !is_removal(effect)).max_by_key(rank).map(|effect| &effect.key)
}

/// The last key touched that still exists, or failing that the oldest.
pub fn followed_key(workbook: &Workbook) -> Option<KeyId> {
    let (engine, now) = (workbook.engine(), workbook.now());
    let exists = |key: &&KeyId| key.db == engine.selected_db() && engine.key(key, now).is_some();
    let touched = || recent(workbook).filter_map(|entry| subject(entry.effects())).filter(exists);
    // A layout or calendar just given brings up a key that it describes.
    let described =
        recent(workbook).find_map(Entry::step).and_then(annotation).and_then(|(_, pattern)| {
            let stored = engine.keys(now).take(LOOK_BACK).map(|key| key.id());
            touched().cloned().chain(stored).find(|key| describes(&pattern, &key.name))
        });
    described.or_else(|| touched().next().cloned()).or_else(|| Some(engine.keys(now).next()?.id()))
}

/// For a `:layout` or `:calendar`, the tab that shows it and the pattern of its keys.
pub(super) fn annotation(step: &Step) -> Option<(Tab, Vec<u8>)> {
    match Directive::parse(&step.command.args())?.ok()? {
        Directive::Layout { pattern, .. } => Some((Tab::Fields, pattern)),
        Directive::Calendar { pattern, .. } => Some((Tab::Calendar, pattern)),
        _ => None,
    }
}

/// If a script ends by deleting what it worked on, the last step that still shows the work.
pub(crate) fn last_before_clean_up(workbook: &Workbook, script: Range<usize>) -> Option<usize> {
    let mut cleaned = false;
    for index in script.rev() {
        let effects = workbook.entries()[index].effects();
        let worked = |it: &Effect| !is_removal(it) && !matches!(it.action, Action::Missing);
        if effects.iter().any(worked) {
            let gone = workbook.engine().key(subject(effects)?, workbook.now()).is_none();
            return (cleaned && gone).then_some(index);
        }
        let deleted =
            |it: &Effect| is_removal(it) && it.action != Action::Removed { expired: true };
        cleaned |= effects.iter().any(deleted);
    }
    None
}
