//! Calls into the second wasm module, off the page's thread.

use super::browser::property;
use crate::engine::Value;
use crate::formats::json;
use gloo::events::EventListener;
use js_sys::Array;
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::JsValue;
use web_sys::{Worker, WorkerOptions, WorkerType};

const UNAVAILABLE: &str = "the background worker could not be started";

thread_local! {
    /// A worker that has finished its job, and is ready for the next.
    static IDLE: Cell<Option<Worker>> = const { Cell::new(None) };
}

/// A call under way. Dropping it ends the work, so a stale answer can never arrive.
pub struct Job {
    busy: Rc<Cell<Option<Worker>>>,
    _listeners: Vec<EventListener>,
}

impl Drop for Job {
    fn drop(&mut self) {
        self.busy.take().inspect(|worker| worker.terminate());
    }
}

fn start() -> Option<Worker> {
    let options = WorkerOptions::new();
    options.set_type(WorkerType::Module);
    Worker::new_with_options("api/worker.js", &options).ok()
}

/// `file` is a text or a `Blob` for the calls that read one. A failure is given in words.
pub fn call(
    name: &str,
    arguments: &Value,
    file: Option<&JsValue>,
    done: impl FnOnce(Result<Value, String>) + 'static,
) -> Job {
    let message = Array::of3(&name.into(), &arguments.to_string().into(), file.unwrap_or(&JsValue::UNDEFINED));
    send(
        &message,
        Box::new(move |answer| {
            done(
                answer.and_then(|text| {
                    json::parse(&text.as_string().unwrap_or_default()).map_err(|error| error.to_string())
                }),
            )
        }),
    )
}

type Done = Box<dyn FnOnce(Result<JsValue, String>)>;

fn send(message: &JsValue, done: Done) -> Job {
    let Some(worker) = IDLE.take().or_else(start) else {
        done(Err(UNAVAILABLE.into()));
        return Job { busy: Rc::default(), _listeners: Vec::new() };
    };
    _ = worker.post_message(message);
    let (busy, done) = (Rc::new(Cell::new(Some(worker.clone()))), Rc::new(Cell::new(Some(done))));
    let listen = |kind: &'static str| {
        let (busy, done) = (busy.clone(), done.clone());
        EventListener::new(&worker, kind, move |event| {
            let Some(done) = done.take() else { return };
            if kind == "error" {
                return done(Err(UNAVAILABLE.into()));
            }
            IDLE.replace(busy.take()).inspect(|spare| spare.terminate());
            let reply = property(event, "data");
            done(property(&reply, "error").as_string().map_or_else(|| Ok(property(&reply, "answer")), Err));
        })
    };
    Job { _listeners: vec![listen("message"), listen("error")], busy }
}
