//! What a visitor downloads, after Brotli, against the size targets.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::build::Part;
use crate::shell::{Run, Shell};
use crate::{files, setup};

/// Prints each part's files, and fails if a part is over its ceiling.
pub(crate) fn check(shell: &mut Shell, parts: &[Part]) -> Result<()> {
    setup::tool(shell, &setup::BROTLI)?;
    let mut over = Vec::new();
    for &part in parts {
        // A ceiling above the target holds a part that misses it to its present size.
        let (name, target, ceiling) = match part {
            Part::Engine => ("the engine module", 150_000, 197_000),
            Part::Page => ("the page", 400_000, 510_000),
            Part::Planner => ("the planner", 400_000, 400_000),
        };
        println!("\nSize of {name} after Brotli");
        let mut total = 0;
        for file in downloads(shell, part)? {
            // Google's program and the Rust port both take -c, and default to the best quality.
            let size = shell.command("brotli -c").arg(&file).read()?.len();
            println!("{:>10}  {}", kilobytes(size), file.strip_prefix(shell.at(""))?.display());
            total += size;
        }
        let verdict = match total.saturating_sub(target) {
            0 => "met".to_owned(),
            excess => format!("MISSED by {}", kilobytes(excess)),
        };
        println!(
            "{:>10}  in all; the target of {} is {verdict}",
            kilobytes(total),
            kilobytes(target)
        );
        if total > ceiling {
            over.push(format!("{name} is past its ceiling of {}", kilobytes(ceiling)));
        }
    }
    ensure!(over.is_empty(), over.join(", and "));
    Ok(())
}

/// Starts of paths in dist/ that the playground does not load before its first command.
const FOR_OTHER_PAGES: &[&str] = &[
    "embed",
    "examples",
    "lessons",
    "reference",
    "styles/embed",
    "styles/lesson",
    "styles/planner",
    "styles/reference",
    "sw.js",
];

/// The files that a part can load before its first command.
fn downloads(shell: &Shell, part: Part) -> Result<Vec<PathBuf>> {
    let dist = shell.at("dist");
    let mut files = files::below(&dist)?;
    files.retain(|file| {
        let path = file.strip_prefix(&dist).unwrap_or(file);
        let name = path.to_string_lossy().replace('\\', "/");
        // Bitmap images are for the installed app and for link previews.
        let never_loaded = [".d.ts", ".png", "package.json"].iter().any(|end| name.ends_with(end));
        let elsewhere = FOR_OTHER_PAGES.iter().any(|start| name.starts_with(start));
        Part::of(path) == part && !never_loaded && !elsewhere
    });
    Ok(files)
}

fn kilobytes(bytes: usize) -> String {
    format!("{:.1} KB", bytes as f64 / 1000.0)
}
