//! The user's Python as an input form.

use super::driver::PythonDriver;
use super::run::{PythonRun, load, load_any};
use super::signature::{Signature, Starter};
use crate::algorithm::{self, Algorithm};
use crate::code::CompiledCode;
use crate::host::Runner;
use crate::lab::InputForm;
use crate::run::{Keep, Run, RunOptions};
use async_trait::async_trait;
use faultline_base::output::json_within;
use faultline_base::{Draft, Result};
use std::marker::PhantomData;

/// What can be asked of a lab's Python form, beyond running it.
#[async_trait(?Send)]
pub trait PythonForm: InputForm {
    fn signatures(&self) -> &'static [Signature];

    /// Tells whether the lab finds out by itself which of the user's functions does what, and what each costs.
    fn has_an_examiner(&self) -> bool;

    /// Writes one of our own programs, for the convention and the operations of this input.
    fn starter(&self, input: &Draft, starter: Starter) -> String;

    /// Tells whether the input is valid, and of a kind that code with these functions can be run on.
    fn takes(&self, input: &Draft, functions: &[&str]) -> bool;

    /// Tells whether the code takes the input, and one of these functions is then called.
    fn calls(&self, input: &Draft, functions: &[&str]) -> bool;

    /// Gives an input for source that has none of the signatures, if its text suggests that it is for this lab.
    fn input_suggested_by(&self, source: &str) -> Option<Draft>;

    /// Lists the lab's functions that the code turns out to have when it is run, under the convention of this input.
    async fn functions(&self, code: &CompiledCode, input: &Draft, runner: &Runner) -> Result<Vec<&'static str>>;

    /// Lists the conventions that the code was written for, as far as trying it shows. The likeliest comes first.
    async fn conventions_shown_by(&self, code: &CompiledCode, runner: &Runner) -> Result<Vec<Draft>>;

    /// Runs the code's own driver, and gives the input that does the same.
    async fn own_example(&self, code: &CompiledCode, input: &Draft, runner: &Runner) -> Result<Draft>;
}

/// The Python form and the search of a lab that has this driver.
pub struct Driven<D>(PhantomData<fn() -> D>);

impl<D> Driven<D> {
    pub const NEW: Self = Self(PhantomData);
}

#[async_trait(?Send)]
impl<D: PythonDriver> InputForm for Driven<D> {
    async fn check(&self, input: &Draft, _runner: &Runner) -> Result<Vec<String>> {
        algorithm::check::<D::Algorithm>(input)
    }

    async fn run(&self, input: &Draft, options: RunOptions<'_>, runner: &Runner) -> Result<Box<dyn Run>> {
        // A history that is built afterwards is kept whole or not at all.
        let keep = if options.keep == Keep::OnlyTheEnd { Keep::OnlyTheEnd } else { Keep::EveryStep };
        Ok(Box::new(PythonRun::<D>::new(input, options.code, keep, runner).await?))
    }

    async fn solve(&self, input: &Draft, options: RunOptions<'_>, limit: usize, runner: &Runner) -> Result<String> {
        let run = PythonRun::<D>::new(input, options.code, Keep::OnlyTheEnd, runner).await?;
        run.transcript.outline.finished()?;
        json_within(&run.driver.output(), limit)
    }

    fn is_costly(&self, _input: &Draft) -> bool {
        true
    }
}

#[async_trait(?Send)]
impl<D: PythonDriver> PythonForm for Driven<D> {
    fn signatures(&self) -> &'static [Signature] {
        D::SIGNATURES
    }

    fn has_an_examiner(&self) -> bool {
        D::EXAMINER.is_some()
    }

    fn starter(&self, input: &Draft, starter: Starter) -> String {
        D::starter(input, starter)
    }

    fn takes(&self, input: &Draft, functions: &[&str]) -> bool {
        D::Algorithm::prepare(input).and_then(|instance| D::check(&instance, &|name| functions.contains(&name))).is_ok()
    }

    fn calls(&self, input: &Draft, functions: &[&str]) -> bool {
        self.takes(input, functions) && D::functions_called(input).iter().any(|name| functions.contains(name))
    }

    fn input_suggested_by(&self, source: &str) -> Option<Draft> {
        D::input_suggested_by(source)
    }

    async fn functions(&self, code: &CompiledCode, input: &Draft, runner: &Runner) -> Result<Vec<&'static str>> {
        Ok(D::functions(&*load_any::<D>(code, runner).await?, input))
    }

    async fn conventions_shown_by(&self, code: &CompiledCode, runner: &Runner) -> Result<Vec<Draft>> {
        Ok(D::conventions_shown_by(&*load::<D>(code, runner).await?))
    }

    async fn own_example(&self, code: &CompiledCode, input: &Draft, runner: &Runner) -> Result<Draft> {
        D::own_example(&*load::<D>(code, runner).await?, input).await
    }
}
