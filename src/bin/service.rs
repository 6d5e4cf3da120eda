//! The JavaScript API and the web worker. The export lives here: in the library it would pull all this into the page.

use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

#[wasm_bindgen]
pub fn call(name: &str, args: JsValue, bytes: &[u8]) -> Result<String, JsValue> {
    faultline::bindings::call(name, args, bytes)
}

fn main() {}
