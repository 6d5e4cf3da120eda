use crate::page::action::DisplayAction;
use crate::ui::browser;
use crate::ui::sender::Sender;
use faultline_core::picture::Vec2;
use gloo::timers::callback::Timeout;
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Element, ResizeObserver};
use yew::NodeRef;

/// The media query for a small window. It must match the one in `styles/phone.css`.
const COMPACT: &str = "(max-width: 899px), (max-height: 499px)";

/// Reports the size of an element and whether the window is small, now and whenever that changes.
pub fn observe(
    area: &NodeRef,
    sender: Sender<DisplayAction>,
    report: fn(Vec2, bool) -> DisplayAction,
) -> impl FnOnce() + use<> {
    let area: Option<Element> = area.cast();
    let measured = area.clone();
    let last = Cell::new(None);
    let measure = move || {
        let Some(bounds) = measured.as_ref().map(Element::get_bounding_client_rect) else { return };
        let (room, is_compact) = ((bounds.width(), bounds.height()), browser::matches(COMPACT));
        if last.replace(Some((room, is_compact))) != Some((room, is_compact)) {
            sender.send(report(room, is_compact));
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
    if let (Some(observer), Some(area)) = (&observer, &area) {
        observer.observe(area);
    }
    move || {
        if let Some(observer) = observer {
            observer.disconnect();
        }
        drop(callback);
    }
}
