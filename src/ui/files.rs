//! Files that are chosen, dropped or pasted. The worker reads them, and nothing leaves the browser.

use super::browser;
use super::keys::TEXT_FIELDS;
use super::props::Page;
use crate::formats::options::ReadOptions;
use crate::page::action::Job;
use crate::page::workspace::LONGEST_TEXT;
use crate::worker::messages::FileInfo;
use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::{document_element, window};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{ClipboardEvent, DataTransfer, DragEvent, FileList, HtmlInputElement};
use yew::prelude::*;

enum Source {
    Text(String),
    Files(Vec<web_sys::File>),
}

pub fn open_text(page: &Page, text: &str) {
    open(page, text.into(), Vec::new());
}

/// They travel to the worker as one `Blob`.
fn open_files(page: &Page, files: &[web_sys::File]) {
    let all = web_sys::Blob::new_with_blob_sequence(&files.iter().collect::<js_sys::Array>());
    let described = files.iter().map(|file| FileInfo { name: file.name(), size: file.size() as usize });
    open(page, all.map(JsValue::from).unwrap_or_default(), described.collect());
}

fn open(page: &Page, contents: JsValue, files: Vec<FileInfo>) {
    let mut worker = page.worker.borrow_mut();
    (worker.file, worker.files) = (contents, files);
    drop(worker);
    reopen(page, Vec::new());
}

/// Reads the last file again, with the user's answers to what it leaves open.
pub fn reopen(page: &Page, answers: Vec<(String, usize)>) {
    let files = page.worker.borrow().files.clone();
    page.sender
        .send(Job::OpenFile(ReadOptions { lab: None, current: page.state.workspace.shared_scene(), answers }, files));
}

/// Its change is heard by `use_files`.
pub fn chooser(label: &'static str) -> Html {
    html! { <label class="chooser">{ label }<input type="file" multiple=true title="" /></label> }
}

fn files_in(list: Option<FileList>) -> Option<Source> {
    let list = list.filter(|list| list.length() > 0)?;
    Some(Source::Files((0..list.length()).filter_map(|index| list.get(index)).collect()))
}

fn text_in(transfer: &DataTransfer) -> Option<String> {
    transfer.get_data("text/plain").ok().filter(|text| !text.is_empty())
}

pub fn pasted_text(event: &Event) -> Option<String> {
    text_in(&event.unchecked_ref::<ClipboardEvent>().clipboard_data()?)
}

fn source_of(event: &Event) -> Option<Source> {
    match &*event.type_() {
        "change" => {
            let chooser: HtmlInputElement = browser::closest(event, ".chooser input")?.dyn_into().ok()?;
            let files = files_in(chooser.files());
            // Otherwise choosing the same file again would not be a change.
            chooser.set_value("");
            files
        }
        // Cells copied from a spreadsheet come as a picture too, so the text goes first.
        "paste" => pasted_text(event)
            .map(Source::Text)
            .or_else(|| files_in(event.unchecked_ref::<ClipboardEvent>().clipboard_data()?.files())),
        "drop" => {
            let transfer = event.unchecked_ref::<DragEvent>().data_transfer()?;
            files_in(transfer.files()).or_else(|| text_in(&transfer).map(Source::Text))
        }
        _ => None,
    }
}

/// In a text area, text is just text unless it is very long.
/// A cell of the table takes one value, so more than that is a table to be read.
fn is_for_field(event: &Event, text: &str) -> bool {
    let is_table = text.trim().contains(['\n', '\t']) && browser::closest(event, ".rows input").is_some();
    let is_long = text.len() > LONGEST_TEXT && browser::closest(event, ".input").is_some();
    browser::closest(event, TEXT_FIELDS).is_some() && !is_long && !is_table
}

fn handle(page: &Page, event: &Event) {
    let is_dragging = event.type_() == "dragover";
    _ = document_element().toggle_attribute_with_force("data-dropping", is_dragging);
    if is_dragging {
        event.prevent_default();
    } else if let Some(source) = source_of(event).filter(|_| !event.default_prevented()) {
        match source {
            Source::Text(text) if is_for_field(event, &text) => return,
            Source::Text(text) => open_text(page, &text),
            Source::Files(files) => open_files(page, &files),
        }
        event.prevent_default();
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
