//! Brings a workbook on screen: at the start, from the list, from a file or from a link.

use std::cell::{Cell, RefCell};

use bitlens_bits::fill::seed_from;
use bitlens_engine::Settings;
use bitlens_workbook::Workbook;
use bitlens_workbook::format::{Decoder, FormatError, Opened, View, Writer};
use gloo::events::{EventListener, EventListenerOptions};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortSignal, Blob, File, RequestInit, Response};

use super::autosave::{Current, remember_in_history};
use super::shelf::{Label, Shelf};
use super::{EXTENSION, Library};
use crate::browser::{confirm, read_piece};
use crate::links::{self, Linked};
use crate::store::{Action, Store, wall_time};

/// What a first visit opens on.
const WELCOME: &str = include_str!("welcome.redis");
const LINKED_NAME: &str = "From a link";
/// As much of a file as is decoded in a few milliseconds.
const FILE_PIECE: f64 = (128 << 10) as f64;
/// Nothing is saved while an example is fetched, so a connection that stalls is given up.
const FETCH_MS: u32 = 10_000;

pub(crate) enum Source {
    Empty,
    /// One of the site's worked examples.
    Example {
        name: &'static str,
        address: String,
    },
    Stored {
        id: String,
    },
    File(File),
    /// What the address asks for: a link, or else the workbook that this tab had open.
    Address {
        fragment: String,
        id: Option<String>,
    },
}

impl Source {
    fn addressed() -> Self {
        Self::Address {
            fragment: gloo::utils::window().location().hash().unwrap_or_default(),
            id: gloo::utils::history().state().ok().and_then(|state| state.as_string()),
        }
    }
}

/// A workbook that has been read, and is ready to take the screen.
struct Arrival {
    label: Label,
    contents: Contents,
}

enum Contents {
    Script(String),
    Copy(Box<Opened>),
    Stored(Box<Opened>),
}

impl Arrival {
    fn script(name: &str, script: &str) -> Self {
        Self { label: Label::new(name.into()), contents: Contents::Script(script.into()) }
    }
}

