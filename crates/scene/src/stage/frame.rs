//! All that is shown of a scene at one step, as plain data, so that the worker can make it as well as the page.

use super::outcome::Outcome;
use super::test_table::TestResult;
use super::timeline::Timeline;
use faultline_base::{Place, Sentence};
use faultline_core::picture::{Drawing, Viewport};
use faultline_core::python::CodeReading;
use faultline_core::run::{Check, Quiz, SideTable};
use faultline_core::run::{DebuggerView, SourceNotes};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub step: usize,
    /// The first step that can be reached. An embed may narrow the range from here to `last`.
    pub first: usize,
    pub last: usize,
    /// Whether what the run will do is hidden, because the user is predicting it.
    pub conceals: bool,
    /// The question that has to be answered before the next step.
    pub quiz: Option<Quiz>,
    /// This is set where the user does the algorithm's work by hand. A step is then one round of that work.
    pub round: Option<ShownRound>,
    /// Whether any step of an open task has a question without an answer.
    pub has_questions_left: bool,
    /// Says whether the user's prediction of this step was right.
    pub feedback: Option<Sentence>,
    pub summary: Rc<Summary>,
    /// The side of the compared code comes first, if there is one, and that of the scene's own code is last.
    pub sides: Vec<Side>,
    /// Whether there are two sides, and room for only one at a time.
    pub fits_one_side: bool,

    /// The row of the input that the step is about.
    pub row: Option<Place>,
    pub checks: Vec<Check>,
    pub side_tables: Vec<SideTable>,
    pub timeline: Timeline,
    /// The variables and the output of the user's own code, if that runs line by line.
    pub debugger: Option<DebuggerView>,
}

impl Frame {
    pub fn is_at_end(&self) -> bool {
        self.step == self.last
    }

    /// Gives the side that runs the scene's own code.
    pub fn own_side(&self) -> &Side {
        &self.sides[self.sides.len() - 1]
    }
}

/// One part of a run that is done by hand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShownRound {
    pub prompt: String,
    /// Whether the round can still be answered. That ends once it has been judged.
    pub is_open: bool,
    /// Whether enough has been done for it to be judged.
    pub is_complete: bool,
    pub has_picks: bool,
    /// The picks, from 0 up, that have a button. Each has its label, and whether it is on.
    pub options: Vec<(String, bool)>,
}

/// What does not change from step to step.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub last: usize,
    /// The last step of the shorter of the runs that are shown.
    pub first_end: usize,
    /// The first step at which the two runs do something different.
    pub first_difference: Option<usize>,
    /// The code, with `{name}` where a condition goes.
    pub listing: Vec<String>,
    pub warnings: Vec<String>,
    pub outcome: Outcome,
    /// How the compared code ends. Without any, this is how the correct code ends, unless that is the scene's own.
    pub other_outcome: Option<Outcome>,
    pub tests: Vec<TestResult>,
    pub source: Option<SourceNotes>,
    pub code_reading: Option<CodeReading>,
}

/// The picture and the sentence of one run.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Side {
    /// The name of this side's code.
    pub label: String,
    /// Whether this side has gone wrong by this step. It is only set while two sides are compared.
    pub is_broken: bool,
    pub sentence: Sentence,
    /// The current line of the listing, counted from 1, and its text with this side's conditions in it.
    pub line: usize,
    pub code: String,
    /// The current condition with its values.
    pub values: Option<String>,
    pub drawing: Rc<Drawing>,
}

/// How the page wants its frames. None of this is part of a scene.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FrameOptions {
    pub viewport: Viewport,
    /// Whether Next and Previous pass over steps that change nothing.
    pub skips_idle: bool,
    /// A bit for each option of the quiz that is picked so far.
    pub picked: u32,
    /// Whether a program may be run just to explain its errors.
    pub explains_by_running: bool,
}

impl FrameOptions {
    pub fn of(viewport: Viewport) -> Self {
        Self { viewport, skips_idle: false, picked: 0, explains_by_running: false }
    }
}
