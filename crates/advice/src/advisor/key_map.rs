//! The advisor's one kind of map. Its hash table holds positions and is not generic, so the
//! download carries it once.

use std::cell::Cell;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use bitlens_engine::{Hashing, KeyId};
use hashbrown::HashTable;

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

    /// The keys of one database's open entries, in order.
    pub(crate) fn keys_in(&self, db: u8) -> Vec<KeyId> {
        let links = self.index.open.get(usize::from(db)).into_iter().flatten();
        let positions: BinaryHeap<_> = links.map(|link| link.at).collect();
        positions.into_sorted_vec().iter().map(|&at| self.keys()[at as usize].clone()).collect()
    }

    pub(crate) fn into_keys(self) -> Vec<KeyId> {
        self.index.keys
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = (&KeyId, &T)> {
        self.keys().iter().zip(&self.values)
    }
}

/// The hash is kept, so that growing the table need not visit a million names.
#[derive(Clone, Copy, PartialEq)]
struct Link {
    at: u32,
    hash: u32,
}

impl Link {
    fn new(at: usize, key: &KeyId) -> Link {
        Link { at: at as u32, hash: Hashing::default().hash_one(&*key.name) as u32 }
    }

    /// The table looks at both ends of a hash.
    fn wide_hash(&self) -> u64 {
        u64::from(self.hash) << 32 | u64::from(self.hash)
    }
}

#[derive(Default)]
struct Index {
    keys: Vec<KeyId>,
    /// The entries that are not closed, by database, so that flushing one need not visit the rest.
    open: Vec<HashTable<Link>>,
    /// The open entry that was last found. Rules ask about one key many times over.
    recent: Cell<Option<Link>>,
}

impl Index {
    fn find(&self, key: &KeyId) -> Option<usize> {
        let open = self.open.get(usize::from(key.db)).filter(|open| !open.is_empty())?;
        let leads_to_key = |link: &Link| self.keys[link.at as usize] == *key;
        if !self.recent.get().as_ref().is_some_and(leads_to_key) {
            let wanted = Link::new(0, key);
            let is_wanted = |link: &Link| link.hash == wanted.hash && leads_to_key(link);
            self.recent.set(Some(*open.find(wanted.wide_hash(), is_wanted)?));
        }
        Some(self.recent.get()?.at as usize)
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
        let link = Link::new(at, &self.keys[at]);
        let db = usize::from(self.keys[at].db);
        while self.open.len() <= db {
            self.open.push(HashTable::new());
        }
        self.open[db].insert_unique(link.wide_hash(), link, Link::wide_hash);
        self.recent.set(Some(link));
    }

    fn unlink(&mut self, key: &KeyId) -> Option<usize> {
        let (at, link) = (self.find(key)?, self.recent.take()?);
        let open = &mut self.open[usize::from(key.db)];
        open.find_entry(link.wide_hash(), |other| *other == link).ok()?.remove();
        Some(at)
    }

    fn unlink_database(&mut self, db: Option<u8>) {
        self.recent.set(None);
        let Some(db) = db else { return self.open.clear() };
        if let Some(open) = self.open.get_mut(usize::from(db)) {
            *open = HashTable::new();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_find_their_values_as_others_are_removed_closed_and_renamed() {
        let [a, b, c, d] =
            [(0, "a"), (0, "b"), (1, "a"), (0, "d")].map(|(db, name)| KeyId::new(db, name));
        let mut map = KeyMap::default();
        for (key, value) in [(&a, 1), (&b, 2), (&c, 3)] {
            assert_eq!(map.insert(key, value), None);
        }
        assert_eq!((map.remove(&a), map.get(&a), map.get(&c)), (Some(1), None, Some(&3)));
        map.rename(&b, &d);
        assert_eq!((map.get(&b), map.get(&d)), (None, Some(&2)));
        assert_eq!((map.keys_in(1), map.keys_in(2)), (vec![c.clone()], vec![]));
        map.close_database(Some(0));
        assert_eq!((map.get(&d), map.get(&c)), (None, Some(&3)));
        assert_eq!((map.insert(&d, 4), map.insert(&d, 5)), (None, Some(4)));
        assert_eq!(map.entries().collect::<Vec<_>>(), [(&c, &3), (&d, &2), (&d, &5)]);
    }
}
