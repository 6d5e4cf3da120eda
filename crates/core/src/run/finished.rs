//! A finished run with its types hidden, so that the page can hold a run of any lab.

use super::borrow_report::BorrowReport;
use super::{Check, Narration, Outline, Quiz, ResultRow, SideTable, TraceTable, no_trace_table};
use crate::code::CompiledCode;
use crate::picture::{Drawing, Viewport};
use crate::python::CodeReading;
use faultline_base::{Draft, Result, Sentence, ViewOptions};
use serde::{Deserialize, Serialize};
use std::any::Any;

/// A finished run of any input form. All that is shown is a pure function of it and a step.
pub trait Run: Any {
    fn outline(&self) -> &Outline;

    fn code(&self) -> &CompiledCode;

    /// Gives the code as it is shown, with `{name}` where a condition goes.
    fn listing(&self) -> Vec<&str>;

    /// Gives a line of the listing, counted from 1, with its conditions in their places.
    fn filled_line(&self, line: usize) -> String {
        self.code().filled(self.listing()[line - 1])
    }

    fn narrate(&self, step: usize) -> Narration;

    fn checks(&self, step: usize) -> Vec<Check>;

    /// Gives the result in words. This is only asked of a run that finished.
    fn result(&self) -> Vec<ResultRow>;

    fn draw(&self, step: usize, view: &ViewOptions, viewport: Viewport) -> Drawing;

    /// Tells whether the step leaves everything as it was, so that the player may skip it.
    fn is_idle(&self, step: usize) -> bool;

    fn warnings(&self) -> &[String] {
        &[]
    }

    /// Gives a sentence to follow the step's own, for which the view's annotations are needed.
    fn remark(&self, _step: usize, _view: &ViewOptions) -> Option<Sentence> {
        None
    }

    fn side_tables(&self, _step: usize, _view: &ViewOptions) -> Vec<SideTable> {
        Vec::new()
    }

    /// Fails if the lab has no trace table, or if this run is too large for one.
    fn trace_table(&self) -> Result<TraceTable> {
        Err(no_trace_table())
    }

    /// If the next step is a decision, gives the question to ask about it.
    fn quiz(&self, _step: usize) -> Option<Quiz> {
        None
    }

    /// Finds the first step at which another run of the same input does something else, if their steps can be matched.
    fn first_difference(&self, _other: &dyn Run) -> Option<usize> {
        None
    }

    /// A run has these if its input is a program's text.
    fn source_notes(&self) -> Option<SourceNotes> {
        None
    }

    /// A run has this if its code had to be examined, to tell which function does what.
    fn code_reading(&self) -> Option<CodeReading> {
        None
    }

    /// A run has this if it carries out the user's code line by line.
    fn debugger(&self, _step: usize) -> Option<DebuggerView> {
        None
    }
}

/// What is shown beside the user's code while it runs line by line.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct DebuggerView {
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
    /// Whether this step has changed the variable.
    pub is_new: bool,
}

/// What the editor shows of a run on source code.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceNotes {
    pub marks: Vec<SourceMark>,
    /// The same problem in the lab's usual form of input, and the view that shows the code beside it.
    pub plain_input: Draft,
    pub plain_view: ViewOptions,
    /// Whether the program has an error under the correct code.
    pub is_rejected: bool,
    /// If the program is being run, the functions that a run can start from, and the position of the one that it does.
    pub starts: Option<(Vec<Start>, usize)>,
    /// This is set while the program's borrows are shown.
    pub borrows: Option<BorrowReport>,
}

/// A function that a run can start from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Start {
    Main,
    Test(String),
}

/// A stretch of one line to underline. Lines count from 1, and columns, in characters, from 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceMark {
    pub line: u32,
    pub column: u32,
    /// The column at which the mark ends, or None if it goes to the end of the line.
    pub end_column: Option<u32>,
    pub message: String,
}

/// Says why a run halts, if this is the step at which it does. Returns None at any other step.
pub fn narrate_halt(run: &dyn Run, step: usize) -> Option<Narration> {
    let Outline { last, halt, .. } = run.outline();
    let halt = halt.as_ref().filter(|_| step >= *last)?;
    let blamed_line = halt.condition.and_then(|condition| {
        let hole = format!("{{{}}}", run.code().conditions[condition].spec.name);
        run.listing().iter().position(|line| line.contains(&hole)).map(|index| index + 1)
    });
    Some(Narration::new(blamed_line.unwrap_or_else(|| run.narrate(last - 1).line), halt.sentence()))
}
