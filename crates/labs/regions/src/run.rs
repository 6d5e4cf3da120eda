//! Runs the solver, and turns what was recorded into snapshots.

use super::algorithm;
use super::history::RegionHistory;
use super::input::Strategy;
use super::instance::Instance;
use super::moves::{Event, Solver};
use super::side_tables::TableMemos;
use super::snapshot::{Focus, Snapshot};
use faultline_base::limits::STEPS;
use faultline_core::code::CompiledCode;
use faultline_core::run::{RunOptions, Steps};

pub struct Run {
    pub history: RegionHistory,
    pub steps: Steps<Event>,
    pub code: CompiledCode,
    pub table_memos: TableMemos,
}

impl Run {
    pub fn new(instance: Instance, strategy: Strategy, options: RunOptions) -> Self {
        let mut solver = Solver::new(&instance.graph, options.recorder());
        let code = options.code;
        let ended = algorithm::solve(&mut solver, strategy, &code);
        let Solver { log, recorder, .. } = solver;
        let mut steps = recorder.finish(ended);
        if let Some(halt) = steps.outline.halt.as_mut().filter(|_| steps.outline.last + 1 == STEPS) {
            halt.cause += ". The components strategy needs far fewer";
        }
        Self { history: RegionHistory::new(instance, strategy, log), steps, code, table_memos: TableMemos::default() }
    }

    pub fn of_other_code(history: RegionHistory, code: CompiledCode) -> Self {
        Self { history, steps: Steps::none(), code, table_memos: TableMemos::default() }
    }

    pub fn at(&self, step: usize) -> Snapshot<'_> {
        let focus = match self.steps.event(step) {
            Some(Event::Link { link, .. }) => Focus::Link(link),
            Some(Event::Take { region } | Event::Judge { region, .. }) => Focus::Region(region),
            Some(Event::Collapse { component }) => Focus::Collapsing(component),
            Some(Event::Share { component }) => Focus::Sharing(component),
            Some(Event::Done) => Focus::Done,
            _ => Focus::Nothing,
        };
        Snapshot { history: &self.history, step, is_last: step >= self.steps.outline.last, focus }
    }
}
