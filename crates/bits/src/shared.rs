//! Copy-on-write sharing, and the running total of the memory behind it.

use std::cell::Cell;
use std::ops::Deref;
use std::rc::Rc;

thread_local! {
    static HELD: Cell<u64> = const { Cell::new(0) };
}

/// Heap bytes of all live strings on this thread, with shared parts counted once.
pub fn held_in_total() -> u64 {
    HELD.get()
}

fn account(taken: u64, given_back: u64) {
    HELD.with(|held| held.set(held.get() + taken - given_back));
}

/// A value that may own a buffer beside its own bytes.
pub(crate) trait Footprint: Clone {
    fn buffer_bytes(&self) -> usize;
}

impl<T: Clone> Footprint for Vec<T> {
    fn buffer_bytes(&self) -> usize {
        self.capacity() * size_of::<T>()
    }
}

/// A reference-counted value that is part of [`held_in_total`] while it lives.
#[derive(Clone)]
pub(crate) struct Shared<T: Footprint>(Rc<T>);

impl<T: Footprint> Shared<T> {
    /// The value, its reference counts and about what an allocator adds.
    pub(crate) const BASE_BYTES: u64 = size_of::<T>() as u64 + 32;

    pub(crate) fn new(value: T) -> Self {
        Self::adopt(Rc::new(value))
    }

    /// Takes over a value that has no other owner.
    pub(crate) fn adopt(value: Rc<T>) -> Self {
        let shared = Self(value);
        account(shared.held(), 0);
        shared
    }

    pub(crate) fn held(&self) -> u64 {
        Self::BASE_BYTES + self.buffer_bytes() as u64
    }

    /// Equal for two handles exactly when they share one value.
    pub(crate) fn address(&self) -> usize {
        Rc::as_ptr(&self.0).addr()
    }

    /// Changes the value, after copying it if it has other owners.
    pub(crate) fn edit<R>(&mut self, change: impl FnOnce(&mut T) -> R) -> R {
        let before = self.held_alone();
        let result = change(Rc::make_mut(&mut self.0));
        account(self.held(), before);
        result
    }

    fn held_alone(&self) -> u64 {
        if Rc::strong_count(&self.0) == 1 { self.held() } else { 0 }
    }
}

impl<T: Footprint> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Footprint> Drop for Shared<T> {
    fn drop(&mut self) {
        account(0, self.held_alone());
    }
}
