//! Between JavaScript's values and the crate's. `bin/service.rs` has the exports that use this.

use faultline_base::apart::Part;
use faultline_base::value::TOO_DEEP;
use faultline_base::{Error, Result, Value, limits};
use faultline_scene::labs::FRONT_ENDS;
use faultline_service::worker::server::Server;
use faultline_unpack::unpack_here;
use std::cell::RefCell;
use wasm_bindgen::JsValue;
use wasm_bindgen::prelude::wasm_bindgen;

pub use faultline_core::interpreter::tasks::{forget as forget_python, is_waiting as wants_python};
pub use faultline_scene::python::allow as allow_python;
pub use faultline_service::api::calls;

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
pub fn compile(source: &[u8]) -> Vec<u8> {
    FRONT_ENDS.iter().flatten().next().map(|front_end| front_end(&String::from_utf8_lossy(source))).unwrap_or_default()
}

/// Only `bin/unpacker.rs` calls this, so only its module has the encodings and the workbook reader.
pub fn unpack(file: &[u8]) -> Vec<u8> {
    postcard::to_allocvec(&unpack_here(file)).unwrap_or_default()
}

/// Takes the one export of the module of that name.
pub fn plug_in(name: &str, module: js_sys::Function) {
    let Some(part) = Part::ALL.into_iter().find(|part| part.name() == name) else { return };
    part.plug_in(Box::new(move |input| {
        let output = module.call1(&JsValue::UNDEFINED, &js_sys::Uint8Array::from(input));
        output.ok().map(|bytes| js_sys::Uint8Array::from(bytes).to_vec())
    }));
}

pub fn wanted_part() -> Option<String> {
    Part::wanted().map(|part| part.name().into())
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
