//! Full screen for a lecture, with a QR code for the room.

use super::widgets::{button, tag, wrap};
use super::{Page, browser};
use crate::engine::activity::{MARKDOWN, STOP, WRITING};
use crate::engine::{Value, list};
use crate::formats::link;
use crate::page::state::{Action, State};
use gloo::events::EventListener;
use gloo::utils::{document, document_element};
use wasm_bindgen::JsValue;
use yew::prelude::*;

/// The worker's call for the code. It leads to step 0, so that it holds still while people scan it.
pub fn qr_question(state: &State) -> Option<Value> {
    let mut scene = state.document().filter(|_| state.is_presenting)?.scene().rewound();
    if scene.is(&MARKDOWN) {
        // With a lesson's whole text, the code would be too fine to scan from a seat.
        [&MARKDOWN, &STOP, &WRITING].into_iter().for_each(|field| scene.activity.set(field.key, Value::Null));
    }
    if scene.is_large() {
        return None;
    }
    Some(list!["qr", browser::address_with(&link::write(&scene))])
}

pub fn corner(Page { state, sender }: &Page) -> Html {
    let code = qr_question(state).and_then(|question| state.answer(&question)).map(|code| match code.get("path").text() {
        Some(path) => html! {
            <svg class="qr" role="img" aria-label="QR code for this scene" viewBox={format!("0 0 {0} {0}", code.get("size"))}><path d={path.to_string()} /></svg>
        },
        None => tag("p", "muted", "This link is too long for a QR code."),
    });
    wrap(
        "div",
        "corner",
        vec![code.unwrap_or_default(), button("small", "Stop presenting", sender.click(Action::Present(false)))],
    )
}

#[hook]
pub fn use_full_screen(page: &Page) {
    let sender = page.sender.clone();
    use_effect_with(page.state.is_presenting, move |is_presenting| {
        let is_full = || browser::property(&document(), "fullscreenElement").is_object();
        let asked = match (*is_presenting, is_full()) {
            (true, false) => browser::invoke(&document_element(), "requestFullscreen", &JsValue::UNDEFINED),
            (false, true) => browser::invoke(&document(), "exitFullscreen", &JsValue::UNDEFINED),
            _ => None,
        };
        // Where full screen is refused, the window is filled instead.
        asked.and_then(|promise| browser::invoke(&promise, "catch", &browser::property(&js_sys::global(), "Boolean")));
        let left = EventListener::new(&document(), "fullscreenchange", move |_| {
            if !is_full() {
                sender.send(Action::Present(false));
            }
        });
        move || drop(left)
    });
}
