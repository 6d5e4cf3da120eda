//! Files in and out. The worker does the reading and the writing, and nothing leaves the browser.

use super::browser::{self, property};
use super::keys::TEXT_FIELDS;
use super::{Page, Sender, worker};
use crate::engine::{Value, list, map};
use crate::page::document::LONGEST_TEXT;
use crate::page::state::{Action, Notice};
use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::{document_element, window};
use std::cell::{Cell, RefCell};
use wasm_bindgen::JsValue;
use yew::prelude::*;

thread_local! {
    /// The job that the user is waiting for.
    static JOB: Cell<Option<worker::Job>> = const { Cell::new(None) };
    static LAST_FILE: RefCell<JsValue> = const { RefCell::new(JsValue::UNDEFINED) };
}

/// Is given the worker's answer.
type Done = Box<dyn FnOnce(&Sender, Value)>;

/// Shows that the worker is busy until it has answered. `words` say what it is doing, and begin the message if it fails.
pub fn wait_for(sender: &Sender, words: [&'static str; 2], call: (&str, Value, Option<&JsValue>), done: Done) {
    let (sender, [doing, failure]) = (sender.clone(), words);
    sender.send(Action::Busy(Some(doing)));
    JOB.set(Some(worker::call(call.0, &call.1, call.2, move |answer| match answer {
        Ok(answer) => done(&sender, answer),
        Err(cause) => sender.send(Action::Notice(Some(Notice {
            text: format!("{failure}: {}.", cause.trim_end_matches('.')),
            offer: None,
        }))),
    })));
}

/// `source` is a text or a file.
pub fn open(page: &Page, source: JsValue, pairing: Option<&str>) {
    let options =
        map! { "pairing": pairing, "current": page.state.document().map(|document| document.scene().to_value()) };
    let done = Box::new(|sender: &Sender, reading| sender.send(Action::Imported(reading)));
    wait_for(&page.sender, ["Reading…", "This was not opened"], ("open", list![options], Some(&source)), done);
    LAST_FILE.set(source);
}

pub fn reopen(page: &Page, pairing: &str) {
    open(page, LAST_FILE.with_borrow(JsValue::clone), Some(pairing));
}

/// Downloads the text that a call of the worker gives.
pub fn save(sender: &Sender, name: String, call: &str, arguments: Value) {
    let done = Box::new(move |sender: &Sender, text: Value| {
        browser::save(&name, text.text().unwrap_or_default());
        sender.send(Action::Busy(None));
    });
    wait_for(sender, ["Writing the file…", "The file was not written"], (call, arguments, None), done);
}

/// Its change is heard by `use_files`.
pub fn chooser(label: &'static str) -> Html {
    html! { <label class="chooser">{ label }<input type="file" title="" /></label> }
}

fn first_file(holder: &JsValue) -> Option<JsValue> {
    Some(property(&property(holder, "files"), "0")).filter(JsValue::is_object)
}

fn transferred(event: &Event, holder: &str) -> Option<JsValue> {
    let transfer = property(event, holder);
    // Cells copied from a spreadsheet come as a picture too, so the text goes first.
    let text = browser::invoke(&transfer, "getData", &"text/plain".into()).filter(JsValue::is_truthy);
    if holder == "dataTransfer" { first_file(&transfer).or(text) } else { text.or_else(|| first_file(&transfer)) }
}

/// In a text area, text is just text unless it is very long.
/// A cell of the table takes one value, so more than that is a table to be read.
fn is_for_field(event: &Event, source: &JsValue) -> bool {
    let is_table =
        |text: String| text.trim().contains(['\n', '\t']) && browser::closest(event, ".rows input").is_some();
    let is_long = |text: &str| text.len() > LONGEST_TEXT && browser::closest(event, ".input").is_some();
    browser::closest(event, TEXT_FIELDS).is_some()
        && source.as_string().is_some_and(|text| !is_long(&text) && !is_table(text))
}

fn handle(page: &Page, event: &Event) {
    let source = match &*event.type_() {
        "dragover" => {
            _ = document_element().set_attribute("data-dropping", "");
            return event.prevent_default();
        }
        "change" => browser::closest(event, ".chooser input").and_then(|chooser| {
            let file = first_file(&chooser);
            // Otherwise choosing the same file again would not be a change.
            browser::set_property(&chooser, "value", &"".into());
            file
        }),
        "paste" => transferred(event, "clipboardData"),
        "drop" => transferred(event, "dataTransfer"),
        _ => None,
    };
    _ = document_element().remove_attribute("data-dropping");
    if let Some(source) = source.filter(|source| !is_for_field(event, source)) {
        event.prevent_default();
        open(page, source, None);
    }
}

#[hook]
pub fn use_files(page: &Page) {
    let latest = use_mut_ref(|| page.clone());
    latest.replace(page.clone());
    use_effect_with((), move |()| {
        let listeners = ["dragover", "dragleave", "drop", "paste", "change"].map(|kind| {
            let latest = latest.clone();
            EventListener::new_with_options(
                &window(),
                kind,
                EventListenerOptions::enable_prevent_default(),
                move |event| {
                    let page = latest.borrow().clone();
                    handle(&page, event);
                },
            )
        });
        move || drop(listeners)
    });
    use_effect_with(page.state.busy.is_none(), |is_idle| {
        if *is_idle {
            JOB.take();
        }
    });
}
