//! The labs and modules that the page has fetched so far, and work that is tried with just those.

use async_trait::async_trait;
use faultline_base::Result;
use faultline_core::host::{Host, Module, ModuleFunction, ReadyHost, Runner, Unit, unless_it_waits};
use faultline_core::lab::Lab;
use faultline_scene::LabId;
use std::cell::Cell;
use std::future::pending;
use std::rc::Rc;

/// Something that the page fetches only when it needs it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Download {
    Lab(LabId),
    Module(Module),
}

/// A download that has arrived.
#[derive(Clone)]
pub enum Fetched {
    Lab(&'static dyn Lab),
    Module(Module, ModuleFunction),
}

#[derive(Clone, Default)]
pub struct Downloads(pub ReadyHost);

/// What came of trying some work on the page's own thread, where nothing may wait or take long.
pub enum Trial<T> {
    Done(T),
    /// The work is waiting for this download.
    Needs(Download),
    /// One of its runs has many steps, so the work is better left to the worker.
    TooLong,
}

impl Downloads {
    pub fn add(&mut self, fetched: Fetched) {
        match fetched {
            Fetched::Lab(lab) => self.0.labs.push(lab),
            Fetched::Module(module, function) => self.0.modules.push((module, function)),
        }
    }

    pub fn lab(&self, lab: LabId) -> Option<&'static dyn Lab> {
        self.0.find_lab(lab.id())
    }

    pub fn has(&self, module: Module) -> bool {
        self.0.find_module(module).is_some()
    }

    pub fn try_out<T>(&self, work: impl AsyncFnOnce(&Runner) -> T) -> Trial<T> {
        let host =
            Rc::new(PageHost { ready: self.0.clone(), awaited: Cell::new(None), has_stopped_a_run: Cell::new(false) });
        let result = unless_it_waits(work(&Runner::new(host.clone()).counting(Unit::Step)));
        match (result, host.awaited.get()) {
            (Some(result), _) if !host.has_stopped_a_run.get() => Trial::Done(result),
            (None, Some(download)) => Trial::Needs(download),
            _ => Trial::TooLong,
        }
    }
}

/// The host of one trial. Whatever has not been fetched keeps the work waiting, and the trial then ends.
struct PageHost {
    ready: ReadyHost,
    awaited: Cell<Option<Download>>,
    has_stopped_a_run: Cell<bool>,
}

#[async_trait(?Send)]
impl Host for PageHost {
    async fn lab(&self, id: &str) -> Result<&'static dyn Lab> {
        if let Some(lab) = self.ready.find_lab(id) {
            return Ok(lab);
        }
        self.awaited.set(Some(Download::Lab(LabId::named(id)?)));
        pending().await
    }

    async fn module(&self, module: Module) -> Result<ModuleFunction> {
        if let Some(function) = self.ready.find_module(module) {
            return Ok(function.clone());
        }
        self.awaited.set(Some(Download::Module(module)));
        pending().await
    }

    /// Only the worker runs Python.
    async fn run_python(&self, _batch: &str) -> Result<Vec<String>> {
        pending().await
    }

    /// A run first reports after 65,536 steps, which is as many as the page has time for.
    fn report(&self, _done: usize) -> bool {
        self.has_stopped_a_run.set(true);
        false
    }
}
