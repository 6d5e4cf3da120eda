//! Ties a program's run to the traits by which any lab is run and shown.

use super::events::Event;
use super::input::Script;
use super::language::parse;
use super::listing::listing;
use super::moment::Moment;
use super::recording::ScriptRecording;
use super::{narration, output, picture, quiz};
use crate::about::ABOUT;
use crate::moves;
use crate::output::Output;
use crate::schema::SCRIPT;
use crate::view::View;
use faultline_base::{Draft, Place, Result};
use faultline_core::algorithm::{Algorithm, Recording, Snapshot};
use faultline_core::lab::About;
use faultline_core::picture::{Drawing, Viewport};
use faultline_core::run::{Check, Narration, Quiz, ResultRow, RunOptions, Steps};
use serde::de::IgnoredAny;

/// A program that is longer than this, or runs more statements, is left to the worker.
const COSTLY_BYTES: usize = 50_000;
const COSTLY_STATEMENTS: u64 = 3_000;

pub struct ScriptAlgorithm;

impl Algorithm for ScriptAlgorithm {
    const ABOUT: &'static About = &ABOUT;

    type Instance = Script;
    type Recording = ScriptRecording;
    type Output = Output;

    fn prepare(draft: &Draft) -> Result<Script> {
        Script::read(draft)
    }

    fn run(script: Script, options: RunOptions) -> Result<ScriptRecording> {
        Ok(ScriptRecording::new(script, options))
    }

    fn output(run: &ScriptRecording) -> Output {
        Output::Script(output::output(run))
    }

    fn is_costly(draft: &Draft) -> bool {
        let text = draft.get(SCRIPT.key).text().unwrap_or_default();
        text.len() > COSTLY_BYTES || parse(text).is_ok_and(|program| program.statements_run > COSTLY_STATEMENTS)
    }
}

impl Recording for ScriptRecording {
    type Event = Event;
    type View = View;
    type Recorded = IgnoredAny;
    type Snapshot<'a> = Moment<'a>;

    fn steps(&self) -> &Steps<Event> {
        &self.steps
    }

    fn snapshot(&self, step: usize) -> Moment<'_> {
        self.at(step)
    }

    fn listing(&self) -> Vec<&'static str> {
        listing(self.script.collector).into()
    }

    fn narrate(&self, step: usize) -> Narration {
        narration::narrate(&self.at(step))
    }

    fn locate_halt(&self, narration: Narration) -> Narration {
        let end = self.at(self.steps.outline.last);
        let is_the_programs =
            end.collection().is_none() && self.steps.outline.halt.as_ref().is_some_and(|halt| halt.condition.is_none());
        let row = narration::program_line(&end).map(|line| Place::cell(SCRIPT.key, line, 0));
        Narration { row, line: if is_the_programs { 1 } else { narration.line }, ..narration }
    }

    fn result(&self) -> Vec<ResultRow> {
        output::rows(self)
    }

    fn quiz(&self, step: usize) -> Option<Quiz> {
        quiz::quiz(&self.at(step))
    }

    fn is_idle(&self, step: usize) -> bool {
        match self.steps.event(step) {
            Some(Event::Sweep { block }) => !self.memory.block(block).is_freed_at(step),
            Some(Event::Threshold(moves::Event::Age { crossed, .. })) => !crossed,
            _ => false,
        }
    }
}

impl Snapshot for Moment<'_> {
    type View = View;

    fn checks(&self) -> Vec<Check> {
        narration::checks(self)
    }

    fn draw(&self, view: &View, viewport: Viewport) -> Drawing {
        picture::draw(self, view, viewport)
    }
}
