//! The inside of `<bit-lens>`. www/embed.js is the element itself, and calls [`Lens`].
//!
//! `example` runs the author's script and exercise on a store, `script` knows how far that has
//! got, `frame` draws it, and `report` describes steps to the host page.

mod example;
mod frame;
mod report;
mod script;

use std::rc::Rc;

use bitlens_workbook::format::FormatError;
use wasm_bindgen::prelude::*;

use crate::links::{self, Linked};
use crate::markup::Root;
use example::Example;
use frame::frame;

#[wasm_bindgen]
extern "C" {
    /// The element, as www/embed.js presents it.
    #[wasm_bindgen(typescript_type = "{
        setting(name: string): string | undefined;
        tell(what: string, detail: any): void;
    }")]
    pub type Host;

    /// An attribute, or the text of a part such as "script".
    #[wasm_bindgen(method)]
    fn setting(this: &Host, name: &str) -> Option<String>;

    /// The host may not call back before this returns.
    #[wasm_bindgen(method)]
    fn tell(this: &Host, what: &str, detail: &JsValue);
}

/// What an element's `link` attribute holds.
#[wasm_bindgen]
pub struct Link(Option<Result<Linked, FormatError>>);

/// Apart from mounting, because the browser takes its time to unpack a link.
#[wasm_bindgen(js_name = readLink)]
pub async fn read_link(fragment: String) -> Link {
    Link(links::read(&fragment).await)
}

/// One mounted example.
#[wasm_bindgen]
pub struct Lens {
    example: Rc<Example>,
    root: Root,
}

#[wasm_bindgen]
impl Lens {
    #[wasm_bindgen(constructor)]
    pub fn new(parent: web_sys::Element, host: Host, link: Link) -> Self {
        let example = Example::new(host, link.0);
        let drawn = example.clone();
        let root = example.store.mount(parent, Box::new(move || frame(&drawn)));
        Self { example, root }
    }

    pub fn run(&self, text: String) {
        self.example.run(text);
    }

    pub fn step(&self) {
        self.example.step();
    }

    pub fn reset(&self) {
        self.example.reset();
    }

    pub fn check(&self) {
        self.example.check();
    }

    /// Runs the same commands again, because the hidden set-up has changed.
    pub fn rebase(&self) {
        self.example.rebase();
    }

    /// What a later example continues from: the commands run here, then those still to come.
    pub fn commands(&self) -> String {
        self.example.commands()
    }

    pub fn unmount(self) {
        self.root.unmount();
    }
}
