use crate::code::{CompiledCode, ConditionCall};
use faultline_base::{Place, Sentence};

/// What is said of one step.
pub struct Narration {
    /// The line of the listing, counted from 1.
    pub line: usize,
    pub sentence: Sentence,
    /// The condition that decides this step.
    pub call: Option<ConditionCall>,
    /// The row of the input that this step is about.
    pub row: Option<Place>,
    /// What the condition on this line of the user's own code gave.
    pub truth: Option<bool>,
    /// What this line of the user's own code printed.
    pub output: String,
}

impl Narration {
    pub fn new(line: usize, sentence: impl Into<Sentence>) -> Self {
        Self { line, sentence: sentence.into(), call: None, row: None, truth: None, output: String::new() }
    }

    /// Gives the step's condition with its values, such as `3 > 3 is false`.
    pub fn values(&self, code: &CompiledCode) -> Option<String> {
        self.call.and_then(|call| code.evaluation(call)).or(self.truth.map(|truth| truth.to_string()))
    }

    pub fn asking(self, call: ConditionCall) -> Self {
        Self { call: Some(call), ..self }
    }

    pub fn about(self, field: &'static str, row: usize) -> Self {
        Self { row: Some(Place::cell(field, row, 0)), ..self }
    }
}
