//! How a lab takes the user's Python, with its types hidden. `python/` has what is behind this.

use super::any_run::AnyRun;
use super::counterexample::Counterexample;
use crate::rules::CompiledRules;
use crate::run::Keep;
use faultline_base::words::series;
use faultline_base::{Draft, Result, Value};
use serde::{Deserialize, Serialize};

/// A function that a lab calls.
pub struct Signature {
    pub name: &'static str,
    /// `web/python/runner/functions.py` takes `a` for a list of keys, and `i` for an index into it.
    pub parameters: &'static [&'static str],
}

impl Signature {
    /// Such as "f(a) or g(a, i)".
    pub fn choice(signatures: &[Self]) -> String {
        let spell = |Self { name, parameters }: &Self| format!("{name}({})", parameters.join(", "));
        let spelt: Vec<String> = signatures.iter().map(spell).collect();
        series(&spelt.iter().map(String::as_str).collect::<Vec<_>>(), "or")
    }
}

/// Which of our own programs the user starts from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Starter {
    Correct,
    Bug,
    FailedFix,
    /// Only the signatures.
    Blank,
}

/// All that runs code fails until the interpreter has answered: see `interpreter::tasks`.
pub trait PythonForm: Sync {
    fn signatures(&self) -> &'static [Signature];
    /// For the convention and the operations of this input.
    fn starter(&self, input: &Draft, starter: Starter) -> String;
    /// Whether the input is valid, and of a kind that code with these functions can be run on.
    fn takes(&self, input: &Draft, functions: &[&str]) -> bool;
    /// Whether it is, and one of them is then called.
    fn calls(&self, input: &Draft, functions: &[&str]) -> bool;
    /// The lab's functions that the code turns out to define when it is run.
    fn functions(&self, rules: &CompiledRules) -> Result<Vec<&'static str>>;
    /// The convention that the code was written for, as far as trying it shows.
    fn convention_shown_by(&self, rules: &CompiledRules) -> Result<Draft>;
    fn record(&self, input: &Draft, rules: CompiledRules, keep: Keep) -> Result<Box<dyn AnyRun>>;
    fn solve(&self, input: &Draft, rules: CompiledRules) -> Result<Value>;
    /// Either of the two may be the Python.
    fn counterexample(
        &self,
        rules: &CompiledRules,
        baseline: &CompiledRules,
        convention: &Draft,
    ) -> Result<Counterexample>;
    fn shrink(&self, input: &Draft, rules: &CompiledRules) -> Result<Option<Draft>>;
}
