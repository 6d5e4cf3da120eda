//! The options of a program's picture.

use super::solved::Solved;
use crate::view::ExplainedCell;
use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ProgramView {
    why: Vec<ExplainedCell>,
    lexical: Option<f64>,
}

impl ProgramView {
    pub fn explaining(choice: Option<&ExplainedCell>) -> Self {
        Self { why: choice.cloned().into_iter().collect(), lexical: None }
    }

    /// Returns the lifetime whose length is explained.
    pub fn chosen(&self, solved: Solved) -> Option<u32> {
        solved.history.instance.lifetimes.find(&self.why.first()?.lifetime)
    }

    pub fn is_lexical(&self) -> bool {
        self.lexical.is_some()
    }
}
