//! The one modal dialog, and what it can hold.

mod cases;
mod help;
mod share;

use super::Page;
use super::widgets::{button, tag, wrap};
use crate::page::state::{Action, Dialog};
use gloo::events::EventListener;
use web_sys::HtmlDialogElement;
use yew::prelude::*;

#[component]
pub fn Dialogs(page: &Page) -> Html {
    let (element, sender) = (use_node_ref(), page.sender.clone());
    let shown = element.clone();
    use_effect_with(page.state.dialog, move |dialog| {
        let listeners = shown.cast::<HtmlDialogElement>().map(|element| {
            if dialog.is_none() {
                element.close();
            } else if !element.open() {
                _ = element.show_modal();
            }
            // Escape cancels it, and a click on the backdrop is a click on the element itself.
            ["cancel", "pointerdown"].map(|kind| {
                let sender = sender.clone();
                EventListener::new(&element, kind, move |event| {
                    if event.target() == event.current_target() {
                        sender.send(Action::Dialog(None));
                    }
                })
            })
        });
        move || drop(listeners)
    });
    let (title, body) = match page.state.dialog {
        Some(Dialog::Share) => ("Link to this step", html! { <share::Share ..page.clone() /> }),
        Some(Dialog::Help) => ("Help", help::view(page)),
        Some(Dialog::Cases) => ("Cases", cases::view(page)),
        None => ("", Html::default()),
    };
    let head = wrap(
        "div",
        "panel-head",
        vec![tag("h2", "", title), button("small", "Close", page.sender.click(Action::Dialog(None)))],
    );
    html! { <dialog ref={element} aria-label={title}>{ page.state.dialog.map(|_| wrap("div", "dialog-body", vec![head, body])) }</dialog> }
}
