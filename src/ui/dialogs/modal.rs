use super::fields::{DialogFields, Fields};
use super::{cases, classroom, help, share};
use crate::page::action::{Dialog, DialogAction};
use crate::ui::browser;
use crate::ui::props::Page;
use crate::ui::widgets::{button, tag, wrap};
use gloo::events::EventListener;
use web_sys::HtmlDialogElement;
use yew::prelude::*;

#[hook]
pub fn use_dialog(page: &Page) -> Html {
    let fields = use_state(DialogFields::default);
    let (element, sender) = (use_node_ref(), page.sender.clone());
    let shown = element.clone();
    use_effect_with(page.state.dialogs.open, move |dialog| {
        let listeners = shown.cast::<HtmlDialogElement>().map(|element| {
            if dialog.is_none() {
                element.close();
            } else if !element.open() {
                _ = element.show_modal();
                // Share is pressed in order to have the link.
                browser::find("[aria-label='Copy Link']").inspect(|copy| copy.click());
            }
            // Escape cancels it, and a click on the backdrop is a click on the element itself.
            ["cancel", "pointerdown"].map(|kind| {
                let sender = sender.clone();
                EventListener::new(&element, kind, move |event| {
                    if event.target() == event.current_target() {
                        sender.send(DialogAction::Close);
                    }
                })
            })
        });
        move || drop(listeners)
    });
    let (title, body) = page.state.dialogs.open.map(|dialog| contents(page, dialog, &fields)).unwrap_or_default();
    html! { <dialog ref={element} aria-label={title}>{ body }</dialog> }
}

fn contents(page: &Page, dialog: Dialog, fields: &Fields) -> (&'static str, Html) {
    let (title, body) = match dialog {
        Dialog::Share => ("Share", share::view(page, fields)),
        Dialog::Help => ("Help", help::view(page)),
        Dialog::Cases => ("Cases", cases::view(page)),
        Dialog::Lessons => ("Lessons", classroom::lessons(page)),
        Dialog::Practice => ("Practise", classroom::practice(page, fields)),
    };
    let head = wrap(
        "div",
        "panel-head",
        vec![tag("h2", "", title), button("small", "Close", page.sender.click(DialogAction::Close))],
    );
    (title, wrap("div", "dialog-body", vec![head, body]))
}
