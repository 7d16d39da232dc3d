//! One entry of the log: a command with its reply, or a line that was skipped.

use std::rc::Rc;

use bitlens_advice::{Level, Warning, explain};
use bitlens_script::{Command, Reason, Skipped, human, print_start};
use bitlens_workbook::{Entry, Pasted, Step, Turn, Workbook};
use web_sys::Event;

use super::clipped;
use super::editing::MAX_EDITED;
use super::highlight::highlighted;
use super::log::Log;
use super::reply::reply_text;
use crate::markup::{Node, Scope, button, closest, div, fragment, node, paragraph};
use crate::panels::level_mark;
use crate::store::{Action, Model, Revision, Store};

const MAX_COMMAND: usize = 2 << 10;
const MAX_SOURCE: usize = 300;
/// How many of the commands on offer a button's tooltip lists.
const MAX_OFFERED: usize = 5;

/// All that an entry's look depends on. It is drawn again when this changes.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Line {
    index: usize,
    revision: Revision,
    selected: bool,
    in_script: bool,
    /// Whether it is the last line of a script that has finished.
    ends_script: bool,
    explain: bool,
    /// Whether routine skips and clean-ups are listed too.
    all_lines: bool,
}

impl Line {
    pub(super) fn new(model: &Model, index: usize, all_lines: bool) -> Self {
        let workbook = &model.workbook;
        let script = workbook.turn_of(index).filter(|turn| turn.is_script());
        let is_growing = workbook.is_reading() && index + 1 == workbook.entries().len();
        Self {
            index,
            revision: model.revision_of(&workbook.entries()[index]),
            selected: workbook.shown() == Some(index),
            in_script: script.is_some(),
            ends_script: !is_growing && script.is_some_and(|turn| turn.entries.end == index + 1),
            explain: model.explanations,
            all_lines,
        }
    }

    pub(super) fn view(&self, log: &Rc<Log>, scope: &Scope) -> Node {
        let (store, model) = (&log.store, log.store.model());
        let workbook = &model.workbook;
        let Some(entry) = workbook.entries().get(self.index) else { return div("") };
        let line = match (entry.step(), entry.skipped()) {
            (Some(step), _) => Some(self.ran(store, scope, entry, step)),
            (_, Some(skipped)) if is_listed(workbook, self.index, self.all_lines) => {
                Some(self.not_run(store, entry, skipped))
            }
            _ => None,
        };
        let ended = workbook.turn_of(self.index).filter(|_| self.ends_script);
        div("entry").maybe(line).maybe(ended.map(|turn| self.summary(log, turn)))
    }

    fn ran(&self, store: &Store, scope: &Scope, entry: &Entry, step: &Step) -> Node {
        let (clicked, index) = (store.clone(), self.index);
        let command = self.spelled(&store.model(), entry, step);
        let command = command.unwrap_or_else(|| shortened(&step.command));
        let mut line = self
            .numbered(div("line step"), entry)
            .attr_if(self.selected, "aria-current", "step")
            .on_click(move |event| show_step(&clicked, index, &event))
            .child(highlighted(node("pre", "command"), &command, None));
        let mut outcome = fragment();
        if let Some(ran) = entry.ran() {
            let earlier = ran.earlier.as_deref().map(|(settings, reply)| {
                let cluster = if settings.cluster { " in a cluster" } else { "" };
                let words = format!("Changed. On {}{cluster} it was ", settings.server.label());
                paragraph("changed", &words).child(code(&print_start(reply, 120, 4).0))
            });
            let is_explained = self.explain || ran.reply.is_error();
            let meaning = is_explained.then(|| explain(&step.command, &ran.reply, &ran.effects));
            outcome = outcome
                .child(reply_text(store, scope, index, &ran.reply))
                .maybe(earlier)
                .maybe(meaning.flatten().map(|meaning| paragraph("meaning", &meaning)));
        }
        line = line.child(outcome).maybe(entry.pasted().map(|pasted| self.cleaned(store, pasted)));
        line.child(flags(entry.warnings()))
    }

    /// The command as it was written, if that tells more than its printed form.
    fn spelled(&self, model: &Model, entry: &Entry, step: &Step) -> Option<String> {
        let first = model.workbook.turn_of(self.index)?.entries.start;
        let words =
            model.spellings.find(first, entry.line().unwrap_or(1) as usize, &step.command)?;
        Some(clipped(words, MAX_COMMAND))
    }

    /// Marks a script's line with its number in the script.
    fn numbered(&self, line: Node, entry: &Entry) -> Node {
        match entry.line().filter(|_| self.in_script) {
            Some(number) => line.attr("data-line", &number.to_string()),
            None => line,
        }
    }

    fn cleaned(&self, store: &Store, pasted: &Pasted) -> Node {
        let source = pasted.source.as_ref().filter(|_| self.all_lines);
        let source =
            source.map(|it| paragraph("aside", "From ").child(code(&clipped(it, MAX_SOURCE))));
        let mut told = String::new();
        for cleanup in pasted.cleanups.iter().filter(|it| self.all_lines || it.is_notable()) {
            told += &format!("{cleanup} ");
        }
        let other = offer("Use the other reading", &pasted.offer).map(|button| {
            store.on_click(button, Action::Suggest(as_lines(&pasted.offer, Command::to_string)))
        });
        let has_remark = !told.is_empty() || other.is_some();
        let remark = has_remark.then(|| paragraph("aside", told.trim_end()).maybe(other));
        fragment().maybe(source).maybe(remark)
    }

