//! The state at one step, and the check that judges it.

use super::input::Input;
use faultline_core::run::Check;

pub struct Snapshot<'a> {
    pub input: &'a Input,
    pub progress: Progress,
}

#[derive(Clone, Copy)]
pub struct Progress {
    pub low: i64,
    pub high: i64,
    pub looking_at: Option<usize>,
    /// Once the search is over: where it found the target, if it did.
    pub answer: Option<Option<usize>>,
}

impl Progress {
    pub fn start(input: &Input) -> Self {
        Self { low: 0, high: input.keys.len() as i64 - 1, looking_at: None, answer: None }
    }
}

impl Snapshot<'_> {
    /// The index of the target, if the search has said that it is not there.
    pub fn missed(&self) -> Option<usize> {
        self.input.keys.iter().position(|&key| key == self.input.target).filter(|_| self.progress.answer == Some(None))
    }

    pub fn target_is_found(&self) -> Check {
        let breach = self.missed().map(|index| format!("it is at index {index}"));
        Check::judge(
            "The target is found if it is there",
            breach,
            self.progress.answer.is_none().then(|| "not yet".into()),
        )
    }
}
