//! Workbooks in IndexedDB: a label for each, and its chunks. Every change is one transaction.

use std::fmt;

use bitlens_workbook::format::START;
use idb::{
    Database, DatabaseEvent, Factory, KeyRange, ObjectStore, ObjectStoreParams, Transaction,
    TransactionMode,
};
use js_sys::{Array, Reflect, Uint8Array};
use serde::Serialize;
use wasm_bindgen::prelude::*;

const LABELS: &str = "labels";
const CHUNKS: &str = "chunks";
/// The first bytes and the trailer lie among a workbook's chunks, where they sort first and last.
const START_KEY: f64 = -1.0;
const TRAILER_KEY: f64 = f64::INFINITY;
/// How many chunks are read at a time, about half a MiB.
const READ_BATCH: usize = 16;

#[derive(Clone, Default, Serialize)]
pub(super) struct Label {
    pub(super) id: String,
    pub(super) name: String,
    /// Counts the changes to the steps, so that a tab can tell that another has made one.
    pub(super) stamp: u32,
    pub(super) changed: f64,
    /// Opened from a link and not changed since, so not what the next visit opens on.
    pub(super) visiting: bool,
    /// A hash of that link, or 0.
    pub(super) link: u32,
}

impl Label {
    pub(super) fn is_stored(&self) -> bool {
        self.stamp > 0
    }
}

pub(super) struct Update {
    pub(super) label: Label,
    /// The stamp that the stored label must have. Zero for a workbook not stored yet.
    pub(super) expected: u32,
    pub(super) first_chunk: usize,
    pub(super) chunks: Vec<Vec<u8>>,
    pub(super) trailer: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ShelfError {
    Full,
    Refused,
    /// Another tab has changed or deleted the workbook.
    Conflict,
}

impl fmt::Display for ShelfError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Full => "this device's storage is full",
            Self::Refused => "the browser refuses storage",
            Self::Conflict => "another tab is changing it",
        })
    }
}

impl From<idb::Error> for ShelfError {
    fn from(_: idb::Error) -> Self {
        Self::Refused
    }
}

type Result<T = ()> = std::result::Result<T, ShelfError>;

/// Without a database, every use is refused.
pub(super) struct Shelf(Result<Database>);

impl Shelf {
    pub(super) async fn open() -> Self {
        Self(open_database().await)
    }

    fn begin(&self, mode: TransactionMode) -> Result<(Transaction, ObjectStore, ObjectStore)> {
        let database = self.0.as_ref().map_err(|error| *error)?;
        let transaction = database.transaction(&[LABELS, CHUNKS], mode)?;
        let (labels, chunks) =
            (transaction.object_store(LABELS)?, transaction.object_store(CHUNKS)?);
        Ok((transaction, labels, chunks))
    }

    /// The most recently changed first, and none if storage is refused.
    pub(super) async fn labels(&self) -> Vec<Label> {
        let all = async {
            let (_, labels, _) = self.begin(TransactionMode::ReadOnly)?;
            Result::Ok(labels.get_all(None, None)?.await?)
        };
        let all = all.await.unwrap_or_default();
        let mut labels: Vec<Label> = all.into_iter().filter_map(to_label).collect();
        labels.sort_unstable_by(|a, b| b.changed.total_cmp(&a.changed));
        labels
    }

    /// Hands over the workbook's bytes as a file would have them, until `take` returns false.
    pub(super) async fn read(
        &self,
        id: &str,
        take: &mut dyn FnMut(Uint8Array) -> bool,
    ) -> Result<Label> {
        // One transaction throughout, so that no other tab writes in between.
        let (_, labels, chunks) = self.begin(TransactionMode::ReadOnly)?;
        let label = label_of(&labels, id).await?.ok_or(ShelfError::Conflict)?;
        let mut from = START_KEY;
        loop {
            // The trailer is in every range, so one more than a batch tells whether this is all.
            let limit = Some(READ_BATCH as u32 + 1);
            let batch = chunks.get_all(Some(range(id, from)?.into()), limit)?.await?;
            let is_last = batch.len() <= READ_BATCH;
            let mut pieces = batch.into_iter().take(READ_BATCH);
            if !pieces.all(|piece| take(piece.dyn_into().unwrap_or_default())) || is_last {
                return Ok(label);
            }
            from += READ_BATCH as f64;
        }
    }

