//! The constructor's options. A misspelt one is an error, since it would change every figure.

use bitlens_engine::{Server, Settings};
use js_sys::{Array, Object, RangeError, TypeError};
use wasm_bindgen::prelude::*;

use crate::wrong_type;

pub(crate) fn read(options: &JsValue) -> Result<Settings, JsValue> {
    let mut settings = Settings::default();
    if options.is_undefined() {
        return Ok(settings);
    }
    if !options.is_object() || options.is_array() {
        return Err(wrong_type("The options", "an object", options));
    }
    for entry in
        Object::entries(options.unchecked_ref()).iter().map(JsValue::unchecked_into::<Array>)
    {
        let (name, value) = (entry.get(0).as_string().unwrap_or_default(), entry.get(1));
        match name.as_str() {
            "server" | "cluster" if value.is_undefined() => {}
            "server" => settings.server = read_server(&value)?,
            "cluster" => {
                let wrong = || wrong_type("The option cluster", "true or false", &value);
                settings.cluster = value.as_bool().ok_or_else(wrong)?;
            }
            _ => {
                let message =
                    format!("Unknown option \"{name}\": the options are server and cluster.");
                return Err(TypeError::new(&message).into());
            }
        }
    }
    Ok(settings)
}

fn read_server(value: &JsValue) -> Result<Server, JsValue> {
    let id = value.as_string().ok_or_else(|| wrong_type("The option server", "a string", value))?;
    id.parse::<Server>().map_err(|error| RangeError::new(&error.to_string()).into())
}
