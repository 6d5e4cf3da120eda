//! The host that the scripts in `web/api/` provide.

use crate::wasm_module::module_function;
use async_trait::async_trait;
use faultline_base::{Error, Result};
use faultline_core::host::{Host, Module, ModuleFunction, ReadyHost};
use faultline_core::lab::Lab;
use faultline_scene::labs::host_with_all_labs;
use js_sys::{Array, Function, Promise, Uint8Array};
use std::cell::Cell;
use wasm_bindgen::JsCast;
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen]
extern "C" {
    /// `web/types/service.d.ts` describes this object as `Host`.
    pub type ScriptHost;

    #[wasm_bindgen(method)]
    fn module(this: &ScriptHost, name: &str) -> JsValue;

    #[wasm_bindgen(method, getter, js_name = runPython)]
    fn run_python(this: &ScriptHost) -> Option<Function>;

    #[wasm_bindgen(method, getter)]
    fn report(this: &ScriptHost) -> Option<Function>;

    #[wasm_bindgen(method, getter)]
    fn helpers(this: &ScriptHost) -> Option<usize>;

    #[wasm_bindgen(method, catch, js_name = askHelper)]
    fn ask_helper(this: &ScriptHost, index: usize, request: Uint8Array) -> std::result::Result<JsValue, JsValue>;
}

pub struct JsHost {
    script: ScriptHost,
    /// The labs are linked into this module, so the script is not asked for them.
    linked: ReadyHost,
    /// How much work there is in all, once that is known.
    total: Cell<Option<usize>>,
}

impl JsHost {
    pub fn new(script: ScriptHost) -> Self {
        Self { script, linked: host_with_all_labs(), total: Cell::default() }
    }
}

#[async_trait(?Send)]
impl Host for JsHost {
    async fn lab(&self, id: &str) -> Result<&'static dyn Lab> {
        self.linked.lab(id).await
    }

    async fn module(&self, module: Module) -> Result<ModuleFunction> {
        Ok(module_function(module, settled(self.script.module(module.0)).await?.into()))
    }

    async fn run_python(&self, batch: &str) -> Result<Vec<String>> {
        let Some(run) = self.script.run_python() else { return self.linked.run_python(batch).await };
        let answers = settled(run.call1(&JsValue::UNDEFINED, &batch.into()).map_err(failure)?).await?;
        Ok(Array::from(&answers).iter().filter_map(|answer| answer.as_string()).collect())
    }

    fn helpers(&self) -> usize {
        self.script.helpers().unwrap_or(0)
    }

    async fn ask_helper(&self, helper: usize, request: &[u8]) -> Result<Vec<u8>> {
        let reply = settled(self.script.ask_helper(helper, request.into()).map_err(failure)?).await?;
        Ok(Uint8Array::from(reply).to_vec())
    }

    fn expect(&self, total: usize) {
        self.total.set(Some(total));
        self.report(0);
    }

    fn report(&self, done: usize) -> bool {
        let Some(report) = self.script.report() else { return true };
        report.call2(&JsValue::UNDEFINED, &done.into(), &self.total.get().into()) != Ok(JsValue::FALSE)
    }
}

/// Waits only if the value is a promise, so that a script which never gives one makes a host that is always ready.
async fn settled(value: JsValue) -> Result<JsValue> {
    match value.dyn_into::<Promise>() {
        Ok(promise) => JsFuture::from(promise).await.map_err(failure),
        Err(value) => Ok(value),
    }
}

fn failure(thrown: JsValue) -> Error {
    Error::unreadable(String::from(js_sys::Error::from(thrown).message())).of_the_host()
}
