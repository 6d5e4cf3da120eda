//! Between JavaScript's values and the crate's. `bin/service.rs` has the exports that use this.

use crate::base::value::TOO_DEEP;
use crate::base::{Error, Result, Value, limits};
use crate::worker::server::Server;
use std::cell::RefCell;
use wasm_bindgen::JsValue;
use wasm_bindgen::prelude::wasm_bindgen;

pub use crate::api::calls;

#[wasm_bindgen]
extern "C" {
    /// The API's `FaultlineError`: an `Error` with a `code`.
    #[wasm_bindgen(js_name = Error)]
    pub type ThrownError;

    #[wasm_bindgen(constructor, js_class = "Error")]
    fn new(message: &str) -> ThrownError;

    #[wasm_bindgen(method, setter, js_class = "Error")]
    fn set_code(this: &ThrownError, code: &str);
}

impl From<Error> for ThrownError {
    fn from(error: Error) -> Self {
        let thrown = Self::new(&error.to_string());
        thrown.set_code(error.code().as_str());
        thrown
    }
}

pub fn argument(given: JsValue) -> Result<Value> {
    serde_wasm_bindgen::from_value(given).map_err(|error| match error.to_string() {
        cause if cause.contains(TOO_DEEP) => limits::too_deep(),
        cause => Error::invalid(format!("the arguments must be plain JSON: {cause}")),
    })
}

thread_local! {
    static SERVER: RefCell<Server> = RefCell::default();
}

/// Answers the page. `progress` is called with a count of the work that is done, in the request's unit.
pub fn serve(request: &[u8], file: &[u8], progress: js_sys::Function) -> Vec<u8> {
    let report = move |done: usize| _ = progress.call1(&JsValue::UNDEFINED, &done.into());
    SERVER.with_borrow_mut(|server| server.serve(request, file, report))
}
