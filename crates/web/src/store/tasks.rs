//! The clocks, and a way to give the browser its turn between slices of work.

use bitlens_engine::Millis;
use wasm_bindgen::prelude::*;
use web_sys::MessageChannel;

/// Runs a closure after the browser has had its turn. A timer would wait 4 ms each time, and a
/// second in a background tab.
pub(crate) struct NextTask {
    channel: MessageChannel,
    _closure: Closure<dyn FnMut()>,
}

impl NextTask {
    pub(crate) fn new(task: impl FnMut() + 'static) -> Self {
        let channel = MessageChannel::new().unwrap_throw();
        let closure = Closure::new(task);
        channel.port1().set_onmessage(Some(closure.as_ref().unchecked_ref()));
        channel.port2().post_message(&JsValue::NULL).unwrap_throw();
        Self { channel, _closure: closure }
    }
}

impl Drop for NextTask {
    fn drop(&mut self) {
        self.channel.port1().set_onmessage(None);
        self.channel.port1().close();
    }
}

pub(crate) fn wall_time() -> Millis {
    js_sys::Date::now() as Millis
}

/// A clock in milliseconds that never jumps, for timing slices.
pub(crate) fn timer() -> impl Fn() -> f64 {
    let performance = gloo::utils::window().performance().unwrap_throw();
    move || performance.now()
}
