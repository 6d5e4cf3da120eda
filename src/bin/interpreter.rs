//! A wasm module that runs Rust programs. The page and the worker fetch it only when they need it.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub fn answer(request: &[u8]) -> Vec<u8> {
    faultline_interpreter::requests::answer(request)
}

fn main() {}
