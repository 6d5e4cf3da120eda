//! The small expressions that make every decision of an algorithm. What is shown is what runs.

mod lexer;
mod parser;
#[cfg(test)]
mod tests;

use super::error::{Error, ErrorCode};
use super::limits::EXACT;
use super::words::number;
use lexer::{Token, tokenize};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Type {
    Number,
    Truth,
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
pub struct Slot {
    pub name: &'static str,
    pub asks: &'static str,
    pub correct: &'static str,
    pub gives: Type,
    pub variables: &'static [Variable],
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    And,
    Or,
}

/// Types are checked while parsing, so that truth values can run as 0 and 1.
#[derive(Clone, Debug, PartialEq)]
enum Expression {
    Constant(f64),
    Variable(usize),
    Negate(Box<Expression>),
    Not(Box<Expression>),
    Binary(Operator, Box<(Expression, Expression)>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct SyntaxError {
    pub code: ErrorCode,
    /// In characters.
    pub span: Range<usize>,
    pub cause: String,
}

impl SyntaxError {
    fn new(span: Range<usize>, cause: impl Into<String>) -> Self {
        Self { code: ErrorCode::Invalid, span, cause: cause.into() }
    }

    pub fn into_error(self, slot: &Slot) -> Error {
        Error::new(self.code, format!("condition {}, position {}: {}", slot.name, self.span.start + 1, self.cause))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    DivisionByZero,
    Overflow,
    /// A variable was read that has no value here. Callers pass NaN for those.
    Unavailable,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    pub slot: &'static Slot,
    pub source: String,
    /// Whether it is the correct expression, apart from spacing and spelling.
    pub is_correct: bool,
    expression: Expression,
}

impl Condition {
    pub fn parse(slot: &'static Slot, source: &str) -> Result<Self, SyntaxError> {
        let expression = parser::parse(slot, source)?;
        let is_correct = parser::parse(slot, slot.correct).is_ok_and(|correct| correct == expression);
        let source = source.split_whitespace().collect::<Vec<_>>().join(" ");
        Ok(Self { slot, source, is_correct, expression })
    }

    pub fn evaluate(&self, variables: &[f64]) -> Result<f64, Fault> {
        self.expression.evaluate(variables)
    }

    /// What the correct expression gives for the same values.
    pub fn correct_answer(&self, variables: &[f64]) -> Option<f64> {
        parser::parse(self.slot, self.slot.correct).ok()?.evaluate(variables).ok()
    }

    /// The source with each variable replaced by its value: `3 > 3`.
    pub fn with_values(&self, values: &[f64]) -> String {
        let chars: Vec<char> = self.source.chars().collect();
        let (mut shown, mut done) = (String::new(), 0);
        for (token, span) in tokenize(&self.source).unwrap_or_default() {
            let Token::Word(word) = token else { continue };
            let found = self.slot.variables.iter().zip(values).find(|(variable, _)| variable.name == word);
            if let Some((variable, &value)) = found.filter(|(_, value)| !value.is_nan()) {
                shown.extend(&chars[done..span.start]);
                shown += &variable.kind.show(value);
                done = span.end;
            }
        }
        shown.extend(&chars[done..]);
        shown
    }

    /// The numbers that it mentions.
    pub fn constants(&self) -> Vec<f64> {
        let tokens = tokenize(&self.source).unwrap_or_default().into_iter();
        tokens.filter_map(|(token, _)| if let Token::Number(value) = token { Some(value) } else { None }).collect()
    }
}

impl Type {
    pub fn show(self, value: f64) -> String {
        match self {
            Self::Number => number(value),
            Self::Truth => (value != 0.0).to_string(),
        }
    }
}

impl Expression {
    fn evaluate(&self, variables: &[f64]) -> Result<f64, Fault> {
        match self {
            Self::Constant(value) => Ok(*value),
            Self::Variable(index) => variables.get(*index).copied().filter(|v| !v.is_nan()).ok_or(Fault::Unavailable),
            Self::Negate(operand) => Ok(0.0 - operand.evaluate(variables)?),
            Self::Not(operand) => Ok(1.0 - operand.evaluate(variables)?),
            Self::Binary(operator, operands) => match (operator, operands.0.evaluate(variables)?) {
                (Operator::And, 0.0) => Ok(0.0),
                (Operator::Or, 1.0) => Ok(1.0),
                (_, left) => operator.apply(left, operands.1.evaluate(variables)?),
            },
        }
    }
}

impl Operator {
    fn apply(self, left: f64, right: f64) -> Result<f64, Fault> {
        let exact = |value: f64| if value.abs() <= EXACT { Ok(value + 0.0) } else { Err(Fault::Overflow) };
        let truth = |holds: bool| Ok(f64::from(holds));
        match self {
            Self::Add => exact(left + right),
            Self::Subtract => exact(left - right),
            Self::Multiply => exact(left * right),
            // Flooring `left / right` would be wrong where that quotient rounds up to a whole number.
            Self::Divide => exact(((left - floored_remainder(left, right)?) / right).round()),
            Self::Remainder => exact(floored_remainder(left, right)?),
            Self::Min => Ok(left.min(right)),
            Self::Max => Ok(left.max(right)),
            Self::Less => truth(left < right),
            Self::AtMost => truth(left <= right),
            Self::Greater => truth(left > right),
            Self::AtLeast => truth(left >= right),
            Self::Equal => truth(left == right),
            Self::Unequal => truth(left != right),
            Self::And | Self::Or => Ok(right),
        }
    }
}

fn floored_remainder(left: f64, right: f64) -> Result<f64, Fault> {
    if right == 0.0 {
        return Err(Fault::DivisionByZero);
    }
    let remainder = left % right;
    Ok(if remainder != 0.0 && (remainder < 0.0) != (right < 0.0) { remainder + right } else { remainder })
}
