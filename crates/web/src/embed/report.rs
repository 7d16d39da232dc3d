//! Steps as plain JavaScript objects, in the shape that the engine module's `run` gives them.

use bitlens_advice::Warning;
use bitlens_script::print_start;
use bitlens_workbook::Entry;
use serde::Serialize;
use wasm_bindgen::{JsValue, UnwrapThrowExt};

/// These keep a long script or a huge reply from freezing the host page.
const MAX_STEPS: usize = 1_000;
const MAX_OUTPUT_BYTES: u64 = 16 << 10;
const MAX_OUTPUT_ITEMS: usize = 1_000;

#[derive(Serialize)]
struct Step<'a> {
    line: u32,
    command: String,
    output: String,
    warnings: Vec<Raised<'a>>,
}

#[derive(Serialize)]
struct Raised<'a> {
    code: &'a str,
    level: &'a str,
    message: &'a str,
}

pub(super) fn steps(entries: &[Entry]) -> JsValue {
    let mut steps: Vec<_> = entries.iter().rev().filter_map(step).take(MAX_STEPS).collect();
    steps.reverse();
    serde_wasm_bindgen::to_value(&steps).unwrap_throw()
}

fn step(entry: &Entry) -> Option<Step<'_>> {
    Some(Step {
        line: entry.line().unwrap_or(1),
        command: entry.step()?.command.to_string(),
        output: print_start(&entry.ran()?.reply, MAX_OUTPUT_BYTES, MAX_OUTPUT_ITEMS).0,
        warnings: entry.warnings().iter().map(raised).collect(),
    })
}

fn raised(Warning { code, level, message, .. }: &Warning) -> Raised<'_> {
    Raised { code: code.as_str(), level: level.as_str(), message }
}
