//! Ties the algorithm, its recording and its snapshots to the traits by which any lab is run and shown.

use super::about::ABOUT;
use super::estimate::Forecast;
use super::instance::Instance;
use super::listing::Listing;
use super::moves::Event;
use super::output::Output;
use super::run::TenuringRecording;
use super::schema::{COLLECTIONS, MAX_THRESHOLD, OBJECTS};
use super::snapshot::Snapshot;
use super::sweep::USUAL_AGES;
use super::view::{Recorded, View};
use super::{checks, narration, picture, quiz, result, schema};
use faultline_base::{Draft, Result};
use faultline_core::algorithm::{self, Algorithm, Recording};
use faultline_core::draft::typed::from_options;
use faultline_core::lab::About;
use faultline_core::picture::{Drawing, Viewport};
use faultline_core::run::{Check, Narration, Quiz, ResultRow, RunOptions, SideTable, Steps};

/// A chart runs a workload once for each value of a setting. That is slow if its objects can be copied more than this
/// many times in all.
const COSTLY_FROM: f64 = 20_000.0;

pub struct TenuringAlgorithm;

impl Algorithm for TenuringAlgorithm {
    const ABOUT: &'static About = &ABOUT;

    type Instance = Instance;
    type Recording = TenuringRecording;
    type Output = Output;

    fn prepare(draft: &Draft) -> Result<Instance> {
        Instance::new(schema::parse(draft)?)
    }

    fn run(instance: Instance, options: RunOptions) -> Result<TenuringRecording> {
        // A workload that was estimated from a log is only one possibility, so its costs are given as ranges.
        let Recorded { thresholds, log, .. } = from_options(options.recorded);
        let forecast = thresholds.and_then(|thresholds| Forecast::new(&instance, &thresholds, log));
        let mut run = TenuringRecording::new(instance, options);
        run.history.forecast = forecast;
        Ok(run)
    }

    fn output(run: &TenuringRecording) -> Output {
        result::output(&run.history)
    }

    fn is_costly(draft: &Draft) -> bool {
        let [collections, maximum] =
            [&COLLECTIONS, &MAX_THRESHOLD].map(|field| draft.get(field.key).number().unwrap_or(0.0));
        draft.get(OBJECTS.key).items().len() as f64 * collections.min(maximum.max(USUAL_AGES as f64)) > COSTLY_FROM
    }
}

impl Recording for TenuringRecording {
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
        Listing::of(&self.history.instance).code.into()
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
        self.changes_nothing_at(step)
    }

    fn side_tables(&self, _step: usize, _view: &View, recorded: &Recorded) -> Vec<SideTable> {
        let one = recorded.threshold.map(|printed| result::beside_the_log(&self.history, printed));
        let all = recorded.thresholds.as_ref().map(|printed| result::estimate_beside_the_log(&self.history, printed));
        one.into_iter().chain(all).collect()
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
}
