//! A wasm module that holds the front end for source code. The page and the worker fetch it only when they need it.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub fn compile(source: &[u8]) -> Vec<u8> {
    faultline::bindings::compile(source)
}

fn main() {}
