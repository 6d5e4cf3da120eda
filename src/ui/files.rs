//! Files that are chosen, dropped or pasted. The worker reads them, and nothing leaves the browser.

use super::browser;
use super::keys::TEXT_FIELDS;
use super::props::Page;
use crate::formats::options::ReadOptions;
use crate::page::action::Job;
use crate::page::workspace::LONGEST_TEXT;
use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::{document_element, window};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{ClipboardEvent, DataTransfer, DragEvent, FileList, HtmlInputElement};
use yew::prelude::*;

/// `source` is a text or a file.
pub fn open(page: &Page, source: JsValue) {
    page.worker.borrow_mut().file = source;
    reopen(page, Vec::new());
}

/// Reads the last file again, with the user's answers to what it leaves open.
pub fn reopen(page: &Page, answers: Vec<(String, usize)>) {
    page.sender.send(Job::OpenFile(ReadOptions { lab: None, current: page.state.workspace.shared_scene(), answers }));
}

/// Its change is heard by `use_files`.
pub fn chooser(label: &'static str) -> Html {
    html! { <label class="chooser">{ label }<input type="file" title="" /></label> }
}

fn first_file(files: Option<FileList>) -> Option<JsValue> {
    files?.get(0).map(JsValue::from)
}

fn text_in(transfer: &DataTransfer) -> Option<JsValue> {
    transfer.get_data("text/plain").ok().filter(|text| !text.is_empty()).map(JsValue::from)
}

fn source_of(event: &Event) -> Option<JsValue> {
    match &*event.type_() {
        "change" => {
            let chooser: HtmlInputElement = browser::closest(event, ".chooser input")?.dyn_into().ok()?;
            let file = first_file(chooser.files());
            // Otherwise choosing the same file again would not be a change.
            chooser.set_value("");
            file
        }
        "paste" => {
            let transfer = event.unchecked_ref::<ClipboardEvent>().clipboard_data()?;
            // Cells copied from a spreadsheet come as a picture too, so the text goes first.
            text_in(&transfer).or_else(|| first_file(transfer.files()))
        }
        "drop" => {
            let transfer = event.unchecked_ref::<DragEvent>().data_transfer()?;
            first_file(transfer.files()).or_else(|| text_in(&transfer))
        }
        _ => None,
    }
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
    let is_dragging = event.type_() == "dragover";
    _ = document_element().toggle_attribute_with_force("data-dropping", is_dragging);
    if is_dragging {
        event.prevent_default();
    } else if let Some(source) = source_of(event).filter(|source| !is_for_field(event, source)) {
        event.prevent_default();
        open(page, source);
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
}