impl Library {
    /// Opens what the address asks for, or else the last workbook. After a crash it opens
    /// neither, since running them again could crash again, and shows the list.
    pub(crate) async fn start(after_crash: bool) -> &'static Self {
        let library: &Self = Box::leak(Box::new(Self {
            store: Store::new(Workbook::new(Settings::default(), wall_time())),
            shelf: Shelf::open().await,
            current: RefCell::default(),
            errands: RefCell::default(),
            working: Cell::new(false),
            opening: Cell::new(false),
            listed: RefCell::default(),
            tools: Cell::default(),
        }));
        let asked = if after_crash { Source::Empty } else { Source::addressed() };
        let mut problem = None;
        let mut arrival = library.read(asked, &mut problem).await;
        if arrival.is_none()
            // A link that was only looked at is not run again unasked.
            && let Some(own) = library.shelf.labels().await.into_iter().find(|it| !it.visiting)
        {
            arrival = library.read(Source::Stored { id: own.id }, &mut problem).await;
        }
        library.install(arrival.unwrap_or_else(|| Arrival::script("My workbook", WELCOME)));
        library.store.dispatch(Action::Report(problem));
        library.listen();
        if after_crash {
            library.open_list();
        }
        library
    }

    fn listen(&'static self) {
        std::mem::forget(self.store.subscribe(|| self.save_soon()));
        self.save_soon();

        let (window, options) =
            (gloo::utils::window(), EventListenerOptions::enable_prevent_default());
        EventListener::new_with_options(&window, "popstate", options, |_| {
            self.open(Source::addressed());
        })
        .forget();
        EventListener::new_with_options(&window, "beforeunload", options, |event| {
            if self.has_unsaved_work() {
                event.prevent_default();
            }
        })
        .forget();
    }

    /// Saves the work on screen first, or failing that asks whether it may be lost.
    pub(super) async fn switch_to(&self, source: Source) {
        self.save_all().await;
        let mut problem = None;
        self.opening.set(true);
        self.store.notify();
        let arrival = self.read(source, &mut problem).await;
        self.opening.set(false);
        if let Some(arrival) = arrival {
            self.save_all().await;
            let question = "The work on screen is not saved, and will be lost. Go on?";
            if !self.has_unsaved_work() || confirm(question) {
                self.install(arrival);
            }
        } else if let Some(problem) = problem {
            self.report(problem);
        }
    }

    async fn save_all(&self) {
        while self.needs_saving() {
            self.save_batch().await;
        }
    }

    /// `None` if there is nothing to open, or there is a `problem`. The first problem stands.
    async fn read(&self, source: Source, problem: &mut Option<String>) -> Option<Arrival> {
        let result = match source {
            Source::Empty => Ok(Arrival::script("Untitled", "")),
            Source::Example { name, address } => match fetch_text(&address).await {
                Some(script) => Ok(Arrival::script(name, &script)),
                None => Err("That example could not be loaded. Check the connection.".into()),
            },
            Source::Stored { id } => self.read_stored(&id).await,
            Source::File(file) => {
                let name = file.name();
                let label = Label::new(name.strip_suffix(EXTENSION).unwrap_or(&name).into());
                let contents = read_file(&file).await.map_err(|why| why.about(&name));
                contents.map(|contents| Arrival { label, contents })
            }
            Source::Address { fragment, id } => match links::read(&fragment).await {
                Some(linked) => {
                    self.read_link(&fragment, linked).await.map_err(|why| why.about("This link"))
                }
                None => {
                    let id = id.filter(|id| *id != self.current.borrow().label.id)?;
                    self.read_stored(&id).await
                }
            },
        };
        result.map_err(|why| problem.get_or_insert(why)).ok()
    }

    /// A link that was opened before, and left as it was, takes the same place again.
    async fn read_link(
        &self,
        fragment: &str,
        linked: Result<Linked, FormatError>,
    ) -> Result<Arrival, FormatError> {
        let contents = match linked? {
            Linked::Script(text) => Contents::Script(text),
            Linked::File(bytes) => {
                let parts = Array::of1(&Uint8Array::from(&bytes[..]));
                read_file(&Blob::new_with_u8_array_sequence(&parts).unwrap_throw()).await?
            }
        };
        let link = seed_from(fragment.as_bytes()) as u32 | 1;
        let is_same = |it: &Label| it.visiting && it.link == link && it.name == LINKED_NAME;
        let earlier = self.shelf.labels().await.into_iter().find(is_same);
        let label = earlier.unwrap_or_else(|| Label::new(LINKED_NAME.into()));
        Ok(Arrival { label: Label { visiting: true, link, ..label }, contents })
    }

    async fn read_stored(&self, id: &str) -> Result<Arrival, String> {
        let (mut decoder, mut decoded) = (Decoder::default(), Ok(()));
        let mut take = |piece: Uint8Array| {
            decoded = decoder.feed(&piece.to_vec());
            decoded.is_ok()
        };
        let Ok(label) = self.shelf.read(id, &mut take).await else {
            return Err("That workbook is no longer in this browser's storage.".into());
        };
        match decoded.and_then(|()| decoder.finish(wall_time())) {
            Ok(opened) => Ok(Arrival { label, contents: Contents::Stored(opened) }),
            Err(why) => Err(why.about(&label.name) + " It is left as it was, under Workbooks."),
        }
    }

    fn install(&self, Arrival { label, contents }: Arrival) {
        let store = &self.store;
        let mut stored_by: Option<Writer> = None;
        let is_stored = matches!(contents, Contents::Stored(_));
        match contents {
            Contents::Script(script) => {
                let workbook = Workbook::new(Settings::default(), wall_time());
                store.replace_workbook(workbook, View::default(), script);
            }
            Contents::Copy(opened) | Contents::Stored(opened) => {
                store.replace_workbook(opened.workbook, opened.view, String::new());
                stored_by = is_stored.then_some(opened.writer);
            }
        }
        self.current.replace(match stored_by {
            Some(writer) => {
                remember_in_history(&label.id);
                Current::stored(label, writer, &store.model())
            }
            None => Current::unsaved(label),
        });
        store.dispatch(Action::Report(None));
    }
}

async fn read_file(file: &Blob) -> Result<Contents, FormatError> {
    let mut decoder = Decoder::default();
    let mut at = 0.0;
    while at < file.size() {
        decoder.feed(&read_piece(file, at, FILE_PIECE).await.or(Err(FormatError::CutOff))?)?;
        at += FILE_PIECE;
    }
    decoder.finish(wall_time()).map(Contents::Copy)
}

async fn fetch_text(address: &str) -> Option<String> {
    let options = RequestInit::new();
    options.set_signal(Some(&AbortSignal::timeout_with_u32(FETCH_MS)));
    let request = gloo::utils::window().fetch_with_str_and_init(address, &options);
    let response = JsFuture::from(request).await.ok()?;
    let response = Some(response.unchecked_into::<Response>()).filter(Response::ok)?;
    JsFuture::from(response.text().ok()?).await.ok()?.as_string()
}
