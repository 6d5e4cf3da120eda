//! The exports of the second wasm module, which is both the JavaScript API and the page's web worker. In the library
//! they would become part of the page's module too.
//!
//! Objects are returned as JSON text: `JSON.parse` is quicker than building them here, and keeps a key `__proto__`.

use faultline::bindings::{self, ThrownError, argument, calls};
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

#[wasm_bindgen]
pub fn solve(scene: JsValue) -> Result<String, ThrownError> {
    Ok(calls::solve(&argument(scene)?)?)
}

#[wasm_bindgen]
pub fn trace(scene: JsValue, from: JsValue, count: JsValue) -> Result<String, ThrownError> {
    Ok(calls::trace(&argument(scene)?, &argument(from)?, &argument(count)?)?)
}

#[wasm_bindgen]
pub fn counterexample(scene: JsValue) -> Result<String, ThrownError> {
    Ok(calls::counterexample(&argument(scene)?)?)
}

#[wasm_bindgen]
pub fn shrink(scene: JsValue) -> Result<String, ThrownError> {
    Ok(calls::shrink(&argument(scene)?)?)
}

#[wasm_bindgen]
pub fn link(scene: JsValue) -> Result<String, ThrownError> {
    Ok(calls::link(&argument(scene)?)?)
}

#[wasm_bindgen]
pub fn read(bytes: &[u8], options: JsValue) -> Result<String, ThrownError> {
    Ok(calls::read(bytes, &argument(options)?)?)
}

#[wasm_bindgen(js_name = exportScene)]
pub fn export(scene: JsValue, kind: JsValue) -> Result<String, ThrownError> {
    Ok(calls::export(&argument(scene)?, &argument(kind)?)?)
}

#[wasm_bindgen]
pub fn exercise(order: JsValue) -> Result<String, ThrownError> {
    Ok(calls::exercise(&argument(order)?)?)
}

#[wasm_bindgen]
pub fn mark(links: JsValue, options: JsValue) -> Result<String, ThrownError> {
    Ok(calls::mark(&argument(links)?, &argument(options)?)?)
}

#[wasm_bindgen]
pub fn serve(request: &[u8], file: &[u8], progress: js_sys::Function) -> Vec<u8> {
    bindings::serve(request, file, progress)
}

#[wasm_bindgen(js_name = plugIn)]
pub fn plug_in(name: &str, module: js_sys::Function) {
    bindings::plug_in(name, module);
}

#[wasm_bindgen(js_name = wantedPart)]
pub fn wanted_part() -> Option<String> {
    bindings::wanted_part()
}

#[wasm_bindgen(js_name = allowPython)]
pub fn allow_python(is_allowed: bool) {
    bindings::allow_python(is_allowed);
}

#[wasm_bindgen(js_name = wantsPython)]
pub fn wants_python() -> bool {
    bindings::wants_python()
}

#[wasm_bindgen(js_name = nextQuestion)]
pub fn next_question(answers: Vec<String>, progress: js_sys::Function) -> Option<String> {
    bindings::next_question(&answers, progress)
}

#[wasm_bindgen(js_name = forgetPython)]
pub fn forget_python() {
    bindings::forget_python();
}

fn main() {}
