use async_trait::async_trait;
use faultline_base::{Result, Value, list, map};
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

/// Gives the examiner's answer for functions on a list that have these jobs, and are named after them.
pub fn findings_for(jobs: &[&str]) -> Value {
    let mut roles = map! {};
    jobs.iter().for_each(|job| roles.set(job, map! { "name": *job, "line": 1_usize, "is_confirmed": true }));
    let adapter = map! { "is_list": true, "is_standard": true, "layout": map! { "place": "{h}" }, "roles": roles };
    let hints = map! { "indexes": list!["i", "a"], "returned": list!["i"], "numbers": list![] };
    let functions: Value = jobs.iter().copied().map(Value::from).collect();
    map! { "functions": functions, "hints": hints, "result": map! { "plans": list![map! { "adapter": adapter }] } }
}
