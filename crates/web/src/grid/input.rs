//! Listens to the browser on behalf of the driver.

use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::window;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{
    Event, EventTarget, HtmlElement, KeyboardEvent, MouseEvent, PointerEvent, ResizeObserver,
    WheelEvent,
};

use super::driver::{Damage, Driver, REDUCED_MOTION, Scene};
use super::model::{Action, Point, Pointer};

/// How far a wheel turns for one level, and a trackpad's pinch, which arrives as Ctrl and wheel.
const WHEEL_STEP: f64 = 100.0;
const PINCH_STEP: f64 = 25.0;

type Handler = fn(&Input, &Event);

struct Input {
    driver: Rc<Driver>,
    surface: HtmlElement,
    strip: HtmlElement,
}

/// Stops listening when dropped.
pub(super) struct Listeners {
    _events: Vec<EventListener>,
    _on_resize: Closure<dyn Fn()>,
    observer: ResizeObserver,
}

impl Drop for Listeners {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}

pub(super) fn listen(driver: Rc<Driver>) -> Option<Listeners> {
    let (surface, strip) = (driver.parts.surface.cast()?, driver.parts.strip.cast()?);
    let input = Rc::new(Input { driver, surface, strip });
    let (surface, strip) = (&input.surface, &input.strip);
    let scheme = window().match_media("(prefers-color-scheme: dark)").ok()??;
    let motion = window().match_media(REDUCED_MOTION).ok()??;
    let handlers: [(&EventTarget, &'static str, Handler); 16] = [
        (surface, "pointerdown", Input::press),
        (surface, "pointermove", Input::travel),
        (surface, "pointerup", Input::release),
        (surface, "lostpointercapture", Input::cancel),
        (surface, "pointerleave", Input::leave),
        (surface, "wheel", Input::wheel),
        (surface, "keydown", Input::key),
        (surface, "focus", Input::focus),
        (surface, "blur", Input::focus),
        // The stylesheet gives the surface a transition that runs whenever the colours change.
        (surface, "transitionend", Input::restyle),
        (strip, "pointerdown", Input::scrub),
        (strip, "pointermove", Input::scrub),
        (strip, "wheel", Input::wheel),
        (&scheme, "change", Input::restyle),
        (&motion, "change", Input::restyle),
        (&window(), "resize", Input::restyle),
    ];
    let events = handlers.map(|(target, name, handler)| {
        let (input, options) = (input.clone(), EventListenerOptions::enable_prevent_default());
        EventListener::new_with_options(target, name, options, move |event| handler(&input, event))
    });
    let measured = input.driver.clone();
    let on_resize = Closure::<dyn Fn()>::new(move || _ = measured.measure());
    let observer = ResizeObserver::new(on_resize.as_ref().unchecked_ref()).ok()?;
    observer.observe(surface);
    Some(Listeners { _events: events.into(), _on_resize: on_resize, observer })
}

impl Input {
    fn restyle(&self, event: &Event) {
        // The transitions of the surface's children say nothing about colours.
        if event.target() == event.current_target() {
            self.driver.change(Damage::Everything).palette = None;
        }
    }

    fn point(&self, event: &MouseEvent) -> Point {
        let frame = self.surface.get_bounding_client_rect();
        // A page may scale what it embeds, as slide decks do.
        let scale = f64::from(self.surface.client_width()) / frame.width().max(1.0);
        Point {
            x: (f64::from(event.client_x()) - frame.left()) * scale,
            y: (f64::from(event.client_y()) - frame.top()) * scale,
        }
    }

    fn pointer(&self, event: &Event) -> Pointer {
        let event: &PointerEvent = event.unchecked_ref();
        Pointer {
            id: event.pointer_id(),
            at: self.point(event),
            time: event.time_stamp(),
            touch: event.pointer_type() == "touch",
            shift: event.shift_key(),
        }
    }

    fn press(&self, event: &Event) {
        if event.unchecked_ref::<MouseEvent>().button() == 0 {
            let pointer = self.pointer(event);
            let _ = self.surface.set_pointer_capture(pointer.id);
            let Scene { gestures, view, .. } = &mut *self.driver.change(Damage::Cells);
            gestures.press(view, pointer);
        }
    }

    fn travel(&self, event: &Event) {
        let pointer = self.pointer(event);
        let mut travel = |scene: &mut Scene| {
            scene.gestures.travel(&mut scene.view, pointer);
            None
        };
        if event.unchecked_ref::<MouseEvent>().buttons() == 0 {
            travel(&mut self.driver.change(Damage::Outlines));
        } else {
            self.driver.interact(&mut travel);
        }
    }

    fn release(&self, event: &Event) {
        let pointer = self.pointer(event);
        self.driver.interact(&mut |scene| scene.gestures.release(&mut scene.view, pointer));
    }

    fn cancel(&self, event: &Event) {
        let pointer = self.pointer(event);
        let Scene { gestures, view, .. } = &mut *self.driver.change(Damage::Cells);
        gestures.cancel(view, pointer);
    }

    fn leave(&self, _: &Event) {
        self.driver.change(Damage::Outlines).view.hover = None;
    }

    fn wheel(&self, event: &Event) {
        let wheel: &WheelEvent = event.unchecked_ref();
        let modified = wheel.ctrl_key() || wheel.meta_key();
        let unit = if wheel.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { 34.0 };
        let (across, down) = (wheel.delta_x() * unit, wheel.delta_y() * unit);
        let on_strip = event.current_target().as_ref() == Some(&self.strip);
        let scrolls = wheel.shift_key() || on_strip || across.abs() > down.abs();
        if !modified && !self.driver.takes_wheel((!scrolls).then_some(down < 0.0)) {
            return;
        }
        event.prevent_default();
        if scrolls {
            return self.driver.scroll(&|view| view.glide_by(across + down));
        }
        let at = self.point(wheel);
        let levels = (-down / if modified { PINCH_STEP } else { WHEEL_STEP }).clamp(-1.0, 1.0);
        self.driver.set_zoom_centre(at);
        self.driver.interact(&mut |scene| {
            scene.gestures.zoom(&mut scene.view, at, levels);
            None
        });
    }

    fn key(&self, event: &Event) {
        let press: &KeyboardEvent = event.unchecked_ref();
        if press.ctrl_key() || press.meta_key() || press.alt_key() {
            return;
        }
        let key = press.key();
        if let Some(action) = Action::of_key(&key, press.shift_key()) {
            self.set_focused(true);
            self.driver.perform(action);
        } else if key.eq_ignore_ascii_case("g") {
            let _ = self.driver.parts.offset.cast::<HtmlElement>().map(|field| field.focus());
        } else {
            return;
        }
        event.prevent_default();
        // The key was ours, so it is no shortcut of the page around us.
        if key != "Escape" {
            event.stop_propagation();
        }
    }

    fn focus(&self, event: &Event) {
        self.set_focused(
            event.type_() == "focus" && self.surface.matches(":focus-visible") == Ok(true),
        );
    }

    fn set_focused(&self, focused: bool) {
        let scene = &mut *self.driver.change(Damage::Outlines);
        (scene.focused, scene.speaking) = (focused, focused);
        if focused {
            scene.view.place_cursor(scene.view.cursor);
        }
    }

    /// Pressing or dragging on the overview moves the window there.
    fn scrub(&self, event: &Event) {
        let event: &PointerEvent = event.unchecked_ref();
        if event.type_() == "pointerdown" {
            let _ = self.strip.set_pointer_capture(event.pointer_id());
        }
        if event.buttons() == 1 {
            let x = self.point(event).x;
            self.driver.scroll(&|view| view.centre_on(x / view.width));
        }
    }
}
