//! What an optimised build does, beyond Cargo's `web` profile, to make downloads small.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::shell::{Run, Shell};
use crate::{files, setup};

/// Has Cargo compile the standard library too: for size, and with a panic as a bare trap. Nothing
/// in a browser shows a panic's message, and those messages are a twelfth of a module.
/// These options are unstable, which is why set-up insists on one release of Rust.
pub(crate) const SMALL_STANDARD_LIBRARY: &[(&str, &str)] = &[
    ("RUSTC_BOOTSTRAP", "1"),
    ("CARGO_UNSTABLE_BUILD_STD", "std,panic_abort"),
    ("CARGO_UNSTABLE_BUILD_STD_FEATURES", "optimize_for_size"),
    ("CARGO_UNSTABLE_PANIC_IMMEDIATE_ABORT", "true"),
    ("CARGO_PROFILE_WEB_PANIC", "immediate-abort"),
    ("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS", KEEP_FREEING_APART),
];

/// Freeing reads the word in front of a block. Once that is inlined, the optimiser takes the word
/// for part of a block that it knows to be zeros, and correct code traps. The symbols are those of
/// the fixed release, and [`modules`] checks that they took effect.
const KEEP_FREEING_APART: &str = "\
    -Cllvm-args=-force-attribute=_RNvCsGIExRX8pES_7___rustc13___rdl_dealloc:noinline \
    -Cllvm-args=-force-attribute=_RNvCsGIExRX8pES_7___rustc13___rdl_realloc:noinline";

const WASM_OPT: &[&str] = &[
    "-Os",
    // Inlining a function into its one caller saves bytes, but costs more after compression.
    "--one-caller-inline-max-function-size=0",
    // The lowest addresses are the far end of the stack, and wasm memory starts as zeros.
    "--low-memory-unused",
    "--zero-filled-memory",
    // Puts the copies of a generic function side by side, where they compress to little.
    "--reorder-functions-by-name",
    "--strip-debug",
    "--strip-producers",
    "--strip-target-features",
    // What rustc turns on for wasm32, and SIMD.
    "--enable-bulk-memory",
    "--enable-multivalue",
    "--enable-mutable-globals",
    "--enable-nontrapping-float-to-int",
    "--enable-reference-types",
    "--enable-sign-ext",
    "--enable-simd",
];

/// Rewrites each wasm module below `folder`.
pub(crate) fn modules(shell: &mut Shell, folder: &Path) -> Result<()> {
    setup::tool(shell, &setup::WASM_OPT)?;
    for module in files::below(folder)?.iter().filter(|file| files::has_extension(file, "wasm")) {
        let names = String::from_utf8_lossy(&fs::read(module)?).into_owned();
        ensure!(
            names.contains("__rdl_dealloc") && names.contains("__rdl_realloc"),
            "the allocator was inlined in {}, which makes wrong code: is RUSTFLAGS set?",
            module.display()
        );
        shell.command("wasm-opt").args(WASM_OPT).arg(module).arg("-o").arg(module).run()?;
    }
    Ok(())
}
