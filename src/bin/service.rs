//! The JavaScript API and the web worker. The exports live here: in the library they would pull all this into the page.

use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

#[wasm_bindgen]
pub fn call(name: &str, args: JsValue, bytes: &[u8]) -> Result<String, JsValue> {
    faultline::bindings::call(name, args, bytes)
}

#[wasm_bindgen]
pub fn serve(name: &str, request: &[u8], file: &[u8], progress: js_sys::Function) -> Vec<u8> {
    faultline::bindings::serve(name, request, file, progress)
}

fn main() {}
