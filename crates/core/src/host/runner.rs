use super::{Host, Module, ModuleFunction, Progress, Unit};
use crate::python::interpreter::Programs;
use faultline_base::{Error, Result};
use serde::de::DeserializeOwned;
use std::rc::Rc;

/// What one request is carried out with: a host, the count of its progress, and the Python that it has loaded so far.
#[derive(Clone)]
pub struct Runner {
    pub host: Rc<dyn Host>,
    /// Whether a program may be run just to explain its errors. The page allows that once it has fetched the interpreter.
    pub explains_by_running: bool,
    counted: Option<(Unit, Progress)>,
    pub(crate) programs: Rc<Programs>,
}

impl Runner {
    pub fn new(host: Rc<dyn Host>) -> Self {
        Self { host, explains_by_running: false, counted: None, programs: Rc::default() }
    }

    /// Makes the runner report progress to its host, in this unit.
    pub fn counting(self, unit: Unit) -> Self {
        Self { counted: Some((unit, Progress::reported_to(self.host.clone()))), ..self }
    }

    pub fn explaining_by_running(&self, is_allowed: bool) -> Self {
        Self { explains_by_running: is_allowed, ..self.clone() }
    }

    /// Gives the counter for work of this kind. It tells nobody if the request is counted in another unit.
    pub fn progress(&self, unit: Unit) -> Progress {
        match &self.counted {
            Some((counted, progress)) if *counted == unit => progress.clone(),
            _ => Progress::default(),
        }
    }

    /// Gives a runner whose Python gets an interpreter in which nothing has run yet, not even the same code.
    pub fn with_fresh_python(&self) -> Self {
        Self { programs: Rc::new(Programs::in_fresh_interpreters()), ..self.clone() }
    }

    pub async fn load(&self, module: Module) -> Result<LoadedModule> {
        Ok(LoadedModule { module, function: self.host.module(module).await? })
    }

    /// Loads a module, and calls it once.
    pub async fn call<T: DeserializeOwned>(&self, module: Module, input: &[u8]) -> Result<T> {
        self.load(module).await?.call(input)
    }
}

/// A module that can be called without waiting.
#[derive(Clone)]
pub struct LoadedModule {
    module: Module,
    function: ModuleFunction,
}

impl LoadedModule {
    /// Calls a module whose answer is a `Result<T>`, encoded with postcard.
    pub fn call<T: DeserializeOwned>(&self, input: &[u8]) -> Result<T> {
        postcard::from_bytes(&(self.function)(input)?).map_err(|_| {
            Error::unreadable(format!("the page and its {} do not match; reload the page", self.module.0)).of_the_host()
        })?
    }
}
