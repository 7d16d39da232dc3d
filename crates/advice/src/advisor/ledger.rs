//! What the rules remember about keys. Every change is logged, so it follows undo.
//!
//! An ordinary key has no entry, which keeps a script of a million keys cheap.

use std::rc::Rc;

use bitlens_engine::{KeyId, Millis};

use super::fields::{Fields, WrittenField};
use super::key_map::KeyMap;
use super::tally::Tally;
use crate::field::Field;
use crate::warning::Code;

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Facts {
    pub watch: Watch,
    /// The last offset that was too large for this key, as it was typed.
    pub refused_offset: Option<Rc<[u8]>>,
    /// The value, while it is still the text of zeros and ones that was SET.
    pub digits: Option<Rc<[u8]>>,
    pub made_by_bitop: bool,
    /// The warning about many small sparse keys was shown on this one.
    pub speaks_for_tally: bool,
    /// One bit for each code whose note has been shown.
    notes: u32,
    fields: Option<Fields>,
}

impl Facts {
    fn may_have_warning(&self) -> bool {
        matches!(self.watch, Watch::Large { .. })
            || self.speaks_for_tally
            || self.refused_offset.is_some()
    }
}

/// How `sparse-offset` follows a key that a write has grown.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Watch {
    #[default]
    No,
    /// Sparse, but too short for a warning of its own: it counts towards the tally.
    Small { len: i32, expires: Option<Millis> },
    /// `told_len` is its length when the console last warned; `ids` that its bits stand for ids.
    Large { told_len: u32, ids: bool },
}

#[derive(Default)]
struct Entries {
    facts: KeyMap<Facts>,
    /// The keys whose facts may give a standing warning.
    flagged: KeyMap<()>,
    tally: Tally,
}

impl Entries {
    /// Sets a key's facts, keeps what derives from them true, and returns the old ones.
    fn put(&mut self, key: &KeyId, new: Facts) -> Facts {
        if let Watch::Small { len, expires } = new.watch {
            self.tally.count(len, expires);
        }
        if new.may_have_warning() {
            self.flagged.insert(key, ());
        } else {
            self.flagged.remove(key);
        }
        let is_blank = new == Facts::default();
        let old = if is_blank { self.facts.remove(key) } else { self.facts.insert(key, new) };
        let old = old.unwrap_or_default();
        if let Watch::Small { len, expires } = old.watch {
            self.tally.count(-len, expires);
        }
        old
    }
}

/// The way back from one change.
enum Change {
    Facts(KeyId, Facts),
    Field { of: Fields, field: WrittenField, present: bool },
    Everything(Box<Entries>),
    ToldTally(u64),
}

/// What a step changed in the advisor. Hand it to [`Advisor::rollback`](super::Advisor::rollback).
#[derive(Default)]
pub struct Memento(Option<Box<Changes>>);

/// Boxed twice so that the empty memento, which nearly every step has, is one word.
struct Changes(Box<[Change]>);

#[derive(Default)]
pub(crate) struct Ledger {
    entries: Entries,
    /// The bytes of the tally when the console last warned about it.
    told_tally: u64,
    changes: Vec<Change>,
}

impl Ledger {
    pub(crate) fn facts(&self, key: &KeyId) -> Option<&Facts> {
        self.entries.facts.get(key)
    }

    pub(crate) fn watch(&self, key: &KeyId) -> Watch {
        self.facts(key).map_or(Watch::No, |facts| facts.watch)
    }

    pub(crate) fn update(&mut self, key: &KeyId, change: &dyn Fn(&mut Facts)) {
        let blank = Facts::default();
        let old = self.facts(key).unwrap_or(&blank);
        let mut new = old.clone();
        change(&mut new);
        if new != *old {
            let old = self.entries.put(key, new);
            self.changes.push(Change::Facts(key.clone(), old));
        }
    }

    pub(crate) fn set_watch(&mut self, key: &KeyId, watch: Watch) {
        self.update(key, &|facts| facts.watch = watch);
    }

