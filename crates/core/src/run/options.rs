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
    /// Counts the steps of a long run.
    pub progress: Progress,
}

impl RunOptions<'_> {
    pub fn new(code: CompiledCode, keep: Keep) -> Self {
        Self { code, strategy: "", keep, recorded: RealFigures::NULL, progress: Progress::default() }
    }

    pub fn recorder<Event: Copy + PartialEq>(&self) -> Recorder<Event> {
        Recorder::new(self.keep).counted_by(self.progress.clone())
    }
}
