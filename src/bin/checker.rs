//! The third wasm module: the front end for source code. The page and the worker fetch it only when they need it.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub fn compile(source: &str) -> Vec<u8> {
    faultline::bindings::compile(source)
}

fn main() {}
