use crate::page::action::DisplayAction;
use crate::picture::{Vec2, Viewport};
use crate::ui::browser;
use crate::ui::sender::Sender;
use gloo::timers::callback::Timeout;
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Element, ResizeObserver};
use yew::NodeRef;

/// A larger panel magnifies the picture rather than spreading it out, so that it can be read from afar.
const UNMAGNIFIED: Vec2 = (760.0, 500.0);

const UNMAGNIFIED_FOR_A_ROOM: Vec2 = (540.0, 400.0);

/// Where the page scrolls, the panel has no height of its own. This matches `styles/layout.css`.
const SCROLLING_PAGE: &str = "(max-width: 1099px), (max-height: 559px)";

const HEIGHT_WHEN_SCROLLING: f64 = 390.0;

/// Reports the size to draw for, now and whenever it changes.
pub fn observe(area: &NodeRef, sender: Sender) -> impl FnOnce() + use<> {
    let area: Option<Element> = area.cast();
    let measured = area.clone();
    let last = Cell::new(None);
    let measure = move || {
        let Some(bounds) = measured.as_ref().map(Element::get_bounding_client_rect) else { return };
        let (width, height) = (bounds.width().max(240.0), bounds.height().max(300.0));
        let plain = if browser::find(".present").is_some() { UNMAGNIFIED_FOR_A_ROOM } else { UNMAGNIFIED };
        let zoom = (width / plain.0).min(height / plain.1).max(1.0);
        let scrolls = browser::matches(SCROLLING_PAGE) && browser::find(".lab.fixed").is_none();
        let (width, height) = if scrolls { (width, HEIGHT_WHEN_SCROLLING) } else { (width / zoom, height / zoom) };
        let room = Viewport { scrolls, ..Viewport::sized(width.floor(), height.floor()) };
        if last.replace(Some(room)) != Some(room) {
            sender.send(DisplayAction::Resize(room));
        }
    };
    measure();
    // Drawing anew from within the observer would resize what it observes, which browsers report as an error.
    let (measure, soon) = (Rc::new(measure), Cell::new(None));
    let callback = Closure::<dyn Fn()>::new(move || {
        let measure = measure.clone();
        soon.set(Some(Timeout::new(0, move || measure())));
    });
    let observer = ResizeObserver::new(callback.as_ref().unchecked_ref()).ok();
    observer.iter().zip(&area).for_each(|(observer, area)| observer.observe(area));
    move || {
        observer.inspect(|observer| observer.disconnect());
        drop(callback);
    }
}
