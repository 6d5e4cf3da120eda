use super::recorder::{Keep, Recorder};
use crate::code::CompiledCode;
use crate::host::Progress;
use faultline_base::RealFigures;

/// How an input is to be run.
pub struct RunOptions<'a> {
    pub code: CompiledCode,
    /// One of the lab's strategies, or empty if it has none.
    pub strategy: &'a str,
    pub keep: Keep,
    /// What a real system did with this input, or null.
    pub recorded: &'a RealFigures,
    /// This is set if the input is a program whose own steps are wanted, and not those of its check.
    pub execution: Option<Execution<'a>>,
    /// Whether the input is a program of which only the borrows and the errors are wanted, without any steps.
    pub wants_borrows: bool,
    /// Counts the steps of a long run.
    pub progress: Progress,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Execution<'a> {
    /// The test to run in place of `main`.
    pub test: Option<&'a str>,
}

impl RunOptions<'_> {
    pub fn new(code: CompiledCode, keep: Keep) -> Self {
        Self {
            code,
            strategy: "",
            keep,
            recorded: RealFigures::NULL,
            execution: None,
            wants_borrows: false,
            progress: Progress::default(),
        }
    }

    pub fn recorder<Event: Copy + PartialEq>(&self) -> Recorder<Event> {
        Recorder::new(self.keep).counted_by(self.progress.clone())
    }
}
