//! The standard allocator, kept out of the optimiser's sight in WebAssembly.
//!
//! There it is Rust code, which link-time optimisation inlines. Freeing reads the word in front of
//! a block, and the optimiser takes that word for part of a block that it knows to be zeros, so the
//! allocator's size check traps. Every module links this crate, so the cure stands here once.
#![expect(unsafe_code, reason = "an allocator cannot be declared without it")]

use std::alloc::{GlobalAlloc, Layout, System};

#[global_allocator]
static ALLOCATOR: Opaque = Opaque;

struct Opaque;

// SAFETY: each method hands its arguments, and so its caller's promises, to `System`.
unsafe impl GlobalAlloc for Opaque {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        unsafe { System.alloc(layout) }
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }

    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        unsafe { System.realloc(block, layout, size) }
    }
}
