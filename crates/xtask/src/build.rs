//! `cargo xtask build`: the page and the planner in dist/, and the engine module in dist/engine/.

use std::fs;
use std::path::Path;

use anyhow::{Result, bail, ensure};

use crate::setup::{self, WASM_TARGET};
use crate::shell::{Run, Shell};
use crate::{files, offline, shrink, sizes, styles};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Part {
    Engine,
    Page,
    Planner,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Profile {
    Dev,
    Optimised,
}

impl Part {
    pub(crate) const ALL: &[Part] = &[Part::Engine, Part::Page, Part::Planner];

    /// The part that writes a path below dist/.
    pub(crate) fn of(path: &Path) -> Part {
        let name = path.to_string_lossy();
        if path.starts_with("engine") {
            Part::Engine
        } else if name.starts_with("planner.") || name.starts_with("bitlens-planner") {
            Part::Planner
        } else {
            Part::Page
        }
    }
}

impl Profile {
    fn cargo_name(self) -> &'static str {
        if self == Profile::Dev { "dev" } else { "web" }
    }

    fn folder(self) -> &'static str {
        if self == Profile::Dev { "debug" } else { "web" }
    }

    fn environment(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        if self == Profile::Dev { &[] } else { shrink::SMALL_STANDARD_LIBRARY }.iter().copied()
    }
}

pub(crate) fn task(shell: &mut Shell, options: &[&str]) -> Result<()> {
    let mut parts = Vec::new();
    let mut profile = Profile::Optimised;
    for &option in options {
        match option {
            "--engine" => parts.push(Part::Engine),
            "--page" => parts.push(Part::Page),
            "--planner" => parts.push(Part::Planner),
            "--dev" => profile = Profile::Dev,
            _ => bail!("`build` takes --engine, --page, --planner and --dev, not `{option}`"),
        }
    }
    let parts = if parts.is_empty() { Part::ALL } else { &parts };
    build(shell, parts, profile)?;
    if profile == Profile::Optimised { sizes::check(shell, parts) } else { Ok(()) }
}

pub(crate) fn build(shell: &mut Shell, parts: &[Part], profile: Profile) -> Result<()> {
    setup::rust(shell)?;
    setup::wasm_bindgen(shell)?;
    parts.iter().try_for_each(|part| match part {
        Part::Engine => engine(shell, profile),
        Part::Page => page(shell, profile),
        Part::Planner => planner(shell, profile),
    })?;
    offline::stamp(shell, profile)
}

fn engine(shell: &mut Shell, profile: Profile) -> Result<()> {
    let out = shell.at("dist/engine");
    module(shell, "bitlens-wasm", &out, "bitlens", profile)?;
    inline_snippets(&out)?;
    let_node_load_it(&out)
}

/// Moves the crate's own JavaScript into bitlens.js, so that the module is two files.
fn inline_snippets(folder: &Path) -> Result<()> {
    let module = folder.join("bitlens.js");
    let mut joined = String::new();
    for line in fs::read_to_string(&module)?.lines() {
        match line.split('\'').nth(1).filter(|path| path.starts_with("./snippets/")) {
            Some(path) => {
                joined += &fs::read_to_string(folder.join(path))?.replace("\nexport ", "\n")
            }
            None => joined += line,
        }
        joined.push('\n');
    }
    fs::write(module, joined)?;
    files::remove(&folder.join("snippets"))
}

/// A module of its own, so that the playground does not load it. Its styles come with the page.
fn planner(shell: &mut Shell, profile: Profile) -> Result<()> {
    let built = shell.at("target/planner");
    module(shell, "bitlens-planner", &built, "bitlens-planner", profile)?;
    for name in ["planner.html", "planner.js"] {
        fs::copy(shell.at("www").join(name), built.join(name))?;
    }
    files::copy_tree(&built, &shell.at("dist"))
}

/// Builds a package as the ES module `name`, in place of all that the folder `out` holds.
fn module(
    shell: &mut Shell,
    package: &str,
    out: &Path,
    name: &str,
    profile: Profile,
) -> Result<()> {
    // As a cdylib alone: Cargo leaves out link-time optimisation when an rlib is built too.
    let compile = format!("cargo rustc --lib --crate-type cdylib -p {package}");
    let settings = ["--target", WASM_TARGET, "--profile", profile.cargo_name()];
    shell.command(&compile).args(settings).envs(profile.environment()).run()?;

    let compiled = shell.target_dir().join(WASM_TARGET).join(profile.folder());
    let mut bind = shell.command("wasm-bindgen --target web");
    bind.arg(compiled.join(package.replace('-', "_") + ".wasm"));
    files::remove(out)?;
    bind.args(["--out-name", name, "--out-dir"]).arg(out).run()?;
    optimise(shell, out, profile)
}

/// Node's `fetch` reads no `file:` address, so a bare `init()` would fail there.
fn let_node_load_it(folder: &Path) -> Result<()> {
    const FETCH: &str = "module_or_path = fetch(module_or_path);";
    const READ_OR_FETCH: &str = "\
        const fs = module_or_path.protocol === 'file:' && globalThis.process?.getBuiltinModule?.('node:fs');
        module_or_path = fs ? fs.readFileSync(module_or_path) : fetch(module_or_path);";

    let module = folder.join("bitlens.js");
    let glue = fs::read_to_string(&module)?;
    ensure!(glue.contains(FETCH), "wasm-bindgen's loader has changed: `{FETCH}` is not in it");
    fs::write(module, glue.replace(FETCH, READ_OR_FETCH))?;
    Ok(fs::write(folder.join("package.json"), "{ \"type\": \"module\" }\n")?)
}

fn page(shell: &mut Shell, profile: Profile) -> Result<()> {
    setup::tool(shell, &setup::TRUNK)?;
    // Without --release Trunk leaves wasm-opt to us, so both parts get the same treatment.
    let mut trunk = shell.command("trunk build --skip-version-check --log warn");
    if profile == Profile::Optimised {
        trunk.args(["--cargo-profile", profile.cargo_name()]);
    }
    // Trunk refuses the usual NO_COLOR=1.
    trunk.env_remove("NO_COLOR").envs(profile.environment()).run()?;
    let built = shell.at("target/page");
    optimise(shell, &built, profile)?;
    styles::join(&built.join("styles"))?;
    let write_lessons = "cargo run --quiet --package bitlens-site -- www/lessons";
    shell.command(write_lessons).arg(built.join("lessons")).run()?;
    fs::copy(shell.at("www/lessons.js"), built.join("lessons.js"))?;

    let dist = shell.at("dist");
    for old in files::children(&dist)? {
        if Part::of(old.strip_prefix(&dist)?) == Part::Page {
            files::remove(&old)?;
        }
    }
    files::copy_tree(&built, &dist)
}

fn optimise(shell: &mut Shell, folder: &Path, profile: Profile) -> Result<()> {
    if profile == Profile::Dev { Ok(()) } else { shrink::modules(shell, folder) }
}
