use super::Host;
use std::cell::Cell;
use std::rc::Rc;

/// What the progress of some work is counted in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    Step,
    TriedInput,
    MarkedHandIn,
}

/// Adds up the work that is done, and tells the host. The default tells nobody. Clones share their count.
#[derive(Clone, Default)]
pub struct Progress(Option<Rc<Counter>>);

struct Counter {
    host: Rc<dyn Host>,
    done: Cell<usize>,
}

impl Progress {
    pub(super) fn reported_to(host: Rc<dyn Host>) -> Self {
        Self(Some(Rc::new(Counter { host, done: Cell::new(0) })))
    }

    pub fn expect(&self, total: usize) {
        if let Some(counter) = &self.0 {
            counter.host.expect(total);
        }
    }

    /// Returns false if the host wants the work to stop.
    pub fn advance(&self, amount: usize) -> bool {
        let Some(counter) = &self.0 else { return true };
        counter.done.update(|done| done.saturating_add(amount));
        counter.host.report(counter.done.get())
    }
}
