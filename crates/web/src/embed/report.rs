//! Steps as plain JavaScript objects, in the shape that the engine module's `run` gives them.

use bitlens_advice::Warning;
use bitlens_script::print_start;
use bitlens_workbook::Entry;
use js_sys::Array;
use wasm_bindgen::JsValue;

use crate::browser::object;

/// These keep a long script or a huge reply from freezing the host page.
const MAX_STEPS: usize = 1_000;
const MAX_OUTPUT_BYTES: u64 = 16 << 10;
const MAX_OUTPUT_ITEMS: usize = 1_000;

pub(super) fn steps(entries: &[Entry]) -> JsValue {
    entries.iter().rev().filter_map(step).take(MAX_STEPS).collect::<Array>().reverse().into()
}

fn step(entry: &Entry) -> Option<JsValue> {
    let output = print_start(&entry.ran()?.reply, MAX_OUTPUT_BYTES, MAX_OUTPUT_ITEMS).0;
    Some(object(&[
        ("line", entry.line().unwrap_or(1).into()),
        ("command", entry.step()?.command.to_string().into()),
        ("output", output.into()),
        ("warnings", entry.warnings().iter().map(warning).collect::<Array>().into()),
    ]))
}

fn warning(warning: &Warning) -> JsValue {
    object(&[
        ("code", warning.code.as_str().into()),
        ("level", warning.level.as_str().into()),
        ("message", warning.message.as_str().into()),
    ])
}
