//! Full screen for a lecture, with a QR code for the room.

use super::scripts;
use super::sender::Sender;
use super::widgets::Button;
use crate::page::action::{DisplayAction, Tab};
use faultline_service::classroom::qr::QrPath;
use gloo::events::EventListener;
use gloo::utils::document;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The QR code. It is None until the worker has answered, and `Some(None)` if the link is too long for one.
    pub code: Option<Option<QrPath>>,
    /// The tab that can be brought up.
    pub closed_tab: Option<Tab>,
    pub sender: Sender<DisplayAction>,
}

#[component]
pub fn PresenterCorner(Props { code, closed_tab, sender }: &Props) -> Html {
    html! {
        <div class="corner">
            if let Some(Some(QrPath { size, path })) = code {
                <svg class="qr" role="img" aria-label="QR code for this scene" viewBox={format!("0 0 {size} {size}")}>
                    <path d={path.clone()} />
                </svg>
            } else {
                <p class="qr-note muted">{ code.as_ref().map(|_| "This link is too long for a QR code.") }</p>
            }
            <div class="tools">
                if let Some(tab) = closed_tab {
                    <Button class="link" label={tab.label()} onclick={sender.click(DisplayAction::ShowTab(*tab))} />
                }
                <Button
                    class="link"
                    label="Stop"
                    name="Stop presenting"
                    onclick={sender.click(DisplayAction::Present(false))}
                />
            </div>
        </div>
    }
}

#[hook]
pub fn use_full_screen(is_presenting: bool, sender: Sender<DisplayAction>) {
    use_effect_with(is_presenting, move |is_presenting| {
        scripts::set_full_screen(*is_presenting);
        let left = EventListener::new(&document(), "fullscreenchange", move |_| {
            if document().fullscreen_element().is_none() {
                sender.send(DisplayAction::Present(false));
            }
        });
        move || drop(left)
    });
}
