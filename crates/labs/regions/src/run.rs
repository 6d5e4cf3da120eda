//! Runs the solver, and turns what was recorded into snapshots.

use super::algorithm;
use super::history::LifetimeHistory;
use super::instance::Instance;
use super::moves::{Event, Solver};
use super::side_tables::TableMemos;
use super::snapshot::{Focus, Snapshot};
use super::strategy::Strategy;
use faultline_base::limits::STEPS;
use faultline_core::code::CompiledCode;
use faultline_core::run::{RunOptions, Steps};

pub struct RegionsRecording {
    pub history: LifetimeHistory,
    pub steps: Steps<Event>,
    pub code: CompiledCode,
    pub table_memos: TableMemos,
}

impl RegionsRecording {
    pub fn new(instance: Instance, strategy: Strategy, options: RunOptions) -> Self {
        let mut solver = Solver::new(&instance.graph, options.recorder());
        let code = options.code;
        let ended = algorithm::solve(&mut solver, strategy, &code);
        let Solver { log, recorder, .. } = solver;
        let mut steps = recorder.finish(ended);
        if let Some(halt) = steps.outline.halt.as_mut().filter(|_| steps.outline.last + 1 == STEPS) {
            halt.cause += ". The components strategy needs far fewer";
        }
        Self { history: LifetimeHistory::new(instance, strategy, log), steps, code, table_memos: TableMemos::default() }
    }

    /// Wraps a history that the user's Python has made. It has no events.
    pub fn of_other_code(history: LifetimeHistory, code: CompiledCode) -> Self {
        Self { history, steps: Steps::none(), code, table_memos: TableMemos::default() }
    }

    pub fn at(&self, step: usize) -> Snapshot<'_> {
        let focus = match self.steps.event(step) {
            Some(Event::Constraint { constraint, .. }) => Focus::Constraint(constraint),
            Some(Event::Take { lifetime } | Event::Judge { lifetime, .. }) => Focus::Lifetime(lifetime),
            Some(Event::Collapse { component }) => Focus::Collapsing(component),
            Some(Event::Share { component }) => Focus::Sharing(component),
            Some(Event::Done) => Focus::Done,
            _ => Focus::Nothing,
        };
        Snapshot { history: &self.history, step, is_last: step >= self.steps.outline.last, focus }
    }
}
