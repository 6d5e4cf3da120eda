//! A wasm module that finds the texts in a file. The worker fetches it only when a file is opened.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub fn unpack(request: &[u8]) -> Vec<u8> {
    faultline_unpack::answer(request)
}

fn main() {}
