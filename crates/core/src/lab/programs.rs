//! What a lab whose input is a program tells the classroom about one, so that questions on it can be set and marked.

use serde::{Deserialize, Serialize};

/// What the compiler makes of a program.
pub struct Compiled {
    /// The errors, in the order of their lines.
    pub errors: Vec<CompileError>,
    /// For each line on which something happens, this has the name of the function that the line is in.
    pub functions: Vec<Option<String>>,
}

pub struct CompileError {
    /// The compiler's code for the error, such as `E0502`, if it has one.
    pub code: Option<String>,
    /// The line, counted from 1.
    pub line: usize,
    pub message: String,
    /// Whether an error of this kind is usually mended on another line.
    pub may_stay: bool,
}

/// What is to be found out by running a program.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct TrialRequest {
    /// The program that the question has set, and those of its lines that are to be looked for in the one that is run.
    pub given: String,
    pub wanted_lines: Vec<usize>,
    /// Whether the run goes on when it uses memory that is gone, and finds there what was there before.
    pub ignores_faults: bool,
}

/// What has come of running a program's `main` and all its tests.
#[derive(Clone, Serialize, Deserialize)]
pub struct Trial {
    /// This is None if the program has no `main`.
    pub main: Option<Attempt>,
    pub tests: Vec<TestAttempt>,
    /// For each wanted line, the places at which the program has the same code, however it is laid out.
    pub places: Vec<Vec<CodePlace>>,
    /// The number of places at which the program copies a value, as `clone` does.
    pub clones: usize,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Attempt {
    pub end: AttemptEnd,
    pub printed: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct TestAttempt {
    pub name: String,
    pub end: AttemptEnd,
    pub should_panic: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum AttemptEnd {
    Finished,
    /// It has panicked with this message.
    Panicked(String),
    Harmed(Harm),
    TooLong,
    /// It needs something that cannot be run, for this reason.
    CannotBeRun(String),
}

/// What goes wrong in memory when a rejected program is run.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Harm {
    Freed,
    OutOfScope,
    Unassigned,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct CodePlace {
    /// The line and the column at which the code starts.
    pub line: usize,
    pub column: usize,
    /// Whether `main` or a test has carried it out.
    pub has_run: bool,
}

impl AttemptEnd {
    /// Tells whether the program has come to an end of its own making.
    pub fn is_natural(&self) -> bool {
        matches!(self, Self::Finished | Self::Panicked(_))
    }
}

impl TestAttempt {
    pub fn passes(&self) -> bool {
        self.end.is_natural() && self.should_panic == matches!(self.end, AttemptEnd::Panicked(_))
    }
}
