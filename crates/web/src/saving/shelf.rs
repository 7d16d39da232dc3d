//! Workbooks in IndexedDB: a label for each, and its chunks. Every change is one transaction.

use std::fmt;

use bitlens_workbook::format::START;
use js_sys::{Array, Promise, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    IdbDatabase, IdbKeyRange, IdbObjectStore, IdbRequest, IdbTransaction, IdbTransactionMode,
};

use crate::browser::object;

const LABELS: &str = "labels";
const CHUNKS: &str = "chunks";
/// The first bytes and the trailer lie among a workbook's chunks, where they sort first and last.
const START_KEY: f64 = -1.0;
const TRAILER_KEY: f64 = f64::INFINITY;
/// How many chunks are read at a time, about half a MiB.
const READ_BATCH: u32 = 16;

#[derive(Clone, Default)]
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

    fn read(stored: &JsValue) -> Option<Self> {
        let field = |name: &str| Reflect::get(stored, &name.into()).unwrap_or_default();
        let number = |name| field(name).as_f64().unwrap_or(0.0);
        Some(Self {
            id: field("id").as_string()?,
            name: field("name").as_string()?,
            stamp: number("stamp") as u32,
            changed: number("changed"),
            visiting: field("visiting").is_truthy(),
            link: number("link") as u32,
        })
    }

    fn stored_as(&self, name: &str) -> JsValue {
        object(&[
            ("id", self.id.as_str().into()),
            ("name", name.into()),
            ("stamp", self.stamp.into()),
            ("changed", self.changed.into()),
            ("visiting", self.visiting.into()),
            ("link", self.link.into()),
        ])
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

impl From<JsValue> for ShelfError {
    fn from(_: JsValue) -> Self {
        Self::Refused
    }
}

type Result<T = ()> = std::result::Result<T, ShelfError>;

/// Without a database, every use is refused.
pub(super) struct Shelf(Result<IdbDatabase>);

impl Shelf {
    pub(super) async fn open() -> Self {
        Self(open_database().await)
    }

    fn begin(&self, mode: IdbTransactionMode) -> Result<Transaction> {
        let database = self.0.as_ref().map_err(|error| *error)?;
        let stores = Array::of2(&LABELS.into(), &CHUNKS.into());
        let whole = database.transaction_with_str_sequence_and_mode(&stores, mode)?;
        let (labels, chunks) = (whole.object_store(LABELS)?, whole.object_store(CHUNKS)?);
        Ok(Transaction { whole, labels, chunks })
    }

    /// The most recently changed first, and none if storage is refused.
    pub(super) async fn labels(&self) -> Vec<Label> {
        let mut sorted: Vec<Label> = Vec::new();
        if let Ok(reading) = self.begin(IdbTransactionMode::Readonly)
            && let Ok(all) = answer(reading.labels.get_all()).await
        {
            for label in all.unchecked_into::<Array>().iter().filter_map(|it| Label::read(&it)) {
                sorted.insert(sorted.partition_point(|it| it.changed > label.changed), label);
            }
        }
        sorted
    }

    /// Hands over the workbook's bytes as a file would have them, until `take` returns false.
    pub(super) async fn read(
        &self,
        id: &str,
        take: &mut dyn FnMut(Uint8Array) -> bool,
    ) -> Result<Label> {
        // One transaction throughout, so that no other tab writes in between.
        let reading = self.begin(IdbTransactionMode::Readonly)?;
        let label = reading.label(id).await?.ok_or(ShelfError::Conflict)?;
        let mut from = START_KEY;
        loop {
            // The trailer is in every range, so one more than a batch tells whether this is all.
            let rest = reading.chunks.get_all_with_key_and_limit(&range(id, from), READ_BATCH + 1);
            let batch: Array = answer(rest).await?.unchecked_into();
            let mut pieces = batch.iter().take(READ_BATCH as usize);
            let wanted = pieces.all(|piece| take(piece.dyn_into().unwrap_or_default()));
            if !wanted || batch.length() <= READ_BATCH {
                return Ok(label);
            }
            from += f64::from(READ_BATCH);
        }
    }

    pub(super) async fn write(&self, update: &Update) -> Result {
        let writing = self.begin(IdbTransactionMode::Readwrite)?;
        let stored = writing.label(&update.label.id).await?;
        if stored.as_ref().map_or(0, |stored| stored.stamp) != update.expected {
            return Err(ShelfError::Conflict);
        }
        // Another tab may have renamed it.
        let name = &stored.as_ref().unwrap_or(&update.label).name;
        writing.end(writing.put(update, name)).await
    }

    pub(super) async fn rename(&self, id: &str, name: String) -> Result {
        let writing = self.begin(IdbTransactionMode::Readwrite)?;
        let label = writing.label(id).await?.ok_or(ShelfError::Conflict)?;
        writing.end(writing.put_label(&label, &name)).await
    }

    pub(super) async fn delete(&self, id: &str) -> Result {
        let writing = self.begin(IdbTransactionMode::Readwrite)?;
        writing.chunks.delete(&range(id, START_KEY))?;
        writing.labels.delete(&id.into())?;
        writing.end(Ok(())).await
    }
}

struct Transaction {
    whole: IdbTransaction,
    labels: IdbObjectStore,
    chunks: IdbObjectStore,
}

impl Transaction {
    async fn label(&self, id: &str) -> Result<Option<Label>> {
        Ok(Label::read(&answer(self.labels.get(&id.into())).await?))
    }

    fn put(&self, update: &Update, name: &str) -> Result {
        let (id, first) = (&update.label.id, update.first_chunk as f64);
        let put = |key: f64, bytes: &[u8]| {
            self.chunks.put_with_key(&Uint8Array::from(bytes), &chunk_key(id, key)).map(drop)
        };
        self.chunks.delete(&range(id, first))?;
        put(START_KEY, START)?;
        for (index, chunk) in update.chunks.iter().enumerate() {
            put(first + index as f64, chunk)?;
        }
        put(TRAILER_KEY, &update.trailer)?;
        self.put_label(&update.label, name)
    }

    fn put_label(&self, label: &Label, name: &str) -> Result {
        self.labels.put_with_key(&label.stored_as(name), &label.id.as_str().into())?;
        Ok(())
    }

    /// Waits until the transaction is stored. If not all of it could be queued, none of it is.
    async fn end(&self, queued: Result) -> Result {
        if queued.is_err() {
            _ = self.whole.abort();
            return queued;
        }
        let ended = Promise::new(&mut |resolve, reject| {
            self.whole.set_oncomplete(Some(&resolve));
            self.whole.set_onabort(Some(&reject));
        });
        if JsFuture::from(ended).await.is_ok() {
            return Ok(());
        }
        let full = self.whole.error().is_some_and(|error| error.name() == "QuotaExceededError");
        Err(if full { ShelfError::Full } else { ShelfError::Refused })
    }
}

async fn open_database() -> Result<IdbDatabase> {
    let factory = gloo::utils::window().indexed_db()?.ok_or(ShelfError::Refused)?;
    let request = factory.open_with_u32("bitlens", 1)?;
    let opening = request.clone();
    let make_stores = Closure::<dyn FnMut()>::new(move || {
        // If this fails, so does every later use, and that is where it is reported.
        let Ok(database) = opening.result() else { return };
        for name in [LABELS, CHUNKS] {
            _ = database.unchecked_ref::<IdbDatabase>().create_object_store(name);
        }
    });
    request.set_onupgradeneeded(Some(make_stores.as_ref().unchecked_ref()));
    Ok(answer(Ok(request.into())).await?.unchecked_into())
}

async fn answer(request: std::result::Result<IdbRequest, JsValue>) -> Result<JsValue> {
    let request = request?;
    let answered = Promise::new(&mut |resolve, reject| {
        request.set_onsuccess(Some(&resolve));
        request.set_onerror(Some(&reject));
    });
    JsFuture::from(answered).await?;
    Ok(request.result()?)
}

fn chunk_key(id: &str, index: f64) -> JsValue {
    Array::of2(&id.into(), &index.into()).into()
}

/// A workbook's chunks from one of them on, with the trailer.
fn range(id: &str, from: f64) -> IdbKeyRange {
    IdbKeyRange::bound(&chunk_key(id, from), &chunk_key(id, TRAILER_KEY)).unwrap_throw()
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
