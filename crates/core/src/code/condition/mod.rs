//! The small expressions that make every decision of an algorithm. What is shown is what runs.

pub mod expression;
mod lexer;
mod parser;
pub mod spec;
pub mod syntax_error;
#[cfg(test)]
mod tests;

use expression::{EvaluationError, Expression};
use lexer::{Token, tokenize};
use spec::{ConditionSpec, Words};
use syntax_error::SyntaxError;

#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    pub spec: &'static ConditionSpec,
    pub source: String,
    /// Whether this is the correct expression, apart from spacing and spelling.
    pub is_correct: bool,
    expression: Expression,
    correct: Expression,
}

impl Condition {
    pub fn parse(spec: &'static ConditionSpec, source: &str) -> Result<Self, SyntaxError> {
        let expression = parser::parse(spec, source)?;
        let correct = parser::parse(spec, spec.correct)?;
        let source = source.split_whitespace().collect::<Vec<_>>().join(" ");
        Ok(Self { spec, source, is_correct: expression == correct, expression, correct })
    }

    /// Tells whether the two conditions are the same, apart from spacing and spelling.
    pub fn means(&self, other: &Self) -> bool {
        self.expression == other.expression
    }

    pub fn evaluate(&self, variables: &[f64]) -> Result<f64, EvaluationError> {
        self.expression.evaluate(variables)
    }

    /// Gives what the correct expression would, for the same values.
    pub fn correct_answer(&self, variables: &[f64]) -> Option<f64> {
        self.correct.evaluate(variables).ok()
    }

    /// Gives the source with each variable replaced by its value, such as `3 > 3`.
    pub fn with_values(&self, values: &[f64], words: &Words) -> String {
        let chars: Vec<char> = self.source.chars().collect();
        let (mut shown, mut done) = (String::new(), 0);
        for (token, span) in tokenize(&self.source).unwrap_or_default() {
            let Token::Word(word) = token else { continue };
            let found = self.spec.variables.iter().zip(values).find(|(variable, _)| variable.name == word);
            if let Some((variable, &value)) = found.filter(|(_, value)| !value.is_nan()) {
                shown.extend(&chars[done..span.start]);
                shown += &variable.show(value, words);
                done = span.end;
            }
        }
        shown.extend(&chars[done..]);
        shown
    }

    pub fn mentions_a_key(&self) -> bool {
        let is_key = |word: &str| self.spec.variables.iter().any(|variable| variable.is_key && variable.name == word);
        let mut tokens = tokenize(&self.source).unwrap_or_default().into_iter();
        tokens.any(|(token, _)| matches!(token, Token::Word(word) if is_key(&word)))
    }

    /// Lists the numbers that the condition mentions, and then those that it works out from them alone, as in `30 *
    /// 30`.
    pub fn constants(&self) -> Vec<f64> {
        let tokens = tokenize(&self.source).unwrap_or_default().into_iter();
        let written = tokens.filter_map(|(token, _)| if let Token::Number(value) = token { Some(value) } else { None });
        written.chain(self.expression.worked_out_constants()).collect()
    }
}