    pub(super) async fn write(&self, update: &Update) -> Result {
        let (transaction, labels, chunks) = self.begin(TransactionMode::ReadWrite)?;
        let stored = label_of(&labels, &update.label.id).await?;
        if stored.as_ref().map_or(0, |stored| stored.stamp) != update.expected {
            return Err(ShelfError::Conflict);
        }
        // Another tab may have renamed it.
        let name = stored.map_or_else(|| update.label.name.clone(), |stored| stored.name);
        let label = Label { name, ..update.label.clone() };
        let queued = put_chunks(&chunks, update).and_then(|()| put_label(&labels, &label));
        end(transaction, queued).await
    }

    pub(super) async fn rename(&self, id: &str, name: String) -> Result {
        let (transaction, labels, _) = self.begin(TransactionMode::ReadWrite)?;
        let label = label_of(&labels, id).await?.ok_or(ShelfError::Conflict)?;
        end(transaction, put_label(&labels, &Label { name, ..label })).await
    }

    pub(super) async fn delete(&self, id: &str) -> Result {
        let (transaction, labels, chunks) = self.begin(TransactionMode::ReadWrite)?;
        chunks.delete(range(id, START_KEY)?)?;
        labels.delete(JsValue::from(id))?;
        end(transaction, Ok(())).await
    }
}

async fn open_database() -> Result<Database> {
    let mut request = Factory::new()?.open("bitlens", Some(1))?;
    request.on_upgrade_needed(|event| {
        for name in [LABELS, CHUNKS] {
            // If this fails, so does every later use, and that is where it is reported.
            _ = event
                .database()
                .and_then(|db| db.create_object_store(name, ObjectStoreParams::new()));
        }
    });
    Ok(request.await?)
}

/// Waits until the transaction is stored. If not all of it could be queued, none of it is.
async fn end(transaction: Transaction, queued: Result) -> Result {
    if let Err(error) = queued {
        _ = transaction.abort();
        return Err(error);
    }
    let raw: JsValue = transaction.into();
    let again = || Transaction::try_from(raw.clone());
    if again()?.await.is_ok_and(|result| result.is_committed()) {
        return Ok(());
    }
    let full = again()?.error().is_some_and(|error| error.name() == "QuotaExceededError");
    Err(if full { ShelfError::Full } else { ShelfError::Refused })
}

/// Not by `Deserialize`, whose error messages would add float printing to the download.
fn to_label(stored: JsValue) -> Option<Label> {
    let field = |name: &str| Reflect::get(&stored, &name.into()).unwrap_or_default();
    let number = |name| field(name).as_f64().unwrap_or(0.0);
    Some(Label {
        id: field("id").as_string()?,
        name: field("name").as_string()?,
        stamp: number("stamp") as u32,
        changed: number("changed"),
        visiting: field("visiting").is_truthy(),
        link: number("link") as u32,
    })
}

async fn label_of(labels: &ObjectStore, id: &str) -> Result<Option<Label>> {
    Ok(labels.get(JsValue::from(id))?.await?.and_then(to_label))
}

fn put_label(labels: &ObjectStore, label: &Label) -> Result {
    let value = serde_wasm_bindgen::to_value(label).or(Err(ShelfError::Refused))?;
    labels.put(&value, Some(&JsValue::from(&label.id)))?;
    Ok(())
}

fn put_chunks(chunks: &ObjectStore, update: &Update) -> Result {
    let (id, first) = (&update.label.id, update.first_chunk as f64);
    let put =
        |key: f64, bytes: &[u8]| chunks.put(&Uint8Array::from(bytes), Some(&chunk_key(id, key)));
    chunks.delete(range(id, first)?)?;
    put(START_KEY, START)?;
    for (index, chunk) in update.chunks.iter().enumerate() {
        put(first + index as f64, chunk)?;
    }
    put(TRAILER_KEY, &update.trailer)?;
    Ok(())
}

fn chunk_key(id: &str, index: f64) -> JsValue {
    Array::of2(&id.into(), &index.into()).into()
}

/// A workbook's chunks from one of them on, with the trailer.
fn range(id: &str, from: f64) -> Result<KeyRange> {
    Ok(KeyRange::bound(&chunk_key(id, from), &chunk_key(id, TRAILER_KEY), None, None)?)
}

/// Asks the browser not to clear the storage when space runs short. Firefox would put the
/// question to the user in the middle of their work, and the others decide in silence.
pub(super) fn ask_to_persist() {
    let window = gloo::utils::window();
    let navigator = window.navigator();
    if window.is_secure_context() && !navigator.user_agent().is_ok_and(|it| it.contains("Firefox"))
    {
        _ = navigator.storage().persist();
    }
}
