//! What a visitor downloads, after Brotli, against the size budgets.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::build::Part;
use crate::shell::{Run, Shell};
use crate::{files, setup};

/// Prints each part's files, and fails if a part is over its budget.
pub(crate) fn check(shell: &mut Shell, parts: &[Part]) -> Result<()> {
    setup::tool(shell, &setup::BROTLI)?;
    let mut totals = Vec::new();
    for &part in parts {
        let (name, budget) = budget(part);
        println!("\nSize of {name} after Brotli");
        let mut total = 0;
        for file in downloads(shell, part)? {
            // Google's program and the Rust port both take -c, and default to the best quality.
            let size = shell.command("brotli -c").arg(&file).read()?.len();
            println!("{:>10}  {}", kilobytes(size), file.strip_prefix(shell.at(""))?.display());
            total += size;
        }
        println!("{:>10}  in all, of a budget of {}", kilobytes(total), kilobytes(budget));
        totals.push((part, total));
    }
    judge(&totals)
}

fn budget(part: Part) -> (&'static str, usize) {
    match part {
        Part::Engine => ("the engine module", 150_000),
        Part::Page => ("the page", 400_000),
        Part::Planner => ("the planner", 400_000),
    }
}

fn judge(totals: &[(Part, usize)]) -> Result<()> {
    let complaint = |&(part, total): &(Part, usize)| {
        let (name, budget) = budget(part);
        (total > budget).then(|| format!("{name} is {} B over its budget", total - budget))
    };
    let over: Vec<String> = totals.iter().filter_map(complaint).collect();
    ensure!(over.is_empty(), over.join(", and "));
    Ok(())
}

/// Starts of paths in dist/ that the playground does not load before its first command.
const LOADED_LATER: &[&str] =
    &["embed", "examples", "lessons", "styles/embed", "styles/lesson", "styles/planner", "sw.js"];

/// The files that a part can load before its first command.
fn downloads(shell: &Shell, part: Part) -> Result<Vec<PathBuf>> {
    let dist = shell.at("dist");
    let mut files = files::below(&dist)?;
    files.retain(|file| {
        let path = file.strip_prefix(&dist).unwrap_or(file);
        let name = path.to_string_lossy().replace('\\', "/");
        // Bitmap images are for the installed app and for link previews.
        let never_loaded = [".d.ts", ".png", "package.json"].iter().any(|end| name.ends_with(end));
        let later = LOADED_LATER.iter().any(|start| name.starts_with(start));
        Part::of(path) == part && !never_loaded && !later
    });
    Ok(files)
}

fn kilobytes(bytes: usize) -> String {
    format!("{:.1} KB", bytes as f64 / 1000.0)
}

#[cfg(test)]
mod tests {
    use super::{Part, judge};

    #[test]
    fn one_byte_over_a_budget_fails_the_build() {
        assert!(judge(&[(Part::Engine, 150_000), (Part::Page, 400_000)]).is_ok());
        let error = judge(&[(Part::Engine, 150_001), (Part::Page, 400_002)]).unwrap_err();
        assert_eq!(
            error.to_string(),
            "the engine module is 1 B over its budget, and the page is 2 B over its budget"
        );
    }
}
