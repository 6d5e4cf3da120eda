//! The host of the calls that are synchronous.

use super::{Host, Module};
use crate::code::python_needs_its_module;
use crate::lab::Lab;
use async_trait::async_trait;
use faultline_base::{Error, Result};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Wake, Waker};

/// The one function of a [`Module`], from bytes to bytes.
pub type ModuleFunction = Rc<dyn Fn(&[u8]) -> Result<Vec<u8>>>;

/// A host that never waits: it has only the labs and the modules that it was given, and it runs no Python.
#[derive(Clone, Default)]
pub struct ReadyHost {
    pub labs: Vec<&'static dyn Lab>,
    pub modules: Vec<(Module, ModuleFunction)>,
}

impl ReadyHost {
    pub fn find_lab(&self, id: &str) -> Option<&'static dyn Lab> {
        self.labs.iter().copied().find(|lab| lab.about().id == id)
    }

    pub fn find_module(&self, wanted: Module) -> Option<&ModuleFunction> {
        self.modules.iter().find(|(module, _)| *module == wanted).map(|(_, function)| function)
    }
}

#[async_trait(?Send)]
impl Host for ReadyHost {
    async fn lab(&self, id: &str) -> Result<&'static dyn Lab> {
        self.find_lab(id).ok_or_else(|| lacking(id))
    }

    async fn module(&self, module: Module) -> Result<ModuleFunction> {
        self.find_module(module).cloned().ok_or_else(|| lacking(module.0))
    }

    async fn run_python(&self, _batch: &str) -> Result<Vec<String>> {
        Err(python_needs_its_module().of_the_host())
    }
}

fn lacking(name: &str) -> Error {
    Error::unreadable(format!("the part “{name}” of Faultline is not available here")).of_the_host()
}

/// Gives the result of work whose host never waits.
///
/// # Panics
///
/// If the work does wait. That is a mistake of the caller, who chose the host, and no input can bring it about.
pub fn at_once<T>(work: impl Future<Output = T>) -> T {
    unless_it_waits(work).expect("a ready host never waits")
}

/// Does the work as far as it goes without waiting for anything outside it. Returns None if it then has to wait.
pub fn unless_it_waits<T>(work: impl Future<Output = T>) -> Option<T> {
    let was_woken = Arc::new(WasWoken(AtomicBool::new(true)));
    let waker = Waker::from(was_woken.clone());
    let mut work = std::pin::pin!(work);
    while was_woken.0.swap(false, Ordering::Relaxed) {
        if let Poll::Ready(result) = work.as_mut().poll(&mut Context::from_waker(&waker)) {
            return Some(result);
        }
    }
    None
}

struct WasWoken(AtomicBool);

impl Wake for WasWoken {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Ordering::Relaxed);
    }
}
