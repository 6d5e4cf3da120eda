//! Predicting: a question about what a run does next.

use faultline_base::words::listed;
use serde::{Deserialize, Serialize};

/// The most options of a question. An answer is a number with one bit for each option.
pub const MOST_OPTIONS: usize = 24;
/// This stands in place of an answer when the lecturer had the right one shown.
pub const SHOWN: u32 = 1 << MOST_OPTIONS;

/// One question. Hand-ins hold their answers by step and option, so a released question must keep both.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Quiz {
    pub prompt: String,
    /// Each option’s label, and the tokens of the marks that stand for it, between `|`s.
    pub options: Vec<(String, String)>,
    /// Whether any number of options may be chosen, rather than one.
    pub is_multiple: bool,
    /// A bit for each option that is right.
    pub answer: u32,
    /// The step that shows the answer, and whose sentence gives the reason.
    pub reveal: usize,
}

impl Quiz {
    /// Makes a question with two options, about the step after `step`.
    pub fn either(prompt: String, options: [(&str, String); 2], is_first: bool, step: usize) -> Self {
        let options = options.map(|(label, item)| (label.into(), item)).into();
        Self { prompt, options, is_multiple: false, answer: if is_first { 1 } else { 2 }, reveal: step + 1 }
    }

    pub fn yes_or_no(prompt: String, yes: bool, step: usize) -> Self {
        Self::either(prompt, [("Yes", String::new()), ("No", String::new())], yes, step)
    }

    pub fn in_words(&self, answer: u32) -> String {
        let chosen = self.options.iter().enumerate().filter(|(index, _)| answer >> index & 1 == 1);
        listed(chosen.map(|(_, option)| option.0.clone()).collect::<Vec<_>>().into_iter(), 8)
    }
}
