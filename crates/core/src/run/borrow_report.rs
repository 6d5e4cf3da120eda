//! What the page says beside a program's borrows: its errors in full, and what may be done with each variable.

use super::finished::SourceMark;
use crate::picture::Hue;
use faultline_base::Sentence;
use serde::{Deserialize, Serialize};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct BorrowReport {
    /// The first of the errors. Those that the chosen code has missed come first.
    pub errors: Vec<ExplainedError>,
    pub error_count: usize,
    /// The code that has the colour of a lifetime. The message of each mark is that lifetime's name.
    pub tinted: Vec<(SourceMark, Hue)>,
    pub mentions: Vec<Mention>,
    pub variables: Vec<VariableAnswers>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct ExplainedError {
    /// The error's code and its line, such as “E0502, line 4”.
    pub heading: String,
    /// Whether the chosen code lets the error through.
    pub is_missed: bool,
    pub message: Sentence,
    pub cause: Sentence,
    pub rule: String,
    pub advice: Sentence,
    /// What a run of the program has shown of the error, and whether that is harm.
    pub consequence: Option<(Sentence, bool)>,
}

/// A place where a variable is named. Lines count from 1, and columns, in characters, from 0.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Mention {
    pub line: u32,
    pub columns: (u32, u32),
    /// The index of what may be done with the variable there, in [`BorrowReport::variables`].
    pub answers: usize,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct VariableAnswers {
    /// The variable with its type.
    pub title: String,
    /// For a reference, the answers are about the value that it points at.
    pub is_a_reference: bool,
    /// Whether it may be read, written to and moved, each with the reason.
    pub answers: [(bool, String); 3],
}

impl BorrowReport {
    /// Finds the variable whose name a position is in or next to.
    pub fn variable_at(&self, line: u32, column: u32) -> Option<&VariableAnswers> {
        let is_there =
            |mention: &&Mention| mention.line == line && (mention.columns.0..=mention.columns.1).contains(&column);
        self.variables.get(self.mentions.iter().find(is_there)?.answers)
    }
}
