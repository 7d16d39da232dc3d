//! Reads a file piece by piece. The browser has its turn before each.

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, MessageEvent, Worker};

use super::desk::{Job, Stop};
use crate::browser::read_piece;

/// As much text as is parsed in a few milliseconds, and enough for a survey even in UTF-16.
const TEXT_PIECE: f64 = (256 << 10) as f64;
const RAW_PIECE: f64 = (2 << 20) as f64;

pub(super) struct Pieces {
    blob: Blob,
    at: f64,
    step: f64,
}

impl Pieces {
    pub(super) fn raw(file: &Blob) -> Self {
        Self { blob: file.clone(), at: 0.0, step: RAW_PIECE }
    }

    /// The file's text as UTF-8. The browser decodes only whole files, so a worker does that.
    pub(super) async fn text(file: &Blob) -> Result<Self, Stop> {
        let worker = Worker::new("decode.js").map_err(unreadable)?;
        worker.post_message(file).map_err(unreadable)?;
        let answer = JsFuture::from(Promise::new(&mut |resolve, reject| {
            worker.set_onmessage(Some(&resolve));
            worker.set_onerror(Some(&reject));
        }))
        .await;
        worker.terminate();
        let blob: Blob = answer.map_err(unreadable)?.unchecked_into::<MessageEvent>().data().into();
        // A text that is too long for one of the browser's strings comes back empty.
        if blob.size() == 0.0 && file.size() > TEXT_PIECE {
            return Err(Stop::Failed("The browser cannot hold a text this long. Split it.".into()));
        }
        Ok(Self { blob, at: 0.0, step: TEXT_PIECE })
    }

    pub(super) fn is_done(&self) -> bool {
        self.at >= self.blob.size()
    }

    pub(super) async fn next(&mut self, job: Job) -> Result<Vec<u8>, Stop> {
        // Past the end, pieces are empty.
        let start = self.at.min(self.blob.size());
        self.at += self.step;
        let piece = read_piece(&self.blob, start, self.step).await.map_err(unreadable)?;
        job.report(start / self.blob.size())?;
        Ok(piece)
    }
}

/// The start of a file as text, without decoding the rest.
pub(super) async fn head(file: &Blob, job: Job) -> Result<Vec<u8>, Stop> {
    let start = file.slice_with_f64_and_f64(0.0, TEXT_PIECE).map_err(unreadable)?;
    Pieces::text(&start).await?.next(job).await
}

fn unreadable(_: JsValue) -> Stop {
    let cause = "The browser could not read the file. It may be a folder, or have changed since \
                 you chose it.";
    Stop::Failed(cause.into())
}
