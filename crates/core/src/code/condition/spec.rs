//! What a lab says of each condition that the user may rewrite.

use faultline_base::Name;
use faultline_base::number::number;
use std::sync::Arc;

/// The keys of an input whose keys are words, in order. A condition sees each key as its place in this list, counted
/// from 1.
pub type Words = Arc<[Name]>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Type {
    Number,
    Truth,
}

impl Type {
    pub fn show(self, value: f64) -> String {
        match self {
            Self::Number => number(value),
            Self::Truth => (value != 0.0).to_string(),
        }
    }
}

#[derive(Debug, PartialEq)]
pub struct Variable {
    pub name: &'static str,
    pub kind: Type,
    pub help: &'static str,
    /// Whether the variable holds a key, whose number may stand for one of the input's [`Words`].
    pub is_key: bool,
}

impl Variable {
    pub fn show(&self, value: f64, words: &Words) -> String {
        let word = words.get((value as usize).wrapping_sub(1)).filter(|_| self.is_key);
        word.map_or_else(|| self.kind.show(value), Name::to_string)
    }
}

pub const fn variable(name: &'static str, help: &'static str) -> Variable {
    Variable { name, kind: Type::Number, help, is_key: false }
}

pub const fn truth_variable(name: &'static str, help: &'static str) -> Variable {
    Variable { kind: Type::Truth, ..variable(name, help) }
}

pub const fn key_variable(name: &'static str, help: &'static str) -> Variable {
    Variable { is_key: true, ..variable(name, help) }
}

/// A decision that a lab lets the user rewrite.
#[derive(Debug, PartialEq)]
pub struct ConditionSpec {
    pub name: &'static str,
    /// The decision as a question, for people.
    pub asks: &'static str,
    pub correct: &'static str,
    pub gives: Type,
    pub variables: &'static [Variable],
}
