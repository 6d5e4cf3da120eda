//! A finished run with its types hidden, so that the page can hold that of any lab.

use crate::picture::{Drawing, Viewport};
use crate::rules::CompiledRules;
use crate::run::{Check, Narration, Outline, Quiz, ResultRow, SideTable};
use faultline_base::{Draft, Value};
use serde::{Deserialize, Serialize};
use std::any::Any;

/// A finished run. All that is shown is a pure function of it and a step. Most of these are `Lab`'s functions.
pub trait AnyRun: Any {
    fn outline(&self) -> &Outline;
    fn rules(&self) -> &CompiledRules;
    fn warnings(&self) -> &[String];
    fn listing(&self) -> Vec<&str>;
    /// Unlike the lab's own, this also tells of a halt.
    fn narrate(&self, step: usize) -> Narration;
    fn remark(&self, step: usize, view: &Value) -> Option<String>;
    fn checks(&self, step: usize) -> Vec<Check>;
    fn result(&self) -> Vec<ResultRow>;
    fn draw(&self, step: usize, view: &Value, viewport: Viewport) -> Drawing;
    fn side_tables(&self, step: usize, view: &Value, recorded: &Value) -> Vec<SideTable>;
    fn quiz(&self, step: usize) -> Option<Quiz>;
    fn is_idle(&self, step: usize) -> bool;
    /// The first step at which another run of the same lab and input does something else.
    fn first_difference(&self, other: &dyn AnyRun) -> Option<usize>;

    /// It is called once, before anything else is asked.
    fn note_recorded(&self, _recorded: &Value) {}

    /// For an input that is source code.
    fn source_notes(&self) -> Option<SourceNotes> {
        None
    }

    // The rest is for the user's Python.

    fn python_step(&self, _step: usize) -> Option<PythonStep> {
        None
    }

    /// What the condition on the step's line gave, and what that line printed.
    fn truth_and_output(&self, _step: usize) -> (Option<bool>, &str) {
        (None, "")
    }

    /// False if it has no function for this input, so that the built-in code did everything.
    fn ran_the_users_code(&self) -> bool {
        true
    }
}

/// What is shown beside the user's Python.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct PythonStep {
    pub variables: Vec<ShownVariable>,
    /// The end of what has been printed so far.
    pub output: String,
    /// The line at which the run halts, and why.
    pub failure: Option<(usize, String)>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct ShownVariable {
    pub name: String,
    pub value: String,
    /// Whether this step has changed it.
    pub is_new: bool,
}

/// What the editor shows of a run on source code.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceNotes {
    pub marks: Vec<SourceMark>,
    /// The same problem in the lab's usual form of input, and the view that shows the code beside it.
    pub plain_input: Draft,
    pub plain_view: Value,
}

/// A stretch of one line to underline. Lines count from 1, and columns, in characters, from 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceMark {
    pub line: u32,
    pub column: u32,
    /// None for the end of the line.
    pub end_column: Option<u32>,
    pub message: String,
}

/// What is said at the step at which a run halts. None at any other.
pub fn narrate_halt(run: &dyn AnyRun, step: usize) -> Option<Narration> {
    let Outline { last, halt, .. } = run.outline();
    let halt = halt.as_ref().filter(|_| step >= *last)?;
    let blamed_line = halt.condition.and_then(|condition| {
        let hole = format!("{{{}}}", run.rules().conditions[condition].spec.name);
        run.listing().iter().position(|line| line.contains(&hole)).map(|index| index + 1)
    });
    Some(Narration::new(blamed_line.unwrap_or_else(|| run.narrate(last - 1).line), halt.sentence()))
}
