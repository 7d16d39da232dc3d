//! The export dialog, and the job that writes its file.

use bitlens_script::human;
use bitlens_workbook::export::{Export, Format};
use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

use super::desk::{Desk, Job, Stop, Task};
use super::parts::{footer, job_form, shell_line};
use crate::browser::download_blob;
use crate::markup::{Node, On, div, node, paragraph, span};
use crate::store::{NextTask, timer, wall_time};

const SLICE_MS: f64 = 8.0;
const FORMATS: [(Format, &str, &str); 3] = [
    (
        Format::Pipe,
        "The data, for one server",
        "Every key with its expiry, in the form that loads fastest.",
    ),
    (
        Format::Cluster,
        "The data, for Redis Cluster",
        "The same, as a script that finds each key's node.",
    ),
    (Format::History, "The history", "Your commands, as a plain redis-cli script."),
];

pub(super) struct ExportForm {
    format: Format,
    /// The size of the file that was saved.
    saved: Option<u64>,
}

pub(super) fn open(desk: &Desk) {
    choose(desk, Format::Pipe);
}

fn choose(desk: &Desk, format: Format) {
    desk.begin(Task::Export(ExportForm { format, saved: None }));
}

pub(super) fn form(desk: &'static Desk, &ExportForm { format, saved }: &ExportForm) -> Node {
    let workbook = &desk.store().model().workbook;
    let obstacle = format.obstacle(workbook);
    let caution = match format {
        Format::History => {
            "It changes the keys that it names, and a fill or an import replaces its key. \
             FLUSHALL and FLUSHDB become a DEL of these keys alone. Failed commands and other \
             playground commands are left out."
        }
        _ => "It replaces the server's keys of the same names, and touches no others.",
    };
    let is_earlier = workbook.shown().is_some() && format != Format::History;
    let earlier = "You are looking at an earlier step. The file has the data as it was then.";
    let saved = saved.map(|size| format!("Saved {}, {}.", format.file_name(), human::size(size)));
    let status = div("file-form")
        .attr("role", "status")
        .maybe(is_earlier.then(|| paragraph("", earlier)))
        .maybe(obstacle.map(|obstacle| paragraph("file-problem", &obstacle.to_string())))
        .maybe(saved.map(|saved| paragraph("", &saved)));
    job_form(desk, start)
        .child(formats(desk, format))
        .child(shell_line(&format.load_line()))
        .child(paragraph("file-caution", caution))
        .child(status)
        .child(footer(desk, "Download", obstacle.is_none()))
}

fn formats(desk: &'static Desk, chosen: Format) -> Node {
    let mut group = div("file-formats").role("radiogroup", "What to export");
    for &(format, label, about) in &FORMATS {
        let radio = node("input", "").attr("type", "radio").attr("name", "format");
        let radio = radio.checked(format == chosen).on(On::onchange, move |_| choose(desk, format));
        let label = node("label", "").child(radio).child(node("b", "").text(label));
        group = group.child(label.child(span("quiet", about)));
    }
    group
}

fn start(desk: &'static Desk) {
    let Task::Export(ExportForm { format, .. }) = desk.state().task else { return };
    if format.obstacle(&desk.store().model().workbook).is_none() {
        choose(desk, format);
        let job = desk.new_job();
        job.run(Box::pin(write(job, format)));
    }
}

async fn write(job: Job, format: Format) -> Result<(), Stop> {
    let (store, timer) = (job.desk.store(), timer());
    let mut export = Export::new(&store.model().workbook, format, wall_time())?;
    // A blob for each slice, so that the browser holds the file and may keep it on disk.
    let parts = Array::new();
    loop {
        let deadline = timer() + SLICE_MS;
        let is_done = export.advance(&store.model().workbook, &mut || timer() >= deadline)?;
        parts.push(&blob(&Array::of1(&Uint8Array::from(&export.take()[..])))?.into());
        if is_done {
            break;
        }
        give_way().await;
        job.report(export.progress())?;
    }
    let file = blob(&parts)?;
    download_blob(format.file_name(), &file);
    job.desk.begin(Task::Export(ExportForm { format, saved: Some(file.size() as u64) }));
    Ok(())
}

fn blob(parts: &Array) -> Result<Blob, Stop> {
    let failure = |_| Stop::Failed("The browser has no room for a file this large.".into());
    Blob::new_with_blob_sequence(parts).map_err(failure)
}

async fn give_way() {
    let mut task = None;
    let turn = Promise::new(&mut |resolve, _| {
        task = Some(NextTask::new(move || _ = resolve.call0(&JsValue::NULL)));
    });
    _ = JsFuture::from(turn).await;
}
