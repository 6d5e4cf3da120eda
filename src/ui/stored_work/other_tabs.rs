use crate::ui::sender::Sender;
use gloo::events::EventListener;
use gloo::utils::window;
use wasm_bindgen::JsCast;
use web_sys::StorageEvent;
use yew::prelude::*;

/// Reads the store again whenever another tab has changed it. A tab that was frozen has missed those events, so it
/// also reads the whole store when it comes back.
#[hook]
pub fn use_other_tabs(sender: &Sender) {
    use_effect_with(sender.clone(), |sender| {
        let listeners = ["storage", "focus", "pageshow"].map(|kind| {
            let sender = sender.clone();
            EventListener::new(&window(), kind, move |event| {
                sender.read_storage(event.dyn_ref().and_then(StorageEvent::key));
            })
        });
        move || drop(listeners)
    });
}
