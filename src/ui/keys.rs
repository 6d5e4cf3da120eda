use super::browser;
use super::sender::Sender;
use crate::page::action::{Action, Dialog, DialogAction, DisplayAction, Editing, LessonAction, Move, PlayerAction};
use crate::page::session::UndoOrRedo;
use faultline_scene::LAST_STEP;
use gloo::events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::KeyboardEvent;

pub const KEYS: [(&str, &str); 7] = [
    (
        "← →",
        "Go to the previous or the next step. Page Up and Page Down do the same. In a lesson they show answers and turn pages too",
    ),
    ("Shift + ← →", "Previous and next phase"),
    ("Home, End", "First and last step"),
    ("Space", "Play or pause"),
    ("Ctrl + Z", "Undo; with Shift, redo"),
    ("Esc", "Leave a text field, so that the arrow keys change the step again"),
    ("?", "This help"),
];

/// Selects the elements in which keys type text, and so do not step.
pub const TEXT_FIELDS: &str = "input[type=text], textarea, code-editor";

pub fn listen(sender: Sender) -> EventListener {
    EventListener::new_with_options(
        &gloo::utils::window(),
        "keydown",
        EventListenerOptions::enable_prevent_default(),
        move |event| {
            // A key that is held down would go on to answer questions that have not been seen.
            let is_held = |key: &KeyboardEvent| key.repeat() && key.key() == "Enter";
            if event.dyn_ref().is_some_and(is_held) && browser::closest(event, ".quiz").is_some() {
                event.prevent_default();
            }
            if let Some(action) = event.dyn_ref().and_then(action) {
                event.prevent_default();
                sender.send(action);
            }
        },
    )
}

fn action(event: &KeyboardEvent) -> Option<Action> {
    let (key, within) = (event.key(), |selector| browser::closest(event, selector));
    if event.default_prevented()
        || event.alt_key()
        || browser::find("dialog[open]").is_some()
        || browser::find(".lab").is_none()
    {
        return None;
    }
    if event.ctrl_key() || event.meta_key() {
        let (direction, in_the_document) = match &*key {
            "z" | "Z" if !event.shift_key() => (UndoOrRedo::Undo, Editing::Undo),
            "z" | "Z" | "y" => (UndoOrRedo::Redo, Editing::Redo),
            _ => return None,
        };
        // A lesson that is being written has an undo history of its own.
        let is_in_the_lesson = within("[data-lesson]").is_some();
        return Some(if is_in_the_lesson { LessonAction::Travel(direction).into() } else { in_the_document.into() });
    }
    // A clicker's keys mean nothing in a field of one line, so they step even from there.
    let is_clicker = key.starts_with("Page") && within("textarea, code-editor").is_none();
    if let Some(field) = within(TEXT_FIELDS).filter(|_| !is_clicker) {
        if key == "Escape" {
            _ = field.unchecked_into::<web_sys::HtmlElement>().blur();
        }
        return None;
    }
    Some(Action::from(match &*key {
        "Escape" if browser::find(".present").is_some() => return Some(DisplayAction::Present(false).into()),
        "?" => return Some(DialogAction::Open(Dialog::Help).into()),
        " " => {
            return within("button, a, select, summary, input:not([type=range]), [role=button]")
                .is_none()
                .then_some(PlayerAction::TogglePlay.into());
        }
        "ArrowLeft" | "ArrowRight" | "Home" | "End" if within(".slider > input").is_some() => return None,
        "Home" | "End" if within("select").is_some() => return None,
        "ArrowLeft" if event.shift_key() => Move::PreviousPhase,
        "ArrowRight" if event.shift_key() => Move::NextPhase,
        "ArrowLeft" | "PageUp" => Move::Previous,
        "ArrowRight" | "PageDown" => Move::Next,
        "Home" => Move::To(0),
        "End" => Move::To(LAST_STEP),
        _ => return None,
    }))
}
