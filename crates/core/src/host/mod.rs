//! Everything that work may have to wait for comes from a [`Host`], and the waiting is done with `async`.

mod progress;
mod ready;
mod runner;

pub use progress::{Progress, Unit};
pub use ready::{ModuleFunction, ReadyHost, at_once, unless_it_waits};
pub use runner::{LoadedModule, Runner};

use crate::lab::Lab;
use async_trait::async_trait;
use faultline_base::{Error, Result};

/// The place where Faultline runs, such as a web worker or a Rust program.
///
/// An error from a host says nothing about the user's input, so it is marked with `Error::of_the_host`.
#[async_trait(?Send)]
pub trait Host {
    /// Gives the code of the lab with this id, which may have to be fetched first.
    async fn lab(&self, id: &str) -> Result<&'static dyn Lab>;

    /// Gives the one function of a module, which may have to be fetched first.
    async fn module(&self, module: Module) -> Result<ModuleFunction>;

    /// Sends a batch of calls, as JSON, to a Python interpreter. Gives the answers to the first few, and at least one.
    async fn run_python(&self, batch: &str) -> Result<Vec<String>>;

    /// Counts the helpers that can mark hand-ins side by side. There is at most one for each core.
    fn helpers(&self) -> usize {
        0
    }

    /// Sends a request to the helper with this index, which is started when it is first needed, and gives its reply.
    async fn ask_helper(&self, _helper: usize, _request: &[u8]) -> Result<Vec<u8>> {
        Err(Error::unreadable("there is no helper here").of_the_host())
    }

    /// Hears how much work there is in all, where that is known.
    fn expect(&self, _total: usize) {}

    /// Hears how much of the work is done. Returning false stops the run that is under way.
    fn report(&self, _done: usize) -> bool {
        true
    }
}

/// Names a large part of Faultline that many visits never need. In a browser it is a wasm module of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Module(pub &'static str);

impl Module {
    /// Gives the error for a module that threw an exception, which only an input that is too large brings about.
    pub fn out_of_memory(self) -> Error {
        Error::too_large(format!("the {} ran out of memory; reload the page", self.0))
    }
}

/// Sets a failure of the host apart, as the outer error, from one that is the fault of an input or of the user's code.
pub fn unless_the_host_failed<T>(result: Result<T>) -> Result<Result<T>> {
    match result {
        Err(error) if error.is_of_the_host() => Err(error),
        result => Ok(result),
    }
}
