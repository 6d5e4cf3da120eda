//! Ties the algorithm, its recording and its snapshots to the traits by which any lab is run and shown.

use super::about::ABOUT;
use super::event::Event;
use super::instance::Instance;
use super::output::Output;
use super::run::HeapRecording;
use super::snapshot::Snapshot;
use super::view::View;
use super::{checks, listing, narration, picture, quiz, result, schema, trace_table};
use faultline_base::{Draft, Result};
use faultline_core::algorithm::{self, Algorithm, Recording};
use faultline_core::code::Words;
use faultline_core::lab::About;
use faultline_core::picture::{Drawing, Viewport};
use faultline_core::run::{Check, Narration, Quiz, ResultRow, RunOptions, Steps, TraceTable};

pub struct HeapAlgorithm;

impl Algorithm for HeapAlgorithm {
    const ABOUT: &'static About = &ABOUT;

    type Instance = Instance;
    type Recording = HeapRecording;
    type Output = Output;

    fn prepare(draft: &Draft) -> Result<Instance> {
        Instance::new(schema::parse(draft)?)
    }

    fn run(instance: Instance, options: RunOptions) -> Result<HeapRecording> {
        let run = HeapRecording::new(instance, options);
        if run.refusal.is_some() {
            // If the script is valid under the correct code, then the chosen code extracted the wrong element. That is
            // shown as a crash, and is no error in the input.
            Self::validate(run.history.instance.clone())?;
        }
        Ok(run)
    }

    fn output(run: &HeapRecording) -> Output {
        result::output(run)
    }

    /// Solves without steps. There is then no crash to show, so an impossible command is `invalid` under any code.
    fn solve(instance: Instance, options: RunOptions) -> Result<Output> {
        let run = HeapRecording::new(instance, options);
        run.refusal.clone().map_or(Ok(()), Err)?;
        run.steps.outline.finished()?;
        Ok(result::output(&run))
    }

    /// Runs the script, since whether a command is possible depends on what earlier extracts took out.
    fn validate(instance: Instance) -> Result<()> {
        HeapRecording::correct(instance).refusal.map_or(Ok(()), Err)
    }

    fn warnings(instance: &Instance) -> Vec<String> {
        instance.scale.warning().into_iter().collect()
    }

    fn words(instance: &Instance) -> Words {
        instance.scale.words.clone()
    }
}

impl Recording for HeapRecording {
    type Event = Event;
    type View = View;
    type Recorded = ();
    type Snapshot<'a> = Snapshot<'a>;

    fn steps(&self) -> &Steps<Event> {
        &self.steps
    }

    fn snapshot(&self, step: usize) -> Snapshot<'_> {
        self.at(step)
    }

    fn listing(&self) -> Vec<&'static str> {
        listing::listing(&self.history.instance)
    }

    fn narrate(&self, step: usize) -> Narration {
        narration::narrate(self, step)
    }

    fn result(&self) -> Vec<ResultRow> {
        result::rows(self)
    }

    fn quiz(&self, step: usize) -> Option<Quiz> {
        quiz::quiz(self, step)
    }

    fn is_idle(&self, step: usize) -> bool {
        use super::event::Event::{AtLeaf, AtRoot, CompareWithChild, CompareWithParent, Deeper, PickChild};
        let event = self.steps.event(step);
        matches!(
            event,
            Some(
                CompareWithParent { .. }
                    | PickChild { .. }
                    | CompareWithChild { .. }
                    | AtRoot
                    | AtLeaf { .. }
                    | Deeper { .. }
            )
        )
    }
}

impl algorithm::Snapshot for Snapshot<'_> {
    type View = View;

    fn checks(&self) -> Vec<Check> {
        checks::checks(self)
    }

    fn draw(&self, view: &View, viewport: Viewport) -> Drawing {
        picture::draw(self, view, viewport)
    }

    fn trace_table(&self) -> Result<TraceTable> {
        trace_table::trace_table(self)
    }
}
