//! A wasm module that holds the front end for source code. The page and the worker fetch it only when they need it.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub fn compile(request: &[u8]) -> Vec<u8> {
    faultline_rust::check::compile(&String::from_utf8_lossy(request))
}

fn main() {}
