//! The bar at the top: the name, the other pages and the tools.

use bitlens_engine::Server;
use web_sys::HtmlSelectElement;
use yew::NodeRef;

use super::examples::examples_menu;
use super::share::share_button;
use crate::files::file_tools;
use crate::markup::{Node, On, button, component, div, node, typed};
use crate::saving::{Library, workbook_tools};
use crate::store::{Action, Store};

pub(super) fn header(library: &'static Library) -> Node {
    let logo = [("src", "icons/logo.svg"), ("alt", ""), ("width", "18"), ("height", "18")];
    let link = |address, text| node("a", "").attr("href", address).text(text);
    let pages = node("nav", "")
        .label("Pages")
        .child(link("./", "Playground").attr("aria-current", "page"))
        .child(link("planner.html", "Planner"))
        .child(link("lessons/index.html", "Lessons"));
    let tools = div("tools")
        // offline.js fills this when a new version is ready.
        .child(node("span", "").flag("data-update-offer", true).attr("role", "status"))
        .child(workbook_tools(library))
        .child(examples_menu(library))
        .child(server_picker(&library.store))
        .child(cluster_switch(&library.store))
        .child(file_tools(library))
        .child(share_button(library));
    let brand = node("h1", "brand").child(node("img", "").attrs(&logo)).text("Bitlens");
    node("header", "top").child(brand).child(pages).child(tools)
}

fn server_picker(store: &'static Store) -> Node {
    component(|scope| {
        let reference = NodeRef::default();
        let mut picker = node("select", "button").label("Server").reference(&reference);
        for server in Server::ALL {
            picker =
                picker.child(node("option", "").attr("value", server.id()).text(server.label()));
        }
        // Once the user has picked, the element no longer follows its options' attributes.
        let server = store.model().workbook.settings().server;
        scope.after_render(move || {
            // Setting even the same value would cost a layout.
            if let Some(picker) = reference.cast::<HtmlSelectElement>()
                && picker.value() != server.id()
            {
                picker.set_value(server.id());
            }
        });
        picker.on(On::onchange, |event| store.dispatch(setting(":server", &typed(&event))))
    })
}

fn cluster_switch(store: &Store) -> Node {
    let is_on = store.model().workbook.settings().cluster;
    let (label, other) = if is_on { ("Cluster on", "off") } else { ("Cluster off", "on") };
    let switch = button("button", label).state("aria-pressed", is_on);
    let switch = switch.attr("title", "Check keys against Cluster slots");
    store.on_click(switch, setting(":cluster", other))
}

fn setting(name: &str, value: &str) -> Action {
    Action::Issue(vec![[name.as_bytes(), value.as_bytes()][..].into()])
}
