//! The one modal dialog, and what it can hold.

mod cases;
mod classroom;
mod help;
mod marking;
mod share;

use super::widgets::{button, tag, wrap};
use super::{Page, browser};
use crate::engine::Value;
use crate::page::state::{Action, Dialog};
use gloo::events::EventListener;
use web_sys::HtmlDialogElement;
use yew::prelude::*;

/// What has been typed into the dialogs' fields, by key. It is no part of any scene.
type Form = UseStateHandle<Value>;

fn field_value(form: &Form, key: &str, otherwise: &str) -> String {
    form.get(key).text().unwrap_or(otherwise).into()
}

fn set_field(form: &Form, key: &'static str) -> Callback<InputEvent> {
    let form = form.clone();
    Callback::from(move |event: InputEvent| {
        let mut fields = (*form).clone();
        fields.set(key, browser::value_of(&event).into());
        form.set(fields);
    })
}

#[hook]
pub fn use_dialog(page: &Page) -> Html {
    let form: Form = use_state(Value::default);
    let (element, sender) = (use_node_ref(), page.sender.clone());
    let shown = element.clone();
    use_effect_with(page.state.dialog, move |dialog| {
        let listeners = shown.cast::<HtmlDialogElement>().map(|element| {
            if dialog.is_none() {
                element.close();
            } else if !element.open() {
                _ = element.show_modal();
                // Share is pressed in order to have the link.
                browser::find("[aria-label='Copy Link']")
                    .and_then(|copy| browser::invoke(&copy, "click", &false.into()));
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
    let (title, body) = page.state.dialog.map(|dialog| contents(page, dialog, &form)).unwrap_or_default();
    html! { <dialog ref={element} aria-label={title}>{ body }</dialog> }
}

fn contents(page: &Page, dialog: Dialog, form: &Form) -> (&'static str, Html) {
    let (title, body) = match dialog {
        Dialog::Share => ("Share", share::view(page, form)),
        Dialog::Help => ("Help", help::view(page)),
        Dialog::Cases => ("Cases", cases::view(page)),
        Dialog::Lessons => ("Lessons", classroom::lessons(page)),
        Dialog::Practice => ("Practise", classroom::practice(page, form)),
    };
    let head = wrap(
        "div",
        "panel-head",
        vec![tag("h2", "", title), button("small", "Close", page.sender.click(Action::Dialog(None)))],
    );
    (title, wrap("div", "dialog-body", vec![head, body]))
}
