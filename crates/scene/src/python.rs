//! The way from a scene to the user's Python. It leads through a pointer that only the worker and `python.js` set, so
//! that the page's module holds nothing of what is behind it.

use crate::LabId;
use faultline_base::{Draft, Result};
use faultline_core::engine::AnyRun;
use faultline_core::interpreter::tasks;
use faultline_core::rules::{CompiledRules, python_needs_its_module};
use faultline_core::run::Keep;
use std::cell::Cell;

type Record = fn(LabId, &Draft, CompiledRules, Keep) -> Result<Box<dyn AnyRun>>;

thread_local! {
    static RECORD: Cell<Option<Record>> = const { Cell::new(None) };
}

/// As `tasks::allow`.
pub fn allow(is_allowed: bool) {
    RECORD.set(Some(|lab, input, rules, keep| lab.services().python()?.record(input, rules, keep)));
    tasks::allow(is_allowed);
}

pub(super) fn record(lab: LabId, input: &Draft, rules: CompiledRules, keep: Keep) -> Result<Box<dyn AnyRun>> {
    RECORD.get().ok_or_else(python_needs_its_module)?(lab, input, rules, keep)
}
