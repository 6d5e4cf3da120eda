//! Files that are chosen, dropped or pasted. The worker reads them, and nothing leaves the browser.

use super::browser;
use super::keys::TEXT_FIELDS;
use super::sender::Sender;
use super::shared::Shared;
use super::worker::WorkerClient;
use crate::page::action::{Dialog, Job};
use crate::page::session::LONGEST_TEXT;
use crate::page::state::State;
use faultline_service::classroom::marking::files::FileInfo;
use faultline_service::formats::options::ReadOptions;
use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::{document_element, window};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{ClipboardEvent, DataTransfer, DragEvent, Element, FileList, HtmlInputElement};
use yew::prelude::*;

pub enum Source {
    Text(String),
    Files(Vec<web_sys::File>),
    /// The last file once more, with the user's answer to what it leaves open.
    Again((String, usize)),
}

pub type Opener = Callback<Source>;

fn open(source: Source, state: &State, worker: &mut WorkerClient) -> Job {
    let mut answers = Vec::new();
    match source {
        Source::Text(text) => {
            worker.file = text.into();
            worker.files.clear();
        }
        // They travel to the worker as one `Blob`.
        Source::Files(files) => {
            let all = web_sys::Blob::new_with_blob_sequence(&files.iter().collect::<js_sys::Array>());
            let described = files.iter().map(|file| FileInfo { name: file.name(), size: file.size() as usize });
            worker.file = all.map(JsValue::from).unwrap_or_default();
            worker.files = described.collect();
        }
        Source::Again(answer) => answers.push(answer),
    }
    if state.dialogs.open == Some(Dialog::Marking) {
        return Job::Collect(worker.files.clone());
    }
    Job::OpenFile(ReadOptions { answers, ..state.session.read_options() }, worker.files.clone())
}

fn chosen_in(chooser: Element) -> Option<Source> {
    let chooser: HtmlInputElement = chooser.dyn_into().ok()?;
    let files = files_in(chooser.files());
    // Otherwise choosing the same file again would not be a change.
    chooser.set_value("");
    files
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
        "change" => chosen_in(browser::closest(event, ".chooser input")?),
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

/// Tells whether a pasted text is left to the field that it is pasted into. It is read as a file if it is very long, or
/// if it has several lines or cells and the field is a cell of the table, or a box that holds just one line of values.
fn is_for_field(event: &Event, text: &str) -> bool {
    let is_table =
        text.trim().contains(['\n', '\t']) && browser::closest(event, ".rows input, textarea.line").is_some();
    let is_long = text.len() > LONGEST_TEXT && browser::closest(event, ".input").is_some();
    browser::closest(event, TEXT_FIELDS).is_some() && !is_long && !is_table
}

fn handle(opener: &Opener, event: &Event) {
    let is_dragging = event.type_() == "dragover";
    _ = document_element().toggle_attribute_with_force("data-dropping", is_dragging);
    if is_dragging {
        event.prevent_default();
    } else if let Some(source) = source_of(event).filter(|_| !event.default_prevented())
        && !matches!(&source, Source::Text(text) if is_for_field(event, text))
    {
        event.prevent_default();
        opener.emit(source);
    }
}

#[hook]
pub fn use_files(state: &Shared<State>, sender: &Sender, worker: &Rc<RefCell<WorkerClient>>) -> Opener {
    let latest = use_mut_ref(|| state.clone());
    latest.replace(state.clone());
    let (sender, worker) = (sender.clone(), worker.clone());
    let opener = use_callback((), move |source, ()| {
        let job = open(source, &latest.borrow(), &mut worker.borrow_mut());
        sender.send(job);
    });
    use_effect_with(opener.clone(), |opener| {
        // The home page takes a file before the app has started.
        if let Some(source) = browser::find(".home input").and_then(|chooser| chosen_in(chooser.into())) {
            opener.emit(source);
        }
        let listeners = ["dragover", "dragleave", "drop", "paste", "change"].map(|kind| {
            let (opener, options) = (opener.clone(), EventListenerOptions::enable_prevent_default());
            EventListener::new_with_options(&window(), kind, options, move |event| handle(&opener, event))
        });
        move || drop(listeners)
    });
    opener
}
