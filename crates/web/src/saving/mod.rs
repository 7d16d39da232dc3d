//! The page's workbooks: saved as the work happens, opened from storage, files and links.

mod autosave;
mod errands;
mod opening;
mod shelf;
mod workbooks;

use std::cell::{Cell, RefCell};

use bitlens_workbook::format;

use crate::browser::download;
use crate::markup::Redraw;
use crate::store::{Action, Store};
use autosave::Current;
use errands::Errand;
pub(crate) use opening::Source;
use shelf::{Label, Shelf};
pub(crate) use workbooks::workbook_tools;

const EXTENSION: &str = ".bitlens";

/// There is one, and it lives as long as the page.
pub(crate) struct Library {
    pub(crate) store: Store,
    shelf: Shelf,
    current: RefCell<Current>,
    /// What the user has asked for, oldest first.
    errands: RefCell<Vec<Errand>>,
    /// Whether the task that saves and runs errands is under way.
    working: Cell<bool>,
    /// Whether it is reading a workbook to open, which takes seconds for a huge one.
    opening: Cell<bool>,
    /// The stored workbooks, while their list is open.
    listed: RefCell<Option<Vec<Label>>>,
    /// The header's word on saving and that list, which are all that a finished save changes.
    tools: Cell<Option<Redraw>>,
}

impl Library {
    fn report(&self, problem: String) {
        self.store.dispatch(Action::Report(Some(problem)));
    }

    /// Downloads the work on screen, whether or not it could be saved.
    pub(crate) fn download(&self) {
        let model = self.store.model();
        let name = self.current.borrow().label.name.clone() + EXTENSION;
        download(&name, format::file_parts(&model.workbook, &model.view()));
    }
}
