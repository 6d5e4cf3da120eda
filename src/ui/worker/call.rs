//! One request to a web worker, and its reply.

use super::codec::Codec;
use crate::page::session::worth_retrying;
use crate::ui::{browser, scripts};
use faultline_base::words::count;
use faultline_base::{Error, Result};
use faultline_core::host::Unit;
use faultline_service::worker::{Reply, Request};
use gloo::events::EventListener;
use js_sys::{Array, Uint8Array};
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::spawn_local;
use web_sys::{Event, MessageEvent, Worker};

const UNAVAILABLE: &str = "the background worker could not be started, or has stopped";

/// Holds a worker that has answered, and is ready for another request.
pub type IdleWorker = Rc<Cell<Option<Worker>>>;

/// Lets go of a worker that has died, and tells whether one is left.
pub fn is_ready(idle: &IdleWorker) -> bool {
    let worker = idle.take().filter(scripts::is_alive);
    let is_ready = worker.is_some();
    idle.set(worker);
    is_ready
}

/// A request under way. Dropping it ends the work, so a stale reply can never arrive.
pub struct Call {
    busy: Rc<Cell<Option<Worker>>>,
    _listeners: Vec<EventListener>,
}

impl Drop for Call {
    fn drop(&mut self) {
        if let Some(worker) = self.busy.take() {
            worker.terminate();
        }
    }
}

impl Call {
    /// Starts a worker if none is idle. `file` is a text, a `Blob` or undefined. `gauge` selects the elements
    /// that show its progress.
    pub fn send(
        idle: &IdleWorker,
        request: &Request,
        file: &JsValue,
        gauge: &'static str,
        done: impl FnOnce(Result<Reply>) + 'static,
    ) -> Self {
        let Some(worker) = idle.take().filter(scripts::is_alive).or_else(|| scripts::start_worker().ok()) else {
            done(Err(worth_retrying(Error::unreadable(UNAVAILABLE))));
            return Self { busy: Rc::default(), _listeners: Vec::new() };
        };
        let (busy, done) = (Rc::new(Cell::new(Some(worker.clone()))), Rc::new(Cell::new(Some(done))));
        spawn_local(post(worker.clone(), request.clone(), file.clone()));
        let unit = request.progress_unit();
        let listen = |kind: &'static str| {
            let (idle, busy, done) = (idle.clone(), busy.clone(), done.clone());
            EventListener::new(&worker, kind, move |event| {
                let message = event.dyn_ref().map(MessageEvent::data).unwrap_or_default();
                if let Some(done) = message.as_f64() {
                    return show_progress(done as u64, unit, gauge);
                } else if let Some(pair) = message.dyn_ref::<Array>() {
                    let [done, total] = [0, 1].map(|index| pair.get(index).as_f64().unwrap_or(0.0) as u64);
                    return show(&format!("{done} of {} marked", count(total, "hand-in")), gauge);
                }
                let reply = reply_in(&message);
                // A worker whose host has failed may be broken, and would not try a failed import again.
                let is_reusable = !reply.as_ref().is_err_and(Error::is_of_the_host);
                if let Some(spare) = if is_reusable { idle.replace(busy.take()) } else { busy.take() } {
                    spare.terminate();
                }
                if let Some(done) = done.take() {
                    done(reply.map_err(|error| if is_reusable { error } else { worth_retrying(error) }));
                }
            })
        };
        Self { _listeners: vec![listen("message"), listen("error")], busy }
    }
}

/// If the call has been dropped meanwhile, its worker has been ended, and the message goes nowhere.
async fn post(worker: Worker, request: Request, file: JsValue) {
    let Some(codec) = Codec::fetch().await else {
        _ = Event::new("error").map(|failure| worker.dispatch_event(&failure));
        return;
    };
    let kind = if matches!(request, Request::Frame(..)) { "frame" } else { "call" };
    _ = worker.post_message(&Array::of3(&kind.into(), &Uint8Array::from(&*(codec.encode)(&request)), &file));
}

/// A worker's message holds the bytes of its reply, or else a text that says why it has none.
fn reply_in(message: &JsValue) -> Result<Reply> {
    match message.dyn_ref::<Uint8Array>().zip(Codec::fetched()) {
        Some((bytes, codec)) => (codec.decode)(&bytes.to_vec()),
        None => Err(Error::unreadable(message.as_string().unwrap_or_else(|| UNAVAILABLE.into())).of_the_host()),
    }
}

fn show_progress(done: u64, unit: Unit, gauge: &str) {
    let words = match unit {
        _ if done == 0 => return,
        Unit::Step => count(done, "step"),
        Unit::TriedInput => format!("{} tried", count(done, "input")),
        Unit::MarkedHandIn => format!("{} marked", count(done, "hand-in")),
    };
    show(&words, gauge);
}

/// This goes past Yew, since nothing else needs to be rendered again.
fn show(words: &str, gauge: &str) {
    browser::each(gauge, &|shown| shown.set_text_content(Some(words)));
}
