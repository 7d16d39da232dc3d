//! Everything under the log: warnings about the draft, the input, its hint, and undo.

use bitlens_advice::Level;
use bitlens_script::editing::hint;

use super::editing::MAX_EDITED;
use super::editor::Editor;
use super::offers::line_around;
use super::status::status;
use crate::markup::{Node, Scope, button, cached, div, node};
use crate::panels::{Cause, WarningCard};
use crate::store::{Action, Store};

pub(crate) fn prompt(store: &Store) -> Node {
    store.component(draw)
}

fn draw(store: &Store, scope: &Scope) -> Node {
    let editor = scope.state(|| Editor::new(store.clone(), scope.redraw()));
    let drawn = editor.clone();
    scope.after_render(move || drawn.take_suggestion());

    let model = store.model();
    let warnings = model.preview.as_ref().map_or(&[][..], |preview| &preview.warnings);
    let gravest = warnings.iter().filter(|it| it.level > Level::Note).max_by_key(|it| it.level);
    let card = gravest.cloned().map(|warning| {
        let (store, inputs) = (store.clone(), (model.revision(), model.draft.clone()));
        cached(0, inputs, move |_| {
            WarningCard::of(&store.model(), warning.clone(), Cause::Draft, &[]).view(&store)
        })
    });
    let hint = syntax_hint(&model.draft, editor.caret.get()).unwrap_or_else(|| {
        let tick = node("input", "").attr("type", "checkbox").checked(model.explanations);
        let tick = store.on_click(tick, Action::ToggleExplanations);
        node("label", "quiet").child(tick).text("Explain replies")
    });
    let travel = |label, possible: bool, action| {
        store.on_click(button("button small plain", label).flag("disabled", !possible), action)
    };
    let under = div("under")
        .child(hint)
        .child(travel("Undo", model.workbook.can_undo(), Action::Undo))
        .child(travel("Redo", model.workbook.can_redo(), Action::Redo));
    div("prompt")
        .keeps_focus(".prompt textarea")
        .child(status(store))
        .child(div("").attr("role", "status").maybe(card))
        .maybe(editor.paste_banner())
        .child(editor.view(&model.draft, gravest.and_then(|warning| warning.argument)))
        .child(under)
}

fn syntax_hint(draft: &str, caret: usize) -> Option<Node> {
    if draft.len() > MAX_EDITED {
        return None;
    }
    let caret = draft.floor_char_boundary(caret);
    let line = line_around(draft, caret);
    let hint = hint(&draft[line.clone()], caret - line.start)?;
    let mut words = node("p", "hint mono").attr("title", hint.summary);
    for (text, current) in &hint.parts {
        words =
            if *current { words.child(node("strong", "").text(text)) } else { words.text(text) };
    }
    Some(words)
}
