//! The state at one step, and the check that judges it.

use super::input::Input;
use faultline_core::run::Check;

pub struct Snapshot<'a> {
    pub input: &'a Input,
    pub state: SearchState,
}

#[derive(Clone, Copy)]
pub struct SearchState {
    pub low: i64,
    pub high: i64,
    pub looking_at: Option<usize>,
    /// This is None while the search goes on. Once it is over, it holds the index at which the target was found, if it
    /// was.
    pub answer: Option<Option<usize>>,
}

impl SearchState {
    pub fn start(input: &Input) -> Self {
        Self { low: 0, high: input.keys.len() as i64 - 1, looking_at: None, answer: None }
    }
}

impl Snapshot<'_> {
    /// Returns the index of the target, if the search has wrongly said that it is not there.
    pub fn missed(&self) -> Option<usize> {
        self.input.keys.iter().position(|&key| key == self.input.target).filter(|_| self.state.answer == Some(None))
    }

    pub fn target_is_found(&self) -> Check {
        let breach = self.missed().map(|index| format!("it is at index {index}"));
        Check::judge(
            "The target is found if it is there",
            breach,
            self.state.answer.is_none().then(|| "not yet".into()),
        )
    }
}
