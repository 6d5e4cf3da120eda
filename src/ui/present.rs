//! Full screen for a lecture, with a QR code for the room.

use super::props::Page;
use super::widgets::{button, tag, wrap};
use super::{browser, scripts};
use crate::classroom::qr::QrPath;
use crate::page::action::DisplayAction;
use crate::page::requests::qr_request;
use gloo::events::EventListener;
use gloo::utils::document;
use yew::prelude::*;

pub fn corner(Page { state, sender, .. }: &Page) -> Html {
    let answer = qr_request(state, &browser::site()).and_then(|request| state.jobs.answers.qr_code(&request));
    let code = answer.map(|code| match code {
        Ok(QrPath { size, path }) => html! {
            <svg class="qr" role="img" aria-label="QR code for this scene" viewBox={format!("0 0 {size} {size}")}><path d={path.clone()} /></svg>
        },
        Err(_) => tag("p", "muted", "This link is too long for a QR code."),
    });
    let stop = button("small", "Stop presenting", sender.click(DisplayAction::Present(false)));
    wrap("div", "corner", vec![code.unwrap_or_default(), stop])
}

#[hook]
pub fn use_full_screen(page: &Page) {
    let sender = page.sender.clone();
    use_effect_with(page.state.display.is_presenting, move |is_presenting| {
        scripts::set_full_screen(*is_presenting);
        let left = EventListener::new(&document(), "fullscreenchange", move |_| {
            if document().fullscreen_element().is_none() {
                sender.send(DisplayAction::Present(false));
            }
        });
        move || drop(left)
    });
}
