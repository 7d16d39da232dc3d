//! The state of the import and export dialogs, and the one job that they may have under way.

use std::cell::{Ref, RefCell, RefMut};
use std::pin::Pin;

use wasm_bindgen_futures::spawn_local;
use web_sys::File;

use super::exporting::ExportForm;
use super::importing::Import;
use crate::markup::Redraw;
use crate::saving::Library;
use crate::store::Store;

#[derive(Default)]
pub(super) enum Task {
    #[default]
    None,
    Choosing,
    Import(Box<Import>),
    Export(ExportForm),
}

#[derive(Default)]
pub(super) struct State {
    pub(super) task: Task,
    /// Files that came with the one on show, last first.
    pub(super) waiting: Vec<File>,
    /// How far the job is, while there is one.
    pub(super) percent: Option<u32>,
    /// Why the last job failed. Empty if it did not.
    pub(super) problem: String,
    pub(super) is_dragging: bool,
    /// The number of the job that may go on. Raising it cancels the job.
    job: u32,
}

/// There is one, and it lives as long as the page.
pub(super) struct Desk {
    pub(super) library: &'static Library,
    state: RefCell<State>,
    redraw: Redraw,
}

/// Why a job ended early.
pub(super) enum Stop {
    Cancelled,
    Failed(String),
}

impl<E: std::error::Error> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Failed(error.to_string())
    }
}

#[derive(Clone, Copy)]
pub(super) struct Job {
    pub(super) desk: &'static Desk,
    number: u32,
}

impl Job {
    pub(super) fn run(self, work: Pin<Box<dyn Future<Output = Result<(), Stop>>>>) {
        spawn_local(async move {
            let result = work.await;
            if self.may_go_on() {
                self.desk.cancel();
                if let Err(Stop::Failed(problem)) = result {
                    self.desk.edit().problem = problem;
                }
            }
        });
    }

    /// Shows the share that is done. A job calls it after every wait, to learn if it may go on.
    pub(super) fn report(self, share: f64) -> Result<(), Stop> {
        if !self.may_go_on() {
            return Err(Stop::Cancelled);
        }
        let percent = Some((share * 100.0) as u32);
        if self.desk.state().percent != percent {
            self.desk.edit().percent = percent;
        }
        Ok(())
    }

    fn may_go_on(self) -> bool {
        self.desk.state().job == self.number
    }
}

impl Desk {
    pub(super) fn new(library: &'static Library, redraw: Redraw) -> &'static Self {
        Box::leak(Box::new(Self { library, state: RefCell::default(), redraw }))
    }

    pub(super) fn store(&self) -> &Store {
        &self.library.store
    }

    pub(super) fn state(&self) -> Ref<'_, State> {
        self.state.borrow()
    }

    /// The state to change. It is drawn again once the caller has returned to the browser.
    pub(super) fn edit(&self) -> RefMut<'_, State> {
        self.redraw.request();
        self.state.borrow_mut()
    }

    pub(super) fn begin(&self, task: Task) {
        self.cancel();
        self.edit().task = task;
    }

    pub(super) fn close(&self) {
        self.edit().waiting.clear();
        self.begin(Task::None);
    }

    pub(super) fn cancel(&self) {
        let mut state = self.edit();
        state.job += 1;
        state.percent = None;
        state.problem.clear();
    }

    /// A job in place of any other.
    pub(super) fn new_job(&'static self) -> Job {
        self.cancel();
        self.edit().percent = Some(0);
        Job { desk: self, number: self.state().job }
    }
}
