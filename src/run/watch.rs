//! Watches the length of runs. The worker reports their progress, and the page hands a long one over to the worker.
//! This decides only where a scene is run, never what the run gives.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// How many steps a run makes between two looks.
pub const STRIDE: usize = 1 << 16;

/// Says whether the run may go on.
type Watcher = Box<dyn FnMut() -> bool>;

thread_local! {
    static WATCHER: RefCell<Option<Watcher>> = const { RefCell::new(None) };
}

pub fn may_go_on() -> bool {
    WATCHER.with_borrow_mut(|watcher| watcher.as_mut().is_none_or(|watcher| watcher()))
}

fn watched<T>(watcher: Watcher, work: impl FnOnce() -> T) -> T {
    let outer = WATCHER.replace(Some(watcher));
    let result = work();
    WATCHER.set(outer);
    result
}

/// Does the work, unless one of its runs takes more than [`STRIDE`] steps.
pub fn if_brief<T>(work: impl FnOnce() -> T) -> Option<T> {
    let is_brief = Rc::new(Cell::new(true));
    let seen = is_brief.clone();
    let stop = move || {
        seen.set(false);
        false
    };
    Some(watched(Box::new(stop), work)).filter(|_| is_brief.get())
}

/// `report` is given the steps made so far, over all the runs of the work.
pub fn with_progress<T>(report: impl Fn(usize) + 'static, work: impl FnOnce() -> T) -> T {
    let mut steps = 0_usize;
    let count = move || {
        steps = steps.saturating_add(STRIDE);
        report(steps);
        true
    };
    watched(Box::new(count), work)
}
