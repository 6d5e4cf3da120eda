use async_trait::async_trait;
use faultline_base::{Result, Value};
use faultline_core::host::{Host, Module, ModuleFunction, ReadyHost};
use faultline_core::lab::Lab;

/// A host whose Python is a function of the test's, from a batch of calls to their answers.
pub struct PythonHost<F> {
    linked: ReadyHost,
    answer: F,
}

impl<F: Fn(&Value) -> Result<Vec<String>>> PythonHost<F> {
    pub fn new(answer: F) -> Self {
        Self { linked: faultline::linked::host(), answer }
    }
}

#[async_trait(?Send)]
impl<F: Fn(&Value) -> Result<Vec<String>>> Host for PythonHost<F> {
    async fn lab(&self, id: &str) -> Result<&'static dyn Lab> {
        self.linked.lab(id).await
    }

    async fn module(&self, module: Module) -> Result<ModuleFunction> {
        self.linked.module(module).await
    }

    async fn run_python(&self, batch: &str) -> Result<Vec<String>> {
        (self.answer)(&Value::from_json(batch))
    }
}
