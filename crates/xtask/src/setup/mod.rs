//! Finds the build tools, and installs missing ones in the user's cache folder.
//!
//! What is on PATH comes first, then the cache, then micromamba, then rustup and `cargo install`.

mod rust;
pub(crate) mod testing;

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

pub(crate) use self::rust::{WASM_TARGET, rust};
use crate::shell::{Run, Shell};

/// A program that conda-forge and crates.io both have.
pub(crate) struct Tool {
    program: &'static str,
    folder: &'static str,
    conda_package: &'static str,
    crate_name: &'static str,
}

pub(crate) const TRUNK: Tool = Tool {
    program: "trunk",
    folder: "toolchain",
    conda_package: "trunk=0.21",
    crate_name: "trunk@0.21.14",
};
pub(crate) const WASM_OPT: Tool = Tool {
    program: "wasm-opt",
    folder: "toolchain",
    conda_package: "binaryen=121",
    crate_name: "wasm-opt",
};
pub(crate) const BROTLI: Tool =
    Tool { program: "brotli", folder: "brotli", conda_package: "brotli", crate_name: "brotli" };

pub(crate) fn tool(shell: &mut Shell, tool: &Tool) -> Result<()> {
    let is_ready = |shell: &Shell| shell.find(tool.program).is_some();
    provide(shell, tool.program, tool.folder, is_ready, |shell, prefix| {
        if has_micromamba(shell) {
            conda_install(shell, prefix, tool.conda_package)
        } else {
            cargo_install(shell, prefix, tool.crate_name)
        }
    })
}

/// The wasm-bindgen program, whose version must be exactly that of the library.
pub(crate) fn wasm_bindgen(shell: &mut Shell) -> Result<()> {
    let lock = fs::read_to_string(shell.at("Cargo.lock"))?;
    let version = locked_version(&lock, "wasm-bindgen").context("no wasm-bindgen in Cargo.lock")?;
    let name = format!("wasm-bindgen {version}");
    let is_ready = |shell: &Shell| shell.ask("wasm-bindgen --version").as_ref() == Some(&name);
    provide(shell, &name, &format!("wasm-bindgen-{version}"), is_ready, |shell, prefix| {
        cargo_install(shell, prefix, &format!("wasm-bindgen-cli@{version}"))
    })
}

fn locked_version<'a>(lock: &'a str, package: &str) -> Option<&'a str> {
    let name = format!("name = \"{package}\"");
    lock.lines().skip_while(|line| *line != name).nth(1)?.split('"').nth(1)
}

fn provide(
    shell: &mut Shell,
    name: &str,
    folder: &str,
    is_ready: impl Fn(&Shell) -> bool,
    install: impl FnOnce(&mut Shell, &Path) -> Result<()>,
) -> Result<()> {
    if is_ready(shell) {
        return Ok(());
    }
    let prefix = cache()?.join(folder);
    shell.prefer(prefix.join("bin"));
    if !is_ready(shell) {
        install(shell, &prefix).with_context(|| format!("cannot install {name}"))?;
        ensure!(is_ready(shell), "{name} does not work after its installation");
    }
    Ok(())
}

/// The folder that every checkout shares. tests/support/programs.js follows the same rule.
fn cache() -> Result<PathBuf> {
    let chosen = env::var_os("XDG_CACHE_HOME").filter(|folder| !folder.is_empty());
    let base = chosen.map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cache")));
    Ok(base.context("no home folder: set XDG_CACHE_HOME")?.join("bitlens"))
}

fn has_micromamba(shell: &Shell) -> bool {
    shell.find("micromamba").is_some()
}

fn conda_install(shell: &Shell, prefix: &Path, packages: &str) -> Result<()> {
    eprintln!("Set-up: installing {packages} from conda-forge in {}", prefix.display());
    let verb = if prefix.join("conda-meta").is_dir() { "install" } else { "create" };
    let words = format!("micromamba {verb} -q -y --override-channels -c conda-forge {packages} -p");
    shell.command(&words).arg(prefix).run()
}

fn cargo_install(shell: &Shell, prefix: &Path, name: &str) -> Result<()> {
    eprintln!("Set-up: compiling {name} into {} (minutes, but only once)", prefix.display());
    shell.command(&format!("cargo install --locked {name} --root")).arg(prefix).run()
}

#[cfg(test)]
mod tests {
    use super::locked_version;

    #[test]
    fn reads_the_version_of_exactly_that_package() {
        let lock = "name = \"a-b\"\nversion = \"1.0.0\"\r\n\r\nname = \"a\"\r\nversion = \"0.2.3\"";
        assert_eq!(locked_version(lock, "a"), Some("0.2.3"));
        assert_eq!(locked_version(lock, "b"), None);
    }
}
