//! Ties the algorithm, its recording and its snapshots to the traits by which any lab is run and shown.

use super::about::ABOUT;
use super::input::Output;
use super::instance::Instance;
use super::moves::Event;
use super::picture::program_words::{borrow_error, unchecked};
use super::program::picture::dump;
use super::run::RegionsRecording;
use super::schema::{FIELDS, LIFETIMES, LIVE_AT, PROGRAM, UNIVERSAL};
use super::snapshot::Snapshot;
use super::strategy::{cheapest_strategy, checked_strategy};
use super::view::{Recorded, View};
use super::{checks, listing, narration, picture, quiz, result, side_tables};
use faultline_base::{Draft, Error, Name, Result, Sentence};
use faultline_core::algorithm::{self, Algorithm, Recording};
use faultline_core::draft::check::read_input;
use faultline_core::lab::About;
use faultline_core::picture::{Drawing, Viewport};
use faultline_core::run::{Check, Narration, Quiz, ResultRow, RunOptions, SideTable, Steps};

/// Every point may have to reach every lifetime. That is slow if the number of lifetimes times the number of points is
/// above this.
const COSTLY_FROM: usize = 1_500_000;

pub struct RegionsAlgorithm;

impl Algorithm for RegionsAlgorithm {
    const ABOUT: &'static About = &ABOUT;

    type Instance = Instance;
    type Recording = RegionsRecording;
    type Output = Output;

    fn prepare(draft: &Draft) -> Result<Instance> {
        if draft.has(PROGRAM.key) {
            return Err(Error::invalid("this needs a constraint graph; turn the program into one first"));
        }
        Instance::new(read_input(&FIELDS, draft)?)
    }

    fn run(instance: Instance, options: RunOptions) -> Result<RegionsRecording> {
        let strategy = checked_strategy(options.strategy, &options.code)?;
        Ok(RegionsRecording::new(instance, strategy, options))
    }

    fn output(run: &RegionsRecording) -> Output {
        result::output(&run.history)
    }

    fn solve(instance: Instance, options: RunOptions) -> Result<Output> {
        let cheapest = cheapest_strategy(options.strategy, &options.code)?;
        let run = RegionsRecording::new(instance, cheapest, options);
        run.steps.outline.finished()?;
        Ok(result::output(&run.history))
    }

    fn warnings(instance: &Instance) -> Vec<String> {
        instance.warnings.clone()
    }

    fn is_costly(draft: &Draft) -> bool {
        let groups = [&LIVE_AT, &UNIVERSAL].into_iter().flat_map(|field| draft.get(field.key).entries());
        let points: usize = groups.map(|(_, points)| points.items().len()).sum();
        draft.get(LIFETIMES.key).items().len().saturating_mul(points) > COSTLY_FROM
    }

    fn least_output_bytes(output: &Output) -> u64 {
        let bytes = |point: &Name| if let Name::Text(text) = point { text.len() as u64 + 3 } else { 2 };
        output.points.iter().flat_map(|(_, points)| points).map(bytes).sum()
    }
}

impl Recording for RegionsRecording {
    type Event = Event;
    type View = View;
    type Recorded = Recorded;
    type Snapshot<'a> = Snapshot<'a>;

    fn steps(&self) -> &Steps<Event> {
        &self.steps
    }

    fn snapshot(&self, step: usize) -> Snapshot<'_> {
        self.at(step)
    }

    fn listing(&self) -> Vec<&'static str> {
        listing::listing(self.history.strategy).into()
    }

    fn narrate(&self, step: usize) -> Narration {
        narration::narrate(self, step)
    }

    fn result(&self) -> Vec<ResultRow> {
        result::rows(&self.history)
    }

    fn quiz(&self, step: usize) -> Option<Quiz> {
        quiz::quiz(self, step)
    }

    fn is_idle(&self, step: usize) -> bool {
        matches!(self.steps.event(step), Some(Event::Constraint { grew: false, .. } | Event::Judge { yes: false, .. }))
    }

    fn side_tables(&self, step: usize, view: &View, recorded: &Recorded) -> Vec<SideTable> {
        side_tables::side_tables(&self.at(step), view, recorded, &self.table_memos)
    }
}

impl algorithm::Snapshot for Snapshot<'_> {
    type View = View;

    fn checks(&self) -> Vec<Check> {
        checks::checks(self)
    }

    fn draw(&self, view: &View, viewport: Viewport) -> Drawing {
        dump::drawing(self, view, viewport).unwrap_or_else(|| picture::draw(self, view, viewport))
    }

    fn remark(&self, view: &View) -> Option<Sentence> {
        dump::verdict(self, view).or_else(|| borrow_error(self, view)).or_else(|| unchecked(self, view))
    }
}