    fn not_run(&self, store: &Store, entry: &Entry, skipped: &Skipped) -> Node {
        let text = clipped(&skipped.text, MAX_SOURCE);
        if self.in_script && !self.all_lines && entry.warnings().is_empty() {
            match skipped.reason {
                Reason::Comment => return paragraph("line comment", &text),
                Reason::Prose if skipped.offer.is_empty() => {
                    let prose = paragraph("line comment prose", "Not run: ").text(&text);
                    return self.numbered(prose, entry);
                }
                _ => {}
            }
        }
        let remedy = match offer("Run anyway", &skipped.offer) {
            Some(button) => store.on_click(button, Action::Issue(skipped.offer.to_vec())),
            None => store.button("Edit", Action::Suggest(clipped(&skipped.text, MAX_EDITED))),
        };
        self.numbered(div("line skipped"), entry)
            .child(node("pre", "").text(&text))
            .child(paragraph("aside", &format!("Not run. {}", skipped.reason)).child(remedy))
            .child(flags(entry.warnings()))
    }

    fn summary(&self, log: &Rc<Log>, turn: &Turn) -> Node {
        // Comments are in the log already.
        let (cleaned, skipped) = (turn.cleaned as u64, (turn.skipped - turn.comments) as u64);
        let ran = human::counted((turn.entries.len() - turn.skipped) as u64, "command");
        let mut words = format!("Ran {ran}");
        if cleaned > 0 {
            words += &format!(", {} after a clean-up", human::count(cleaned));
        }
        if skipped > 0 {
            words += &format!(". Skipped {}", human::counted(skipped, "line"));
        }
        let details = (cleaned + skipped > 0).then(|| {
            let (label, log) =
                (if self.all_lines { "Hide details" } else { "Show details" }, log.clone());
            button("button small plain", label).on_click(move |_| log.toggle_details())
        });
        paragraph("line summary", &(words + ".")).maybe(details)
    }
}

/// Whether an entry draws anything: itself, or the summary of the script that it ends.
pub(super) fn has_row(workbook: &Workbook, index: usize, all_lines: bool) -> bool {
    is_listed(workbook, index, all_lines)
        || workbook.turn_of(index).is_some_and(|it| it.entries.end == index + 1)
}

/// Without the details, a script's fences and printed replies are left out, and a run of prose
/// shows only its first line. A comment is the author's own caption, and stays.
fn is_listed(workbook: &Workbook, index: usize, all_lines: bool) -> bool {
    let skipped_at = |index: usize| workbook.entries().get(index).and_then(Entry::skipped);
    let Some(Skipped { reason, offer, .. }) = skipped_at(index) else { return true };
    let is_quiet = match reason {
        Reason::Comment => false,
        Reason::Prose => {
            let before = index.checked_sub(1).and_then(skipped_at);
            offer.is_empty() && before.is_some_and(|it| it.reason == Reason::Prose)
        }
        _ => reason.is_routine(),
    };
    let in_script = || workbook.turn_of(index).is_some_and(Turn::is_script);
    all_lines || !is_quiet || !workbook.entries()[index].warnings().is_empty() || !in_script()
}

/// A click on a control inside a line, or a drag over its text, is no request to see that step.
fn show_step(store: &Store, index: usize, click: &Event) {
    let selection = gloo::utils::window().get_selection().ok().flatten();
    let selects = selection.is_some_and(|selection| !selection.is_collapsed());
    if !selects && closest(click, ".step :is(button, details)").is_none() {
        store.dispatch(Action::Show(Some(index)));
    }
}

/// A command as text, without quoting megabytes of it to show the start.
fn shortened(command: &Command) -> String {
    let mut room = MAX_COMMAND;
    let start = command
        .args()
        .iter()
        .map_while(|arg| {
            let kept = (room > 0).then(|| &arg[..arg.len().min(room)]);
            room = room.saturating_sub(arg.len() + 1);
            kept
        })
        .collect::<Command>();
    if start == *command { start.to_string() } else { format!("{start} …") }
}

fn code(text: &str) -> Node {
    node("code", "").text(text)
}

/// A button whose tooltip lists `commands`, if there are any.
fn offer(label: &str, commands: &[Command]) -> Option<Node> {
    let title = as_lines(&commands[..commands.len().min(MAX_OFFERED)], shortened);
    (!commands.is_empty()).then(|| button("button small", label).attr("title", &title))
}

fn as_lines(commands: &[Command], write: fn(&Command) -> String) -> String {
    let mut text = String::new();
    for command in commands {
        text += if text.is_empty() { "" } else { "\n" };
        text += &write(command);
    }
    text
}

fn flags(warnings: &[Warning]) -> Node {
    let mut flags = fragment();
    for Warning { level, code, title, message, .. } in warnings {
        let flag = match level {
            Level::Note => node("details", "flag").child(node("summary", "").text(title)),
            _ => {
                let title = node("strong", "").text(title).text(". ");
                node("p", "flag").child(level_mark(*level)).child(title)
            }
        };
        flags =
            flags.child(flag.class(level.as_str()).attr("data-code", code.as_str()).text(message));
    }
    flags
}
