//! The advisor's one kind of map. Its hash table holds positions and is not generic, so the
//! download carries it once.

use std::hash::BuildHasher;

use bitlens_engine::KeyId;
use hashbrown::{DefaultHashBuilder, HashTable};

/// Values by key, in order of insertion as long as none is removed.
///
/// An entry can also be closed: it stays among the [`entries`](Self::entries), but its key no
/// longer reaches it.
pub(crate) struct KeyMap<T> {
    index: Index,
    values: Vec<T>,
}

impl<T> Default for KeyMap<T> {
    fn default() -> Self {
        KeyMap { index: Index::default(), values: Vec::new() }
    }
}

impl<T> KeyMap<T> {
    pub(crate) fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    pub(crate) fn get(&self, key: &KeyId) -> Option<&T> {
        self.values.get(self.index.find(key)?)
    }

    pub(crate) fn get_mut(&mut self, key: &KeyId) -> Option<&mut T> {
        self.values.get_mut(self.index.find(key)?)
    }

    /// Returns the value that it replaces.
    pub(crate) fn insert(&mut self, key: &KeyId, value: T) -> Option<T> {
        if let Some(old) = self.get_mut(key) {
            return Some(std::mem::replace(old, value));
        }
        self.index.push(key);
        self.values.push(value);
        None
    }

    pub(crate) fn remove(&mut self, key: &KeyId) -> Option<T> {
        Some(self.values.swap_remove(self.index.swap_remove(key)?))
    }

    pub(crate) fn close(&mut self, key: &KeyId) -> Option<&mut T> {
        self.values.get_mut(self.index.unlink(key)?)
    }

    /// Closes the entries of one database, or of all.
    pub(crate) fn close_database(&mut self, db: Option<u8>) {
        self.index.unlink_database(db);
    }

    pub(crate) fn rename(&mut self, from: &KeyId, to: &KeyId) {
        self.index.rename(from, to);
    }

    pub(crate) fn keys(&self) -> &[KeyId] {
        &self.index.keys
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = (&KeyId, &T)> {
        self.keys().iter().zip(&self.values)
    }
}

#[derive(Default)]
struct Index {
    keys: Vec<KeyId>,
    /// The positions of the entries that are not closed.
    open: HashTable<usize>,
    hasher: DefaultHashBuilder,
}

impl Index {
    fn find(&self, key: &KeyId) -> Option<usize> {
        if self.open.is_empty() {
            return None;
        }
        self.open.find(self.hasher.hash_one(key), |&at| self.keys[at] == *key).copied()
    }

    fn push(&mut self, key: &KeyId) {
        self.keys.push(key.clone());
        self.link(self.keys.len() - 1);
    }

    fn swap_remove(&mut self, key: &KeyId) -> Option<usize> {
        let (at, last) = (self.unlink(key)?, self.keys.len() - 1);
        let moved = self.keys[last].clone();
        let is_open = self.find(&moved) == Some(last) && self.unlink(&moved).is_some();
        self.keys.swap_remove(at);
        if is_open {
            self.link(at);
        }
        Some(at)
    }

    fn rename(&mut self, from: &KeyId, to: &KeyId) {
        self.unlink(to);
        if let Some(at) = self.unlink(from) {
            self.keys[at] = to.clone();
            self.link(at);
        }
    }

    fn link(&mut self, at: usize) {
        let hash = |&at: &usize| self.hasher.hash_one(&self.keys[at]);
        self.open.insert_unique(hash(&at), at, hash);
    }

    fn unlink(&mut self, key: &KeyId) -> Option<usize> {
        if self.open.is_empty() {
            return None;
        }
        let found = self.open.find_entry(self.hasher.hash_one(key), |&at| self.keys[at] == *key);
        found.ok().map(|entry| entry.remove().0)
    }

    fn unlink_database(&mut self, db: Option<u8>) {
        self.open.retain(|at| db.is_some_and(|db| self.keys[*at].db != db));
        // An empty table would be walked again by every later flush.
        if self.open.is_empty() {
            self.open = HashTable::new();
        }
    }
}
