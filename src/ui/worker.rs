//! Calls into the second wasm module, off the page's thread.

use super::browser::{self, property};
use crate::engine::words::count;
use crate::engine::{Error, Result, Value};
use crate::page::stage::{Frame, Outlook};
use crate::page::wire::{Wire, decode, encode};
use gloo::events::EventListener;
use js_sys::{Array, Uint8Array};
use std::cell::Cell;
use std::rc::Rc;
use std::thread::LocalKey;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Worker, WorkerOptions, WorkerType};

const UNAVAILABLE: &str = "the background worker could not be started";

/// Holds a worker that has finished its job, and is ready for the next.
type Rest = LocalKey<Cell<Option<Worker>>>;

thread_local! {
    static FOR_CALLS: Cell<Option<Worker>> = const { Cell::new(None) };
    /// This one remembers the runs of the last heavy scene.
    static FOR_FRAMES: Cell<Option<Worker>> = const { Cell::new(None) };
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

/// `file` is a text or a `Blob` for the calls that read one. A failure is given in words.
pub fn call(
    name: &str,
    arguments: &Value,
    file: Option<&JsValue>,
    done: impl FnOnce(std::result::Result<Value, String>) + 'static,
) -> Job {
    send(
        &FOR_CALLS,
        name,
        &encode(arguments),
        file,
        Box::new(move |reply| done(read(reply).map_err(|error| error.to_string()))),
    )
}

pub fn frame(request: &(Value, Outlook), done: impl FnOnce(Result<Frame>) + 'static) -> Job {
    send(&FOR_FRAMES, "frame", &encode(request), None, Box::new(move |reply| done(read(reply))))
}

/// A reply is bytes, or else words on why there are none.
fn read<T: Wire>(reply: JsValue) -> Result<T> {
    let answer = reply.dyn_ref::<Uint8Array>().and_then(|bytes| decode(&bytes.to_vec()));
    answer.unwrap_or_else(|| Err(Error::unreadable(reply.as_string().unwrap_or_else(|| UNAVAILABLE.into()))))
}

/// This goes past Yew, since nothing else needs to be rendered again.
fn show_progress(steps: f64) {
    browser::find(".busy .so-far").inspect(|shown| shown.set_text_content(Some(&count(steps as u64, "step"))));
}

fn start() -> Option<Worker> {
    let options = WorkerOptions::new();
    options.set_type(WorkerType::Module);
    Worker::new_with_options("api/worker.js", &options).ok()
}

fn send(
    rest: &'static Rest,
    name: &str,
    request: &[u8],
    file: Option<&JsValue>,
    done: Box<dyn FnOnce(JsValue)>,
) -> Job {
    let Some(worker) = rest.take().or_else(start) else {
        done(JsValue::UNDEFINED);
        return Job { busy: Rc::default(), _listeners: Vec::new() };
    };
    _ = worker.post_message(&Array::of3(&name.into(), &Uint8Array::from(request), file.unwrap_or(&JsValue::UNDEFINED)));
    let (busy, done) = (Rc::new(Cell::new(Some(worker.clone()))), Rc::new(Cell::new(Some(done))));
    let listen = |kind: &'static str| {
        let (busy, done) = (busy.clone(), done.clone());
        EventListener::new(&worker, kind, move |event| {
            let reply = property(event, "data");
            if let Some(steps) = reply.as_f64() {
                return show_progress(steps);
            }
            let worker = busy.take();
            // A worker that gave no bytes may be broken, so it is not used again.
            let spare = if reply.is_object() { rest.replace(worker) } else { worker };
            spare.inspect(|spare| spare.terminate());
            done.take().into_iter().for_each(|done| done(reply.clone()));
        })
    };
    Job { _listeners: vec![listen("message"), listen("error")], busy }
}
