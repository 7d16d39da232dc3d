//! What an optimised build does, beyond Cargo's `web` profile, to make downloads small.

use std::path::Path;

use anyhow::Result;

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
];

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
        shell.command("wasm-opt").args(WASM_OPT).arg(module).arg("-o").arg(module).run()?;
    }
    Ok(())
}
