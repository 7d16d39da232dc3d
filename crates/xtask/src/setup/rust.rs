//! The one Rust release that the tasks build with.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{conda_install, has_micromamba, provide};
use crate::shell::{Run, Shell};

pub(crate) const WASM_TARGET: &str = "wasm32-unknown-unknown";

/// Fixed, because `shrink::SMALL_STANDARD_LIBRARY` uses options that a later release may rename.
/// It also keeps sizes and Clippy's findings the same on every machine.
const RELEASE: &str = "1.96.0";

/// That release, with the browser's target, the standard library's source, Clippy and rustfmt.
pub(crate) fn rust(shell: &mut Shell) -> Result<()> {
    if !is_ready(shell)
        && let Some(folder) = rustup_folder(shell)
    {
        shell.prefer(folder);
    }
    provide(shell, &format!("Rust {RELEASE}"), "toolchain", is_ready, |shell, prefix| {
        if has_micromamba(shell) {
            let packages = ["rust", "rust-src", &format!("rust-std-{WASM_TARGET}")];
            conda_install(
                shell,
                prefix,
                &packages.map(|name| format!("{name}={RELEASE}")).join(" "),
            )
        } else {
            rustup_install(shell)
        }
    })
}

fn is_ready(shell: &Shell) -> bool {
    let version = shell.ask("rustc --version").unwrap_or_default();
    let root = PathBuf::from(shell.ask("rustc --print sysroot").unwrap_or_default());
    version.split(' ').nth(1) == Some(RELEASE)
        && ["src", WASM_TARGET].iter().all(|part| root.join("lib/rustlib").join(part).is_dir())
        && ["clippy", "fmt"].iter().all(|it| shell.ask(&format!("cargo {it} --version")).is_some())
}

fn rustup_install(shell: &mut Shell) -> Result<()> {
    let install = format!(
        "rustup toolchain install {RELEASE} --no-self-update --profile minimal \
         --target {WASM_TARGET} --component rust-src,clippy,rustfmt"
    );
    eprintln!("Set-up: running `{install}`, which leaves your default toolchain as it is");
    shell.command(&install).run()?;
    shell.prefer(rustup_folder(shell).context("rustup does not list the new toolchain")?);
    Ok(())
}

/// Where rustup keeps the release's programs, if it has them.
fn rustup_folder(shell: &Shell) -> Option<PathBuf> {
    // Asking about a toolchain that is not listed would start its download.
    let listed = shell.ask("rustup toolchain list")?;
    listed.lines().find(|name| name.starts_with(RELEASE))?;
    let cargo = shell.ask(&format!("rustup which --toolchain {RELEASE} cargo"))?;
    Some(Path::new(&cargo).parent()?.to_owned())
}
