//! The options of a program's picture.

use crate::labs::regions::program::facts::Facts;
use crate::labs::regions::view::ExplainedCell;
use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ProgramView {
    why: Vec<ExplainedCell>,
    lexical: Option<f64>,
}

impl ProgramView {
    /// The lifetime whose length is explained.
    pub fn chosen(&self, facts: &Facts) -> Option<u32> {
        let name = self.why.first()?.region.to_string();
        facts.lifetimes.iter().position(|lifetime| lifetime.name == name).map(|index| index as u32)
    }

    pub fn is_lexical(&self) -> bool {
        self.lexical.is_some()
    }
}
