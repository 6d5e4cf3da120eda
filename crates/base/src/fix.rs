//! An edit that makes a rejected program compile.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    pub title: String,
    /// What the fix costs when the program runs, and whether it changes what is printed.
    pub cost: String,
    /// The whole text after the edit.
    pub program: String,
    pub changes: Vec<ChangedLine>,
}

/// A line that a fix removes or adds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChangedLine {
    pub is_added: bool,
    /// Its number in the text that has it, from 1.
    pub line: usize,
    /// The line without its indentation.
    pub text: String,
}
