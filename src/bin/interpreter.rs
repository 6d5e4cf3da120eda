//! A wasm module that runs Rust programs and draws their memory. The page and the worker fetch it only when they need it.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub fn answer(request: &[u8]) -> Vec<u8> {
    faultline_regions::interpret(request)
}

fn main() {}
