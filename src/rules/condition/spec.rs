//! What a lab says of each condition that the user may rewrite.

use crate::base::number::number;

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
}

pub const fn variable(name: &'static str, help: &'static str) -> Variable {
    Variable { name, kind: Type::Number, help }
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
