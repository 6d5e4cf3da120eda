//! Ties the algorithm, its recording and its snapshots to the traits by which any lab is run and shown.

use super::about::ABOUT;
use super::algorithm::binary_search;
use super::input::{Input, Output, SCHEMA, check_sorted};
use super::moves::{Event, SearchRecording};
use super::snapshot::Snapshot;
use super::{narration, picture};
use faultline_base::{Draft, Result};
use faultline_core::algorithm::{self, Algorithm, Recording};
use faultline_core::draft::check::read_input;
use faultline_core::lab::About;
use faultline_core::picture::{Drawing, Viewport};
use faultline_core::run::{Check, Narration, Quiz, ResultRow, RunOptions, Steps};

pub struct BinarySearch;

impl Algorithm for BinarySearch {
    const ABOUT: &'static About = &ABOUT;

    type Instance = Input;
    type Recording = SearchRecording;
    type Output = Output;

    fn prepare(draft: &Draft) -> Result<Input> {
        check_sorted(read_input(&SCHEMA, draft)?)
    }

    fn run(input: Input, options: RunOptions) -> Result<SearchRecording> {
        Ok(SearchRecording::new(input, options, binary_search))
    }

    fn output(run: &SearchRecording) -> Output {
        Output { index: run.found() }
    }
}

impl Recording for SearchRecording {
    type Event = Event;
    type View = ();
    type Recorded = ();
    type Snapshot<'a> = Snapshot<'a>;

    fn steps(&self) -> &Steps<Event> {
        &self.steps
    }

    fn snapshot(&self, step: usize) -> Snapshot<'_> {
        self.at(step)
    }

    fn listing(&self) -> Vec<&'static str> {
        narration::LISTING.into()
    }

    fn narrate(&self, step: usize) -> Narration {
        narration::narrate(self, step)
    }

    fn result(&self) -> Vec<ResultRow> {
        vec![ResultRow::new("index", self.found().map_or("none".into(), |index| index.to_string()))]
    }

    fn quiz(&self, step: usize) -> Option<Quiz> {
        narration::quiz(self, step)
    }
}

impl algorithm::Snapshot for Snapshot<'_> {
    type View = ();

    fn checks(&self) -> Vec<Check> {
        vec![self.target_is_found()]
    }

    fn draw(&self, _view: &(), viewport: Viewport) -> Drawing {
        picture::draw(self, viewport)
    }
}
