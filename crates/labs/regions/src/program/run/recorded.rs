//! A program's run as the stage and the API use any run.

use super::beats::{ProgramStep, beats, solver_step};
use super::solved::Solved;
use super::view::ProgramView;
use super::{narration, output, why};
use crate::checks;
use crate::moves::Event;
use crate::program::picture;
use crate::run::RegionsRecording;
use faultline_base::{Sentence, ViewOptions};
use faultline_core::code::CompiledCode;
use faultline_core::draft::typed::from_options;
use faultline_core::picture::{Drawing, Viewport};
use faultline_core::run::narrate_halt;
use faultline_core::run::{self, SourceNotes};
use faultline_core::run::{Check, Narration, Outline, Quiz, ResultRow, Steps};
use faultline_interpreter::ending::Ending;
use faultline_rust::facts::Facts;
use std::any::Any;

const ALL_ERRORS: &str = "Every error is reported";

pub struct ProgramRun {
    facts: Facts,
    solver: RegionsRecording,
    steps: Steps<ProgramStep>,
    warnings: Vec<String>,
    /// How a run of the program ends, if it was tried in order to explain an error.
    pub trial: Option<Ending>,
}

impl ProgramRun {
    pub fn new(facts: Facts, solver: RegionsRecording, warnings: Vec<String>) -> Self {
        let steps = beats(Solved { facts: &facts, history: &solver.history }, &solver.steps);
        Self { facts, solver, steps, warnings, trial: None }
    }

    pub fn solved(&self) -> Solved<'_> {
        Solved { facts: &self.facts, history: &self.solver.history }
    }

    fn solver_step(&self, step: usize) -> usize {
        solver_step(&self.solver.steps, &self.steps, step)
    }
}

impl run::Run for ProgramRun {
    fn outline(&self) -> &Outline {
        &self.steps.outline
    }

    fn code(&self) -> &CompiledCode {
        &self.solver.code
    }

    fn listing(&self) -> Vec<&'static str> {
        narration::listing(self.solved().history.strategy)
    }

    fn warnings(&self) -> &[String] {
        &self.warnings
    }

    fn narrate(&self, step: usize) -> Narration {
        narrate_halt(self, step).unwrap_or_else(|| {
            narration::narrate(self.solved(), &self.solver, self.steps.event(step), self.trial.as_ref())
        })
    }

    fn remark(&self, step: usize, view: &ViewOptions) -> Option<Sentence> {
        let lifetime = from_options::<ProgramView>(view).chosen(self.solved())?;
        why::chain(self.solved(), lifetime, self.solver_step(step))
            .map(|chain| narration::reasons(self.solved(), lifetime, &chain))
    }

    fn checks(&self, step: usize) -> Vec<Check> {
        let is_judged = matches!(self.steps.event(step), Some(ProgramStep::Problem { .. } | ProgramStep::Done));
        let missed = self
            .solved()
            .missed()
            .next()
            .filter(|_| is_judged)
            .map(|problem| problem.diagnostic.message.plain().trim_end_matches('.').into());
        let mut checks = checks::checks(&self.solver.at(self.solver_step(step)));
        checks.push(Check::judge(ALL_ERRORS, missed, (!is_judged).then(|| "not looked for yet".into())));
        checks
    }

    fn result(&self) -> Vec<ResultRow> {
        output::rows(self.solved())
    }

    fn draw(&self, step: usize, view: &ViewOptions, viewport: Viewport) -> Drawing {
        let moment = picture::ProgramSnapshot {
            solved: self.solved(),
            step: self.steps.event(step),
            solver_step: self.solver_step(step),
        };
        picture::draw(&moment, &from_options(view), viewport)
    }

    fn quiz(&self, step: usize) -> Option<Quiz> {
        narration::quiz(self.solved(), self.steps.event(step + 1)?, step)
    }

    fn is_idle(&self, step: usize) -> bool {
        matches!(self.steps.event(step), Some(ProgramStep::Solver(_, Event::Constraint { grew: false, .. })))
    }

    fn first_difference(&self, other: &dyn run::Run) -> Option<usize> {
        self.steps.first_difference(&(other as &dyn Any).downcast_ref::<Self>()?.steps)
    }

    fn source_notes(&self) -> Option<SourceNotes> {
        Some(output::source_notes(self.solved()))
    }
}
