use crate::host::Runner;
use crate::run::{Run, RunOptions};
use async_trait::async_trait;
use faultline_base::fix::Fix;
use faultline_base::{Draft, Error, Result};

/// One way of giving a lab something to run, such as its plain input, a program's text, or the user's Python.
#[async_trait(?Send)]
pub trait InputForm: Sync {
    /// Fails if the input is not valid, and otherwise gives the warnings about it.
    async fn check(&self, input: &Draft, runner: &Runner) -> Result<Vec<String>>;

    /// A run that halts is no error: it ends early, and its outline says why.
    async fn run(&self, input: &Draft, options: RunOptions<'_>, runner: &Runner) -> Result<Box<dyn Run>>;

    /// Gives only the output, as JSON text of at most `limit` bytes. Here a run that halts is an error.
    async fn solve(&self, input: &Draft, options: RunOptions<'_>, limit: usize, runner: &Runner) -> Result<String>;

    /// Runs an input that is a program, or else its test of this name. Gives what it prints and how it ends, as JSON text.
    async fn execute(&self, _input: &Draft, _test: Option<&str>, _limit: usize, _runner: &Runner) -> Result<String> {
        Err(Error::invalid("execute takes a scene whose input is a Rust program"))
    }

    /// Lists edits after which an input that is a rejected program compiles, best first.
    async fn fixes(&self, _input: &Draft, _runner: &Runner) -> Result<Vec<Fix>> {
        Err(Error::invalid("fixes takes a scene whose input is a Rust program"))
    }

    /// Tells whether even a run of few steps could take long on this input, so that the page leaves it to its worker.
    fn is_costly(&self, input: &Draft) -> bool;
}
