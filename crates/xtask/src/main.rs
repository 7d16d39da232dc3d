//! The project's chores, run as `cargo xtask TASK`. Each task sets up the tools it needs.

mod bench;
mod build;
mod files;
mod offline;
mod package;
mod serve;
mod setup;
mod shell;
mod shrink;
mod sizes;
mod styles;
mod test;

use std::process::ExitCode;

use anyhow::{Result, bail};

use crate::shell::Shell;

const USAGE: &str = "\
Usage: cargo xtask TASK

  serve [--dev] [--port N]           Build the playground and serve it on this computer
  test [--full] [STEP...]            Run the checks; --full adds the long ones
  build [--dev] [PART...]            Write the site to dist/; a part is --engine, --page or --planner
  bench [--data DIR] [FILTER...]     Time the optimised build beside a real Redis
  package [--no-build]               Make an npm tarball and an archive of the site

docs/development.md has the details.";

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    match run(&args) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(args: &[&str]) -> Result<()> {
    if args.is_empty() || args.iter().any(|arg| matches!(*arg, "help" | "--help" | "-h")) {
        println!("{USAGE}");
        return Ok(());
    }
    let shell = &mut Shell::new()?;
    match args {
        ["serve", options @ ..] => serve::task(shell, options),
        ["test", options @ ..] => test::task(shell, options),
        ["package", options @ ..] => package::task(shell, options),
        ["bench", options @ ..] => bench::task(shell, options),
        ["build", options @ ..] => build::task(shell, options),
        _ => bail!("there is no task `{}`\n\n{USAGE}", args[0]),
    }
}
