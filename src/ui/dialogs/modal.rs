use super::exercise::SetExercise;
use super::help::Help;
use super::lessons::{Lessons, OwnLessons};
use super::marking::MarkHandIns;
use super::share::Share;
use super::sheet::SheetDialog;
use super::test_table::Tests;
use crate::page::action::{Dialog, DialogAction};
use crate::page::state::State;
use crate::ui::browser;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::Button;
use gloo::events::EventListener;
use web_sys::HtmlDialogElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub state: Shared<State>,
    pub sender: Sender,
}

#[component]
pub fn ModalDialog(Props { state, sender }: &Props) -> Html {
    let element = use_node_ref();
    let (shown, closer) = (element.clone(), sender.only());
    use_effect_with(state.dialogs.open, move |dialog| {
        let listeners = shown.cast().map(|element| open_or_close(&element, dialog.is_some(), &closer));
        move || drop(listeners)
    });

    let state = state.clone();
    let contents = state.dialogs.open.and_then(|dialog| {
        Some(match dialog {
            Dialog::Share => ("Share", html! { <Share {state} sender={sender.clone()} /> }),
            Dialog::Help => ("Help", html! { <Help {state} /> }),
            Dialog::Lessons => ("Lessons", html! { <Lessons {state} sender={sender.clone()} /> }),
            Dialog::OwnLessons => ("Your own lessons", html! { <OwnLessons {state} sender={sender.clone()} /> }),
            Dialog::Marking => ("Mark hand-ins", html! { <MarkHandIns {state} sender={sender.clone()} /> }),
            Dialog::Sheet => ("Homework sheet", html! { <SheetDialog {state} sender={sender.clone()} /> }),
            Dialog::Exercise => (
                "Set a quick exercise",
                html! { <SetExercise document={Shared(state.session.shared_document()?)} sender={sender.clone()} /> },
            ),
            Dialog::Tests => (
                "Tests",
                html! { <Tests document={Shared(state.session.shared_document()?)} sender={sender.only()} /> },
            ),
        })
    });
    html! {
        <dialog ref={element} aria-label={contents.as_ref().map(|(title, _)| *title)}>
            if let Some((title, body)) = contents {
                <div class="dialog-body">
                    <div class="part-head">
                        <h2>{ title }</h2>
                        <Button label="Close" onclick={sender.click(DialogAction::Close)} />
                    </div>
                    { body }
                </div>
            }
        </dialog>
    }
}

fn open_or_close(element: &HtmlDialogElement, is_open: bool, sender: &Sender<DialogAction>) -> [EventListener; 2] {
    if !is_open {
        element.close();
    } else if !element.open() {
        _ = element.show_modal();
        // Share is pressed in order to have the link.
        if let Some(copy) = browser::find("[aria-label='Copy Link']") {
            copy.click();
        }
        // A sheet opens when a question has been added to it.
        browser::reveal(".question-card:last-of-type");
    }
    // Escape cancels it, and a click on the backdrop is a click on the element itself.
    ["cancel", "pointerdown"].map(|kind| {
        let sender = sender.clone();
        EventListener::new(element, kind, move |event| {
            if event.target() == event.current_target() {
                sender.send(DialogAction::Close);
            }
        })
    })
}
