//! The menu of worked examples. Each opens in a workbook of its own.

use web_sys::HtmlSelectElement;
use yew::TargetCast;

use crate::markup::{Node, On, node};
use crate::saving::{Library, Source};

/// The scripts in www/examples, which are fetched when picked, and their titles.
const EXAMPLES: [(&str, &str); 12] = [
    ("01-bit-order", "Bit order"),
    ("02-who-is-online", "Who is online"),
    ("03-sign-in-calendar", "Sign-in calendar"),
    ("04-cohorts", "Cohorts"),
    ("05-retention", "Retention"),
    ("06-far-offset", "The far offset"),
    ("07-packed-records", "Packed records"),
    ("08-key-per-flag", "A key for each flag"),
    ("09-feature-flags", "Feature flags"),
    ("10-hyperloglog", "When a count is enough"),
    ("11-places", "Places as bits"),
    ("12-production", "In production"),
];

pub(super) fn examples_menu(library: &'static Library) -> Node {
    let mut menu = node("select", "button examples").label("Examples");
    menu = menu.child(node("option", "").flag("selected", true).text("Examples"));
    for (_, title) in &EXAMPLES {
        menu = menu.child(node("option", "").text(title));
    }
    menu.on(On::onchange, |event| {
        let menu: HtmlSelectElement = event.target_unchecked_into();
        if let Some(&(file, name)) = EXAMPLES.get((menu.selected_index() - 1) as usize) {
            library.open(Source::Example { name, address: format!("examples/{file}.redis") });
        }
        menu.set_selected_index(0);
    })
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::EXAMPLES;

    #[test]
    fn the_menu_has_every_example_under_its_own_title() {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../www/examples");
        assert_eq!(fs::read_dir(folder).unwrap().count(), EXAMPLES.len());
        for (file, title) in EXAMPLES {
            let script = fs::read_to_string(format!("{folder}/{file}.redis")).unwrap();
            assert!(script.starts_with(&format!("# {title}:")), "{file}");
        }
    }
}
