use super::{Host, Module, Progress, Unit};
use crate::python::interpreter::Programs;
use faultline_base::{Error, Result};
use serde::de::DeserializeOwned;
use std::rc::Rc;

/// What one request is carried out with: a host, the count of its progress, and the Python that it has loaded so far.
#[derive(Clone)]
pub struct Runner {
    pub host: Rc<dyn Host>,
    counted: Option<(Unit, Progress)>,
    pub(crate) programs: Rc<Programs>,
}

impl Runner {
    pub fn new(host: Rc<dyn Host>) -> Self {
        Self { host, counted: None, programs: Rc::default() }
    }

    /// Makes the runner report progress to its host, in this unit.
    pub fn counting(self, unit: Unit) -> Self {
        Self { counted: Some((unit, Progress::reported_to(self.host.clone()))), ..self }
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

    /// Calls a module whose answer is a `Result<T>`, encoded with postcard.
    pub async fn call<T: DeserializeOwned>(&self, module: Module, input: &[u8]) -> Result<T> {
        let answer = self.host.call(module, input).await?;
        postcard::from_bytes(&answer).map_err(|_| {
            Error::unreadable(format!("the page and its {} do not match; reload the page", module.0)).of_the_host()
        })?
    }
}
