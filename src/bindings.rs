//! Between JavaScript's values and the crate's. `bin/service.rs` has the exports that use this.

use crate::base::value::TOO_DEEP;
use crate::base::{Error, Result, Value, limits};
use crate::engine::front_end;
use crate::labs::FRONT_ENDS;
use crate::worker::server::Server;
use std::cell::RefCell;
use wasm_bindgen::JsValue;
use wasm_bindgen::prelude::wasm_bindgen;

pub use crate::api::calls;
pub use crate::engine::front_end::is_wanted as wants_front_end;
pub use crate::interpreter::tasks::{forget as forget_python, is_waiting as wants_python};
pub use crate::scene::python::allow as allow_python;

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

/// Only `bin/checker.rs` calls this, so only its module has the front end.
pub fn compile(source: &str) -> Vec<u8> {
    FRONT_ENDS.iter().flatten().next().map(|front_end| front_end(source)).unwrap_or_default()
}

/// Takes that module's `compile`.
pub fn plug_in(compile: js_sys::Function) {
    front_end::plug_in(Box::new(move |source| {
        let bytes = compile.call1(&JsValue::UNDEFINED, &source.into());
        bytes
            .map(|bytes| js_sys::Uint8Array::new(&bytes).to_vec())
            .map_err(|_| Error::too_large("the checker ran out of memory; reload the page"))
    }));
}

thread_local! {
    static SERVER: RefCell<Server> = RefCell::default();
}

/// Answers the page. `progress` is called with a count of the work that is done, in the request's unit.
pub fn serve(request: &[u8], file: &[u8], progress: js_sys::Function) -> Vec<u8> {
    SERVER.with_borrow_mut(|server| server.serve(request, file, reporter(progress)))
}

pub fn next_question(answers: &[String], progress: js_sys::Function) -> Option<String> {
    SERVER.with_borrow(|server| server.next_question(answers, reporter(progress)))
}

fn reporter(progress: js_sys::Function) -> impl Fn(usize) {
    move |done| _ = progress.call1(&JsValue::UNDEFINED, &done.into())
}
