//! Watches long work. The worker reports its progress, and the page hands a long run over to the worker.
//! This decides only where a scene is run, never what the run gives.

use std::cell::{Cell, RefCell};

/// How many steps a run makes between two looks.
pub const STRIDE: usize = 1 << 16;

/// What the progress of some work is counted in.
#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Step,
    TriedInput,
    MarkedHandIn,
}

struct Progress {
    unit: Unit,
    done: usize,
    report: Box<dyn Fn(usize)>,
}

thread_local! {
    static PROGRESS: RefCell<Option<Progress>> = const { RefCell::new(None) };
    /// Within `if_brief`: whether every run so far was brief.
    static IS_BRIEF: Cell<Option<bool>> = const { Cell::new(None) };
}

/// A run asks this after every [`STRIDE`] steps.
pub fn may_go_on() -> bool {
    advance(Unit::Step, STRIDE);
    IS_BRIEF.set(IS_BRIEF.get().map(|_| false));
    IS_BRIEF.get().is_none()
}

/// Does the work, unless one of its runs takes more than [`STRIDE`] steps.
pub fn if_brief<T>(work: impl FnOnce() -> T) -> Option<T> {
    let outer = IS_BRIEF.replace(Some(true));
    let result = work();
    (IS_BRIEF.replace(outer) == Some(true)).then_some(result)
}

/// Counts work that has been done, if progress is being reported in this unit.
pub fn advance(unit: Unit, amount: usize) {
    PROGRESS.with_borrow_mut(|progress| {
        if let Some(progress) = progress.as_mut().filter(|progress| progress.unit == unit) {
            progress.done = progress.done.saturating_add(amount);
            (progress.report)(progress.done);
        }
    });
}

/// `report` is given the count so far, whenever it grows.
pub fn with_progress<T>(unit: Unit, report: impl Fn(usize) + 'static, work: impl FnOnce() -> T) -> T {
    let outer = PROGRESS.replace(Some(Progress { unit, done: 0, report: Box::new(report) }));
    let result = work();
    PROGRESS.set(outer);
    result
}
