//! The functions of `js/bridge.js`.

use js_sys::Array;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(module = "/js/bridge.js")]
extern "C" {
    #[wasm_bindgen(js_name = completeClass)]
    pub(crate) fn complete_class(
        engine: &JsValue,
        memory: JsValue,
        address: *mut u8,
        capacity: usize,
    );
    #[wasm_bindgen(js_name = packArguments)]
    pub(crate) fn pack(args: &Array, buffer: &mut [u8]) -> f64;
}

#[wasm_bindgen(module = "/js/bridge.js", js_namespace = replyBuilder)]
extern "C" {
    #[wasm_bindgen(js_name = add)]
    pub(crate) fn add_number(value: f64);
    #[wasm_bindgen(js_name = add)]
    pub(crate) fn add_bigint(value: i64);
    #[wasm_bindgen(js_name = add)]
    pub(crate) fn add_text(value: &str);
    #[wasm_bindgen(js_name = add)]
    pub(crate) fn add_nil();
    #[wasm_bindgen(js_name = addError)]
    pub(crate) fn add_error(message: &str, is_refusal: bool);
    #[wasm_bindgen(js_name = addZeros)]
    pub(crate) fn add_zeros(length: u32);
    #[wasm_bindgen(js_name = writeIntoLast)]
    pub(crate) fn write_into_last(bytes: &[u8], start: u32);
    #[wasm_bindgen(js_name = gatherLast)]
    pub(crate) fn gather_last(count: usize);
    #[wasm_bindgen(js_name = take, catch)]
    pub(crate) fn take_reply() -> Result<JsValue, JsValue>;
}

#[wasm_bindgen(module = "/js/bridge.js")]
extern "C" {
    pub(crate) type ReportBuilder;
    #[wasm_bindgen(constructor)]
    pub(crate) fn new() -> ReportBuilder;
    #[wasm_bindgen(method, js_name = addStep)]
    pub(crate) fn add_step(
        this: &ReportBuilder,
        line: u32,
        command: &str,
        output: &str,
        truncated: bool,
    );
    #[wasm_bindgen(method, js_name = addCleanup)]
    pub(crate) fn add_cleanup(this: &ReportBuilder, text: &str);
    #[wasm_bindgen(method, js_name = addSkipped)]
    pub(crate) fn add_skipped(this: &ReportBuilder, line: u32, text: &str, reason: &str);
    #[wasm_bindgen(method, js_name = addWarning)]
    pub(crate) fn add_warning(
        this: &ReportBuilder,
        item: usize,
        code: &str,
        level: &str,
        message: &str,
    );
    #[wasm_bindgen(method, getter)]
    pub(crate) fn report(this: &ReportBuilder) -> JsValue;
}
