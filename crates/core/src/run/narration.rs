use crate::rules::ConditionCall;
use faultline_base::Place;

/// What is said of one step.
pub struct Narration {
    /// The line of the listing, counted from 1.
    pub line: usize,
    pub sentence: String,
    /// The condition that decides this step.
    pub call: Option<ConditionCall>,
    /// The row of the input that this step is about.
    pub row: Option<Place>,
}

impl Narration {
    pub fn new(line: usize, sentence: impl Into<String>) -> Self {
        Self { line, sentence: sentence.into(), call: None, row: None }
    }

    pub fn asking(self, call: ConditionCall) -> Self {
        Self { call: Some(call), ..self }
    }

    pub fn about(self, field: &'static str, row: usize) -> Self {
        Self { row: Some(Place::cell(field, row, 0)), ..self }
    }
}
