//! One task does all that touches storage, so that no save sees half a change of workbook.

use js_sys::Array;
use wasm_bindgen::UnwrapThrowExt;
use wasm_bindgen_futures::spawn_local;
use web_sys::Blob;

use super::shelf::{Label, ShelfError};
use super::{EXTENSION, Library, Source};
use crate::browser::{confirm, download_blob};

pub(super) enum Errand {
    Open(Source),
    Edit(Label, Edit),
    /// Only brings the open list up to date, as every errand does.
    List,
}

#[derive(Clone)]
pub(super) enum Edit {
    Rename(String),
    Download,
    Delete,
}

impl Library {
    pub(crate) fn open(&'static self, source: Source) {
        self.ask(Errand::Open(source));
    }

    pub(super) fn ask(&'static self, errand: Errand) {
        self.errands.borrow_mut().push(errand);
        self.wake();
    }

    /// Starts the task if there is anything for it to do.
    pub(super) fn wake(&'static self) {
        if !self.working.get() && self.has_work() {
            self.working.set(true);
            spawn_local(self.work());
        }
    }

    fn has_work(&self) -> bool {
        !self.errands.borrow().is_empty() || self.needs_saving()
    }

    async fn work(&self) {
        while self.has_work() {
            self.save_batch().await;
            if !self.errands.borrow().is_empty() {
                let errand = self.errands.borrow_mut().remove(0);
                self.run(errand).await;
                self.store.notify();
            }
        }
        self.working.set(false);
        if let Some(tools) = self.tools.take() {
            tools.request();
        }
    }

    async fn run(&self, errand: Errand) {
        match errand {
            Errand::Open(source) => self.switch_to(source).await,
            Errand::Edit(label, edit) => {
                if let Err(why) = self.edit(&label, edit).await {
                    self.report(format!("That failed for {}, because {why}.", label.name));
                }
            }
            Errand::List => {}
        }
        if self.listed.borrow().is_some() {
            let labels = self.shelf.labels().await;
            if let Some(listed) = &mut *self.listed.borrow_mut() {
                *listed = labels;
            }
        }
    }

    async fn edit(&self, label: &Label, edit: Edit) -> Result<(), ShelfError> {
        let is_current = self.current.borrow().label.id == label.id;
        match edit {
            Edit::Rename(name) => {
                if is_current {
                    let own = &mut self.current.borrow_mut().label;
                    own.name.clone_from(&name);
                    if !own.is_stored() {
                        return Ok(());
                    }
                }
                self.shelf.rename(&label.id, name).await?;
            }
            Edit::Download if is_current => self.download(),
            // The stored bytes go out unread, so this works for a damaged or newer workbook too.
            Edit::Download => {
                let parts = Array::new();
                self.shelf.read(&label.id, &mut |part| parts.push(&part) > 0).await?;
                let file = Blob::new_with_u8_array_sequence(&parts).unwrap_throw();
                download_blob(&(label.name.clone() + EXTENSION), &file);
            }
            Edit::Delete => {
                if confirm(&format!("Delete {}? This cannot be undone.", label.name)) {
                    self.shelf.delete(&label.id).await?;
                }
            }
        }
        Ok(())
    }
}
