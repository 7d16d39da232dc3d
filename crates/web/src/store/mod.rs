//! The shared handle to a playground's state, and the loop that works in slices.

mod binding;
mod history;
mod model;
mod room;
mod spellings;
mod tasks;

use std::cell::{Cell, Ref, RefCell};
use std::rc::{Rc, Weak};

use bitlens_workbook::Workbook;
use bitlens_workbook::format::View;
use gloo::timers::callback::Timeout;

pub(crate) use model::{Action, Model, Revision};
pub(crate) use tasks::{NextTask, timer, wall_time};

/// Under half a frame, which leaves the rest for saving and drawing.
const SLICE_MS: f64 = 6.0;
/// While a long script runs, the page is redrawn this often.
const BUSY_REDRAW_MS: f64 = 100.0;
/// Taking in a text this long and showing the progress bar are work enough for one task.
const LONG_TEXT: usize = 256 << 10;
/// How often the clock is read while a key has an expiry.
const TICK_MS: u32 = 1_000;

#[derive(Clone)]
pub(crate) struct Store(Rc<Shared>);

struct Shared {
    embedded: bool,
    model: RefCell<Model>,
    listeners: RefCell<Vec<Weak<dyn Fn()>>>,
    notified_at: Cell<f64>,
    /// The next slice of work or the next tick of the clock. Dropping it cancels it.
    wake: RefCell<Option<Box<dyn std::any::Any>>>,
}

/// A listener is called for as long as this is kept.
pub(crate) type Subscription = Rc<dyn Fn()>;

impl Store {
    pub(crate) fn new(workbook: Workbook) -> Self {
        Self::create(workbook, false)
    }

    /// For a playground in someone else's page, whose focus and scrolling are not ours to take.
    pub(crate) fn embedded(workbook: Workbook) -> Self {
        Self::create(workbook, true)
    }

    fn create(workbook: Workbook, embedded: bool) -> Self {
        Self(Rc::new(Shared {
            embedded,
            model: RefCell::new(Model::new(workbook)),
            listeners: RefCell::default(),
            notified_at: Cell::new(0.0),
            wake: RefCell::default(),
        }))
    }

    pub(crate) fn is_embedded(&self) -> bool {
        self.0.embedded
    }

    /// Drop the reference before dispatching.
    pub(crate) fn model(&self) -> Ref<'_, Model> {
        self.0.model.borrow()
    }

    pub(crate) fn dispatch(&self, action: Action) {
        let deadline = timer()() + if action.text_len() > LONG_TEXT { 0.0 } else { SLICE_MS };
        {
            let mut model = self.0.model.borrow_mut();
            model.workbook.tick(wall_time());
            model.apply(action);
        }
        self.work(deadline, true);
    }

    /// Takes effect, and is heard of, with the next action.
    pub(crate) fn replace_workbook(&self, workbook: Workbook, view: View, script: String) {
        self.0.model.borrow_mut().open(workbook, view, script);
    }

    /// The first entry that was added or dropped since the last call.
    pub(crate) fn take_changes(&self) -> Option<usize> {
        self.0.model.borrow_mut().workbook.take_changes()
    }

    /// For a look at the workbook that tries commands and leaves it as it was.
    pub(crate) fn probe<T>(&self, look: impl FnOnce(&mut Workbook) -> T) -> T {
        look(&mut self.0.model.borrow_mut().workbook)
    }

    pub(crate) fn subscribe(&self, listener: impl Fn() + 'static) -> Subscription {
        let listener: Subscription = Rc::new(listener);
        self.0.listeners.borrow_mut().push(Rc::downgrade(&listener));
        listener
    }

    /// Waits until the work in hand is done, but for no longer than `millis`.
    pub(crate) async fn finish_within(&self, millis: u32) {
        let mut _alarms = None;
        let woken = js_sys::Promise::new(&mut |wake, _| {
            let (store, wake_late) = (self.clone(), wake.clone());
            let done = self.subscribe(move || {
                if store.model().workbook.is_idle() {
                    _ = wake.call0(&wake);
                }
            });
            done();
            _alarms = Some((done, Timeout::new(millis, move || _ = wake_late.call0(&wake_late))));
        });
        _ = wasm_bindgen_futures::JsFuture::from(woken).await;
    }

    /// A redraw is work enough for one task, so it takes the place of a slice.
    fn resume(&self) {
        let now = timer()();
        let redraw = now - self.0.notified_at.get() >= BUSY_REDRAW_MS;
        self.work(if redraw { now } else { now + SLICE_MS }, redraw);
    }

    fn work(&self, deadline: f64, redraw: bool) {
        let (resting, expiring) = {
            let mut model = self.0.model.borrow_mut();
            let timer = timer();
            model.workbook.tick(wall_time());
            model.workbook.advance(&mut || timer() >= deadline);
            model.refresh();
            let workbook = &model.workbook;
            let resting = workbook.is_idle() || workbook.held_back().is_some();
            (resting, workbook.engine().next_expiry().is_some())
        };
        let weak = Rc::downgrade(&self.0);
        let resume = move || _ = weak.upgrade().map(|shared| Self(shared).resume());
        let wake: Option<Box<dyn std::any::Any>> = match (resting, expiring) {
            (false, _) => Some(Box::new(NextTask::new(resume))),
            (true, true) => Some(Box::new(Timeout::new(TICK_MS, resume))),
            (true, false) => None,
        };
        self.0.wake.replace(wake);
        if redraw || resting {
            self.notify();
        }
    }

    pub(crate) fn notify(&self) {
        self.0.notified_at.set(timer()());
        self.0.listeners.borrow_mut().retain(|listener| listener.strong_count() > 0);
        // A copy, because a listener may mount a component that subscribes.
        let listeners = self.0.listeners.borrow().clone();
        listeners.iter().filter_map(Weak::upgrade).for_each(|listener| listener());
    }
}
