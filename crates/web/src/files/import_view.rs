//! What the import dialog shows.

use bitlens_engine::KeyId;
use bitlens_script::ids::{Choice, Column, Distinct, Ids};
use bitlens_script::{human, quote};
use bitlens_workbook::import::{self, Kind};
use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use super::desk::Desk;
use super::importing::{Import, edit, proceed, receive, revise};
use super::{footer, paragraph, shell_line};
use crate::panels::comparison;

pub(super) fn chooser(desk: &Desk) -> Html {
    let onchange = desk.on(|desk, event: Event| {
        receive(desk, event.target_unchecked_into::<HtmlInputElement>().files());
    });
    html! {
        <div class="file-form">
            <label class="file-chooser">
                {"Choose a file, or drop one anywhere on the page. It stays on this device."}
                <input type="file" multiple=true {onchange} />
            </label>
            <p role="alert" class="file-problem">{desk.state().problem.clone().unwrap_or_default()}</p>
            <ul>
                for (name, about) in [
                    ("Ids", " in a list, CSV, TSV or JSON become a bitmap, and show what they cost stored otherwise."),
                    ("A script", " or a tutorial runs in the console."),
                    ("A workbook", " that Bitlens saved opens again."),
                    ("A real key's bytes", " become a key here. This line saves them exactly:"),
                ] {
                    <li><b>{name}</b>{about}</li>
                }
            </ul>
            {shell_line(import::saving_line("mykey"))}
        </div>
    }
}

pub(super) fn form(desk: &Desk, file: &Import) -> Html {
    let pick_kind = desk.on(|desk, event: Event| {
        revise(desk, &|file| file.kind = Kind::ALL[picked(&event)]);
    });
    let kinds = Kind::ALL.map(|kind| kind.label().into()).into();
    let kind = Kind::ALL.iter().position(|kind| *kind == file.kind);
    let about = match file.kind {
        Kind::Ids => column_picker(desk, file),
        Kind::Script => html! { <pre class="file-start">{&file.start}</pre> },
        Kind::Value => html! {
            <>
                {paragraph("quiet", format!(
                    "All {} bytes become the value. This line saves a real key's bytes exactly:",
                    human::count(file.file.size() as u64),
                ))}
                {shell_line(import::saving_line(&file.key))}
            </>
        },
        Kind::Workbook => Html::default(),
    };
    let label = match (file.kind, &file.ids) {
        (Kind::Script, _) => "Run".into(),
        (Kind::Workbook, _) => "Open".into(),
        (_, Some(ids)) if file.is_ready() => {
            format!("Import the other {}", human::count(ids.count))
        }
        _ => "Import".into(),
    };
    let fits = !matches!(file.ids, Some(Ids { distinct: Distinct::Unfit { .. }, .. }));
    html! {
        <form class="file-form" onsubmit={desk.submit(proceed)}>
            {picker("Read it as", kinds, kind, pick_kind)}
            {about}
            if file.kind.makes_key() {
                {key_field(desk, file, fits)}
            }
            <div role="status" class="file-form">
                {file.obstacle().map(|obstacle| paragraph("file-problem", obstacle))}
                {file.ids.as_ref().map(|ids| findings(desk, ids, &file.key))}
            </div>
            if fits {
                {footer(desk, label, file.is_ready())}
            }
        </form>
    }
}

/// A labelled list. Its first option stands for no choice, and cannot be picked.
fn picker(
    label: &str,
    options: Vec<String>,
    chosen: Option<usize>,
    onchange: Callback<Event>,
) -> Html {
    html! {
        <label class="file-row">
            <span>{label}</span>
            <select class="field" aria-label={label.to_owned()} {onchange}>
                <option disabled=true hidden=true selected={chosen.is_none()}>{"Choose…"}</option>
                for (index, option) in options.into_iter().enumerate() {
                    <option selected={chosen == Some(index)}>{option}</option>
                }
            </select>
        </label>
    }
}

fn picked(event: &Event) -> usize {
    event.target_unchecked_into::<HtmlSelectElement>().selected_index().max(1) as usize - 1
}

fn column_picker(desk: &Desk, file: &Import) -> Html {
    let columns = file.survey.as_ref().map_or(&[][..], |survey| survey.columns());
    if columns.is_empty() {
        return Html::default();
    }
    let option = |(index, column): (usize, &Column)| {
        let name = column.name.clone().unwrap_or_else(|| format!("Column {}", index + 1));
        format!("{name} ({})", column.examples.join(", "))
    };
    let mut options: Vec<_> = columns.iter().enumerate().map(option).collect();
    options.extend((columns.len() > 1).then(|| "All columns".into()));
    let chosen = file.choice.as_ref().ok().map(|choice| match choice {
        Choice::Column(index) => *index,
        Choice::All => columns.len(),
    });
    let onchange = desk.on(|desk, event: Event| {
        revise(desk, &|file| {
            let columns = file.survey.as_ref().map_or(0, |survey| survey.columns().len());
            let index = picked(&event);
            file.choice = Ok(if index < columns { Choice::Column(index) } else { Choice::All });
        });
    });
    picker("Column", options, chosen, onchange)
}

fn key_field(desk: &Desk, file: &Import, fits: bool) -> Html {
    let oninput = desk.on(|desk, event: InputEvent| {
        let input = event.target_unchecked_into::<HtmlInputElement>();
        edit(desk, &mut |file| file.key = input.value());
    });
    let workbook = &desk.store().model().workbook;
    let id = KeyId::new(workbook.engine().selected_db(), &file.key);
    let is_taken = fits && workbook.engine().key(&id, workbook.now()).is_some();
    html! {
        <>
            <label class="file-row">
                <span>{"Key"}</span>
                <input class="field mono" required=true spellcheck="false" autocapitalize="off" value={file.key.clone()} {oninput} />
            </label>
            <p role="status" class="file-caution">
                if is_taken {
                    {format!("This replaces the key {}. Undo brings it back.", quote(&id.name))}
                }
            </p>
        </>
    }
}

/// What kept the ids from going straight in.
fn findings(desk: &Desk, ids: &Ids, key: &str) -> Html {
    let server = desk.store().model().workbook.settings().server;
    html! {
        <>
            {paragraph("", import::summary(ids))}
            if let Some(summary) = import::unreadable_summary(ids) {
                {paragraph("file-problem", summary + ".")}
                <ul class="file-rows" tabindex="0" aria-label="Rows that could not be read">
                    for row in &ids.unreadable {
                        <li>{row.to_string()}</li>
                    }
                </ul>
            }
            if let Some(advice) = import::remapping_advice(ids) {
                {paragraph("file-caution", "These ids do not fit a bitmap, so nothing was imported.")}
                {paragraph("", advice)}
                {Html::from(comparison(ids.count, &import::costs(ids, key.as_bytes(), server)))}
            }
        </>
    }
}
