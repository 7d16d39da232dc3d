//! The log: every entry of the workbook, of which a window is drawn.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlElement, KeyboardEvent};
use yew::NodeRef;

use super::help::help;
use super::line::{Line, has_row};
use super::scroll::Scroller;
use crate::markup::{Node, On, Redraw, Scope, cached, div, paragraph};
use crate::store::{Action, Model, Store};

/// A screen reader is read the lines of a turn up to this length, and the summary of a longer one.
const MAX_ANNOUNCED: usize = 20;
const INVITATION: &str = "Type a command, or paste a whole tutorial. HELP lists the commands.";

pub(super) struct Log {
    pub(super) store: Store,
    redraw: Redraw,
    /// The element that scrolls, and the one in it that holds the rows.
    view: NodeRef,
    block: NodeRef,
    scroller: RefCell<Scroller>,
    /// Whether routine skips and clean-ups are listed too.
    all_lines: Cell<bool>,
    /// The entry and the help that were last brought into sight.
    revealed: RefCell<(Option<usize>, Option<String>)>,
}

pub(crate) fn log(store: &Store) -> Node {
    store.component(draw)
}

fn draw(store: &Store, scope: &Scope) -> Node {
    let log = scope.state(|| Log {
        store: store.clone(),
        redraw: scope.redraw(),
        view: NodeRef::default(),
        block: NodeRef::default(),
        scroller: RefCell::default(),
        all_lines: Cell::default(),
        revealed: RefCell::default(),
    });
    let (drawn, scrolled, pressed) = (log.clone(), log.clone(), log.clone());
    scope.after_render(move || _ = drawn.rendered());
    log.view(&store.model())
        .on(On::onscroll, move |_| _ = scrolled.scrolled())
        .on(On::onkeydown, move |event| pressed.press(&event))
}

impl Log {
    pub(super) fn toggle_details(&self) {
        self.all_lines.set(!self.all_lines.get());
        self.redraw.request();
    }

    fn view(self: &Rc<Self>, model: &Model) -> Node {
        let (workbook, mut scroller) = (&model.workbook, self.scroller.borrow_mut());
        scroller.set_rows(model.log_start()..workbook.entries().len(), workbook.is_reading());
        let wanted = (workbook.shown(), model.help.clone());
        if self.revealed.replace(wanted) != *self.revealed.borrow() {
            match workbook.shown() {
                Some(entry) => scroller.reveal(entry),
                None => scroller.follow(),
            }
        }
        let all_lines = self.all_lines.get();
        let rows = scroller.lay_out(&|index| has_row(workbook, index, all_lines));
        let mut block = div("").reference(&self.block);
        for &index in rows {
            let (line, log) = (Line::new(model, index, all_lines), self.clone());
            block = block.child(cached(index as u64, line, move |scope| line.view(&log, scope)));
        }
        let last = match &model.help {
            Some(topic) => Some(help(&self.store, topic)),
            None => rows.is_empty().then(|| paragraph("line quiet", INVITATION)),
        };
        let (above, below) = scroller.spacers();
        let spacer = |height: u32| div("").style(&format!("height:{height}px"));
        let short = workbook.turns().last().is_none_or(|turn| turn.entries.len() <= MAX_ANNOUNCED);
        div("log")
            .reference(&self.view)
            .role("log", "Console")
            .attr("aria-live", if scroller.is_following() && short { "polite" } else { "off" })
            .attr("tabindex", "0")
            .state("aria-busy", !workbook.is_idle())
            .keeps_focus(".log")
            .child(spacer(above))
            .child(block)
            .child(spacer(below))
            .maybe(last)
    }

    fn elements(&self) -> Option<(HtmlElement, HtmlElement)> {
        Some((self.view.cast()?, self.block.cast()?))
    }

    fn rendered(&self) -> Option<()> {
        let (view, block) = self.elements()?;
        self.scroller.borrow_mut().rendered(&view, &block).then(|| self.redraw.request())
    }

    fn scrolled(&self) -> Option<()> {
        let (view, block) = self.elements()?;
        let has_row = |index| has_row(&self.store.model().workbook, index, self.all_lines.get());
        self.scroller.borrow_mut().scrolled(&view, &block, &has_row).then(|| self.redraw.request())
    }

    fn press(&self, event: &Event) {
        let action = match event.unchecked_ref::<KeyboardEvent>().key().as_str() {
            "ArrowUp" => Action::Step { forward: false },
            "ArrowDown" => Action::Step { forward: true },
            "Escape" => Action::Show(None),
            _ => return,
        };
        event.prevent_default();
        self.store.dispatch(action);
    }
}
