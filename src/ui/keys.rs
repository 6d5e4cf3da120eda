use super::browser;
use super::sender::Sender;
use crate::page::action::{Action, Dialog, DialogAction, DisplayAction, Editing, Move, PlayerAction};
use faultline_scene::LAST_STEP;
use gloo::events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::KeyboardEvent;

pub const KEYS: [(&str, &str); 7] = [
    ("← →", "Previous and next step, as are Page Up and Page Down. In a lesson they show answers and turn pages too"),
    ("Shift + ← →", "Previous and next phase"),
    ("Home, End", "First and last step"),
    ("Space", "Play or pause"),
    ("Ctrl + Z", "Undo; with Shift, redo"),
    ("Esc", "Leave a text field, so that the keys step again"),
    ("?", "This help"),
];

/// Where keys mean something else.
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
        return match &*key {
            "z" | "Z" if !event.shift_key() => Some(Editing::Undo.into()),
            "z" | "Z" | "y" => Some(Editing::Redo.into()),
            _ => None,
        };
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
