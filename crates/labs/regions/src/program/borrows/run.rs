//! A program's borrows as a run that has only its step 0, so that links, lessons and exports treat it like any other.

use super::{moving, picture, report};
use crate::program::run::output;
use crate::program::run::solved::Solved;
use crate::run::RegionsRecording;
use faultline_base::ViewOptions;
use faultline_core::code::CompiledCode;
use faultline_core::picture::for_lessons::numbers_in;
use faultline_core::picture::{Drawing, HAND, Viewport};
use faultline_core::run::{Check, Narration, Outline, ResultRow, Run, SourceNotes};
use faultline_interpreter::ending::Ending;
use faultline_rust::facts::Facts;

const INCOMPLETE: &str = "A function is too long to be given lanes. Its errors are reported all the same.";

pub struct BorrowsRun {
    facts: Facts,
    solver: RegionsRecording,
    outline: Outline,
    warnings: Vec<String>,
    /// How a run of the program ends, if it was tried in order to explain an error.
    trial: Option<Ending>,
}

impl BorrowsRun {
    pub fn new(facts: Facts, solver: RegionsRecording, trial: Option<Ending>) -> Self {
        let warnings = Vec::from_iter(facts.lanes.is_incomplete.then(|| INCOMPLETE.into()));
        Self { facts, solver, outline: Outline::default(), warnings, trial }
    }

    fn solved(&self) -> Solved<'_> {
        Solved { facts: &self.facts, history: &self.solver.history }
    }
}

impl Run for BorrowsRun {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn code(&self) -> &CompiledCode {
        &self.solver.code
    }

    fn listing(&self) -> Vec<&str> {
        vec![""]
    }

    fn warnings(&self) -> &[String] {
        &self.warnings
    }

    fn narrate(&self, _step: usize) -> Narration {
        Narration::new(1, report::verdict(self.solved()))
    }

    fn checks(&self, _step: usize) -> Vec<Check> {
        Vec::new()
    }

    fn result(&self) -> Vec<ResultRow> {
        output::rows(self.solved())
    }

    fn draw(&self, _step: usize, view: &ViewOptions, viewport: Viewport) -> Drawing {
        let movable = view.get(HAND.key).text().and_then(|hand| numbers_in(hand).next());
        let Some(line) = movable.filter(|_| viewport.is_beside_the_program) else {
            return picture::draw(self.solved(), viewport);
        };
        let mut drawing = picture::draw(self.solved(), Viewport { width: viewport.width - moving::WIDTH, ..viewport });
        moving::add_buttons(&mut drawing, &self.facts.lines, line);
        drawing
    }

    fn is_idle(&self, _step: usize) -> bool {
        false
    }

    fn source_notes(&self) -> Option<SourceNotes> {
        let borrows = Some(report::report(self.solved(), self.trial.as_ref()));
        Some(SourceNotes { borrows, ..output::source_notes(self.solved()) })
    }
}