    pub(crate) fn has_noted(&self, key: &KeyId, code: Code) -> bool {
        self.facts(key).is_some_and(|facts| facts.notes & 1 << code as u32 != 0)
    }

    pub(crate) fn note(&mut self, key: &KeyId, code: Code) {
        self.update(key, &|facts| facts.notes |= 1 << code as u32);
    }

    /// The key is gone, or is a new one under an old name.
    pub(crate) fn forget(&mut self, key: &KeyId) {
        self.keep_only_notes(key, 0);
    }

    /// The key has a new value. Its notes are not shown again.
    pub(crate) fn forget_value(&mut self, key: &KeyId) {
        self.keep_only_notes(key, u32::MAX);
    }

    fn keep_only_notes(&mut self, key: &KeyId, mask: u32) {
        if self.facts(key).is_some() {
            self.update(key, &|facts| {
                *facts = Facts { notes: facts.notes & mask, ..Facts::default() }
            });
        }
    }

    /// Forgets one database, or all.
    pub(crate) fn forget_database(&mut self, db: Option<u8>) {
        if db.is_none() && !self.entries.facts.is_empty() {
            self.changes.push(Change::Everything(Box::new(std::mem::take(&mut self.entries))));
        }
        let Some(db) = db else { return };
        for key in self.entries.facts.keys_in(db).iter().rev() {
            self.forget(key);
        }
        // Drops the emptied table, which every later flush would walk again.
        self.entries.facts.close_database(Some(db));
    }

    pub(crate) fn rename(&mut self, from: &KeyId, to: &KeyId) {
        let moved = self.facts(from).cloned().unwrap_or_default();
        self.forget(from);
        self.update(to, &|facts| *facts = moved.clone());
    }

    /// The written fields that share a bit with `field`, last first.
    pub(crate) fn fields_under(&self, key: &KeyId, field: Field) -> Vec<WrittenField> {
        self.fields(key).map_or(Vec::new(), |fields| fields.under(field))
    }

    /// Records a field in place of those under it.
    pub(crate) fn write_field(&mut self, key: &KeyId, new: WrittenField, under: &[WrittenField]) {
        let fields = self.fields(key).cloned().unwrap_or_default();
        self.update(key, &|facts| facts.fields = Some(fields.clone()));
        let mut mark = |field, present: bool| {
            fields.mark(field, present);
            self.changes.push(Change::Field { of: fields.clone(), field, present: !present });
        };
        for &old in under {
            mark(old, false);
        }
        mark(new, true);
    }

    fn fields(&self, key: &KeyId) -> Option<&Fields> {
        self.facts(key)?.fields.as_ref()
    }

    pub(crate) fn tally(&self) -> &Tally {
        &self.entries.tally
    }

    pub(crate) fn set_clock(&mut self, now: Millis) {
        self.entries.tally.set_clock(now);
    }

    pub(crate) fn told_tally(&self) -> u64 {
        self.told_tally
    }

    pub(crate) fn set_told_tally(&mut self, bytes: u64) {
        if bytes != self.told_tally {
            self.changes.push(Change::ToldTally(std::mem::replace(&mut self.told_tally, bytes)));
        }
    }

    pub(super) fn flagged_keys(&self) -> &[KeyId] {
        self.entries.flagged.keys()
    }

    pub(super) fn take_changes(&mut self) -> Memento {
        let changed = !self.changes.is_empty();
        Memento(changed.then(|| Box::new(Changes(std::mem::take(&mut self.changes).into()))))
    }

    pub(super) fn rollback(&mut self, memento: Memento) {
        let Some(changes) = memento.0 else { return };
        for change in changes.0.into_iter().rev() {
            match change {
                Change::Facts(key, old) => _ = self.entries.put(&key, old),
                Change::Field { of, field, present } => of.mark(field, present),
                Change::Everything(old) => self.entries = *old,
                Change::ToldTally(old) => self.told_tally = old,
            }
        }
    }
}
