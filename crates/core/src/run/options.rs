use super::recorder::{Keep, Recorder};
use crate::host::Progress;
use crate::rules::CompiledRules;
use faultline_base::Value;

/// How an input is to be run.
pub struct RunOptions<'a> {
    pub rules: CompiledRules,
    /// One of the lab's strategies, or empty if it has none.
    pub strategy: &'a str,
    pub keep: Keep,
    /// What a real system did with this input, or null.
    pub recorded: &'a Value,
    /// Counts the steps of a long run.
    pub progress: Progress,
}

impl RunOptions<'_> {
    pub fn new(rules: CompiledRules, keep: Keep) -> Self {
        Self { rules, strategy: "", keep, recorded: &Value::Null, progress: Progress::default() }
    }

    pub fn recorder<Event: Copy + PartialEq>(&self) -> Recorder<Event> {
        Recorder::new(self.keep).counted_by(self.progress.clone())
    }
}
