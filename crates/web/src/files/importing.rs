//! Takes a file from its arrival to a step in the workbook.

use std::cell::RefMut;

use bitlens_bits::BitString;
use bitlens_script::ids::{Choice, Column, Distinct, IdReader, Ids, IdsError, MAX_FILE, Survey};
use bitlens_script::{MAX_SCRIPT, TooLong};
use bitlens_workbook::import::{Kind, key_for};
use web_sys::{File, FileList};

use super::desk::{Desk, Job, Stop, Task};
use super::pieces::{self, Pieces};
use crate::saving::Source;
use crate::store::Action;

/// A file, and what the user has said about it so far.
pub(super) struct Import {
    pub(super) file: File,
    pub(super) name: String,
    pub(super) kind: Kind,
    pub(super) key: String,
    /// The file's first lines.
    pub(super) start: String,
    survey: Result<Survey, IdsError>,
    pub(super) choice: Result<Choice, IdsError>,
    /// Ids that were read and wait for a decision, or that fit no bitmap.
    pub(super) ids: Option<Ids>,
}

impl Import {
    pub(super) fn columns(&self) -> &[Column] {
        self.survey.as_ref().map_or(&[], Survey::columns)
    }

    /// Why the file cannot be read as its kind.
    pub(super) fn obstacle(&self) -> Option<String> {
        let size = self.file.size() as u64;
        match self.kind {
            Kind::Script if size > MAX_SCRIPT as u64 => Some(TooLong(size).to_string()),
            Kind::Ids | Kind::Value if size > MAX_FILE => Some(IdsError::TooLarge.to_string()),
            Kind::Ids => self.choice.as_ref().err().map(IdsError::to_string),
            _ => None,
        }
    }

    pub(super) fn is_ready(&self) -> bool {
        let has_key = !self.key.is_empty() || !self.kind.makes_key();
        let is_usable = |ids: &Ids| ids.count > 0 && matches!(ids.distinct, Distinct::Bitmap(_));
        has_key && self.obstacle().is_none() && self.ids.as_ref().is_none_or(is_usable)
    }
}

/// Takes files that were chosen or dropped, one after another.
pub(super) fn receive(desk: &'static Desk, list: Option<FileList>) {
    let Some(list) = list.filter(|list| list.length() > 0) else { return };
    desk.edit().waiting = (0..list.length()).rev().filter_map(|index| list.get(index)).collect();
    take_next(desk);
}

fn take_next(desk: &'static Desk) {
    let Some(file) = desk.edit().waiting.pop() else { return desk.close() };
    desk.begin(Task::Choosing);
    // A key is replaced in the present, so that is what the dialog must speak of.
    desk.store().dispatch(Action::Show(None));
    let job = desk.new_job();
    job.run(Box::pin(look_at(job, file)));
}

async fn look_at(job: Job, file: File) -> Result<(), Stop> {
    let mut head = pieces::head(&file, job).await?;
    let survey = Survey::of(&head);
    let choice = survey.as_ref().map_err(IdsError::clone).and_then(|survey| survey.choose(None));
    let name = file.name();
    let (kind, key) = (Kind::guess(&name, &head), key_for(&name).into());
    let is_certain = Kind::named(&name).is_some();
    head.truncate(600);
    let start = String::from_utf8_lossy(&head).into();
    let import = Import { file, name, kind, key, start, survey, choice, ids: None };
    job.desk.begin(Task::Import(Box::new(import)));
    if is_certain {
        proceed(job.desk);
    }
    Ok(())
}

/// The file in the dialog, to be changed.
pub(super) fn on_show(desk: &Desk) -> Option<RefMut<'_, Import>> {
    let import = RefMut::filter_map(desk.edit(), |state| match &mut state.task {
        Task::Import(import) => Some(&mut **import),
        _ => None,
    });
    import.ok()
}

/// The dialog's main button.
pub(super) fn proceed(desk: &'static Desk) {
    let state = desk.state();
    let Task::Import(import) = &state.task else { return };
    if !import.is_ready() {
        return;
    }
    let (file, kind) = (import.file.clone(), import.kind);
    let accepted = import.ids.as_ref().map(|ids| ids.distinct.clone());
    let reader = match (&import.survey, &import.choice) {
        (Ok(survey), Ok(choice)) if kind == Kind::Ids => Some(IdReader::new(survey, *choice)),
        _ => None,
    };
    drop(state);
    if let Some(Distinct::Bitmap(bits)) = accepted {
        store(desk, bits);
    } else if kind == Kind::Workbook {
        desk.library.open(Source::File(file));
        take_next(desk);
    } else {
        let job = desk.new_job();
        job.run(Box::pin(read(job, file, kind, reader)));
    }
}

async fn read(job: Job, file: File, kind: Kind, mut reader: Option<IdReader>) -> Result<(), Stop> {
    let mut pieces =
        if kind == Kind::Value { Pieces::raw(&file) } else { Pieces::text(&file).await? };
    // An empty file has no piece at which to notice Cancel.
    job.report(0.0)?;
    let (mut script, mut value) = (Vec::new(), BitString::new());
    while !pieces.is_done() || reader.as_ref().is_some_and(IdReader::has_backlog) {
        let piece = pieces.next(job).await?;
        match &mut reader {
            Some(reader) => reader.feed(&piece)?,
            None if kind == Kind::Script => script.extend(piece),
            None => value.write(value.len(), &piece),
        }
    }
    let desk = job.desk;
    match reader.map(IdReader::finish).transpose()? {
        Some(Ids { distinct: Distinct::Bitmap(bits), unreadable_count: 0, .. }) => {
            store(desk, bits)
        }
        ids @ Some(_) => {
            if let Some(mut import) = on_show(desk) {
                import.ids = ids;
            }
        }
        None if kind == Kind::Script => {
            desk.store().dispatch(Action::RunFile(String::from_utf8_lossy(&script).into()));
            take_next(desk);
        }
        None => store(desk, value),
    }
    Ok(())
}

fn store(desk: &'static Desk, value: BitString) {
    let Task::Import(import) = std::mem::take(&mut desk.edit().task) else { return };
    desk.store().dispatch(Action::Import { key: import.key.into(), file_name: import.name, value });
    take_next(desk);
}
