//! Converts between JavaScript's values and Faultline's.

use faultline_base::value::TOO_DEEP;
use faultline_base::{Error, Result, Value, limits};
use faultline_service::api::marking::GivenFiles;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::JsCast;
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

#[wasm_bindgen]
extern "C" {
    /// This is the API's `FaultlineError`, which is an `Error` with a `code`.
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

/// `hand_ins` is a list of pairs of a name and bytes. The other two are bytes or undefined.
pub fn given_files(hand_ins: JsValue, sheet: JsValue, roster: JsValue) -> GivenFiles {
    let bytes = |given: JsValue| given.dyn_ref().map(Uint8Array::to_vec);
    let file = |pair: JsValue| {
        let pair = Array::from(&pair);
        (pair.get(0).as_string().unwrap_or_default(), bytes(pair.get(1)).unwrap_or_default())
    };
    GivenFiles {
        hand_ins: Array::from(&hand_ins).iter().map(file).collect(),
        sheet: bytes(sheet),
        roster: bytes(roster),
    }
}
