//! The call of another wasm module, which the page and the service both make through JavaScript.

use faultline_core::host::{Module, ModuleFunction};
use js_sys::{Function, Uint8Array};
use std::rc::Rc;
use wasm_bindgen::JsValue;

/// Wraps the function that a module's script exports.
pub fn module_function(module: Module, function: Function) -> ModuleFunction {
    Rc::new(move |input| match function.call1(&JsValue::UNDEFINED, &Uint8Array::from(input)) {
        Ok(output) => Ok(Uint8Array::from(output).to_vec()),
        Err(_) => Err(module.out_of_memory()),
    })
}
