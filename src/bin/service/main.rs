//! The wasm module that is both the JavaScript API and the page's web worker.

mod host;
mod values;
// The page's library is not linked in, since its parts that are fetched on demand would come with it.
#[path = "../../wasm_module.rs"]
mod wasm_module;

use faultline_base::{Error, Result};
use faultline_core::host::{Runner, at_once};
use faultline_service::api::{calls, marking};
use faultline_service::classroom::marking::helpers::Helper;
use faultline_service::worker::server::Server;
use host::{JsHost, ScriptHost};
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use values::{ThrownError, argument, given_files};
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

thread_local! {
    static SERVER: RefCell<Server> = RefCell::default();
    static HELPERS: RefCell<HashMap<usize, Helper>> = RefCell::default();
}

/// Makes the call of the API that has this name. The host must never return a promise.
///
/// An object is returned as JSON text: `JSON.parse` is quicker than building it here, and keeps a key `__proto__`.
#[wasm_bindgen(js_name = callAtOnce)]
pub fn call_at_once(name: &str, arguments: Vec<JsValue>, host: ScriptHost) -> std::result::Result<String, ThrownError> {
    Ok(at_once(dispatch(name, arguments, host))?)
}

/// Makes the same call, with a host that may have to be waited for.
#[wasm_bindgen]
pub async fn call(name: String, arguments: Vec<JsValue>, host: ScriptHost) -> std::result::Result<String, ThrownError> {
    Ok(dispatch(&name, arguments, host).await?)
}

/// Answers a request of the page. The page sends a worker one request at a time.
#[wasm_bindgen]
pub async fn serve(request: Vec<u8>, file: Vec<u8>, host: ScriptHost) -> Vec<u8> {
    let mut server = SERVER.take();
    let reply = server.serve(&request, &file, Rc::new(JsHost::new(host))).await;
    SERVER.set(server);
    reply
}

/// Marks one hand-in as the helper with this index. Several helpers may share a thread, and each has its own host.
#[wasm_bindgen]
pub async fn help(index: usize, request: Vec<u8>, host: ScriptHost) -> Vec<u8> {
    let mut helper = HELPERS.with_borrow_mut(|helpers| helpers.remove(&index)).unwrap_or_default();
    let reply = helper.serve(&request, &Runner::new(Rc::new(JsHost::new(host)))).await;
    HELPERS.with_borrow_mut(|helpers| helpers.insert(index, helper));
    reply
}

async fn dispatch(name: &str, arguments: Vec<JsValue>, host: ScriptHost) -> Result<String> {
    let runner = &Runner::new(Rc::new(JsHost::new(host)));
    let given = |index: usize| arguments.get(index).cloned().unwrap_or_default();
    let json = |index: usize| argument(given(index));
    match name {
        "solve" => calls::solve(&json(0)?, runner).await,
        "trace" => calls::trace(&json(0)?, &json(1)?, &json(2)?, runner).await,
        "execute" => calls::execute(&json(0)?, &json(1)?, runner).await,
        "fixes" => calls::fixes(&json(0)?, runner).await,
        "counterexample" => calls::counterexample(&json(0)?, runner).await,
        "shrink" => calls::shrink(&json(0)?, runner).await,
        "link" => calls::link(&json(0)?, runner).await,
        "read" => calls::read(&js_sys::Uint8Array::from(given(0)).to_vec(), &json(1)?, runner).await,
        "exportScene" => calls::export(&json(0)?, &json(1)?, runner).await,
        "exercise" => calls::exercise(&json(0)?, runner).await,
        "mark" => marking::mark(&json(0)?, &json(1)?, given_files(given(2), given(3), given(4)), runner).await,
        _ => Err(Error::invalid(format!("there is no call “{name}”"))),
    }
}

fn main() {}
