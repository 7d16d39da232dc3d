//! What the browser does for us: files, the clipboard, questions and media queries.

use bitlens_bits::BitString;
use gloo::timers::callback::Timeout;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, HtmlAnchorElement, Url};

/// Saves a file made of `parts`, one after another.
pub(crate) fn download(name: &str, parts: impl IntoIterator<Item = impl AsRef<[u8]>>) {
    let parts: Array = parts.into_iter().map(|part| Uint8Array::from(part.as_ref())).collect();
    download_blob(name, &Blob::new_with_u8_array_sequence(&parts).unwrap_throw());
}

pub(crate) fn download_blob(name: &str, blob: &Blob) {
    let url = Url::create_object_url_with_blob(blob).unwrap_throw();
    let link = gloo::utils::document().create_element("a").unwrap_throw();
    let link: HtmlAnchorElement = link.unchecked_into();
    link.set_href(&url);
    link.set_download(name);
    link.click();
    // The browser reads the blob some time after the click.
    Timeout::new(60_000, move || _ = Url::revoke_object_url(&url)).forget();
}

/// Saves a value's bytes, without ever holding all of them in our own memory.
pub(crate) fn download_value(name: &str, value: &BitString) {
    const PART: u64 = 4 << 20;
    let starts = (0..value.len()).step_by(PART as usize);
    download(name, starts.map(|start| value.bytes(start..value.len().min(start + PART))));
}

/// Puts text on the clipboard. Returns whether the browser allowed it.
pub(crate) async fn copy(text: &str) -> bool {
    let window = gloo::utils::window();
    // A page that is not served securely has no clipboard.
    window.is_secure_context()
        && JsFuture::from(window.navigator().clipboard().write_text(text)).await.is_ok()
}

pub(crate) fn matches_media(query: &str) -> bool {
    gloo::utils::window().match_media(query).ok().flatten().is_some_and(|list| list.matches())
}

/// `len` bytes of a file from `start` on. The browser has its turn meanwhile.
pub(crate) async fn read_piece(file: &Blob, start: f64, len: f64) -> Result<Vec<u8>, JsValue> {
    let piece = file.slice_with_f64_and_f64(start, start + len)?;
    Ok(Uint8Array::new(&JsFuture::from(piece.array_buffer()).await?).to_vec())
}

pub(crate) fn confirm(question: &str) -> bool {
    gloo::utils::window().confirm_with_message(question).unwrap_or(false)
}
