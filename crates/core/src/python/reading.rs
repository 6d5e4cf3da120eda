//! What was found in the user's code, and the ways in which the user can correct that.

use faultline_base::{Draft, Sentence};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CodeReading {
    /// Says in one line what the code is, and which function does what.
    pub sentence: Sentence,
    /// What the user should settle, if the code can be read in more than one way.
    pub question: Option<String>,
    pub menus: Vec<CorrectionMenu>,
    /// The names that were found. While these stay the same, an edit has not made the code another program.
    pub names: Vec<String>,
    /// If the input does not suit the code, this is an example that does, after the label of the button that opens it.
    pub fitting_input: Option<(String, Draft)>,
    /// Whether the code has a driver, whose operations can be stepped through.
    pub has_own_example: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CorrectionMenu {
    pub label: String,
    pub options: Vec<(String, Correction)>,
    /// The index of the option that holds now.
    pub chosen: usize,
}

impl CorrectionMenu {
    /// Tells whether the menu leaves the input alone, as it must in a question.
    pub fn is_about_the_code(&self) -> bool {
        self.options.iter().all(|(_, correction)| matches!(correction, Correction::Choice(_)))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Correction {
    /// States something about the code, such as `extract=poll`. See [`super::choices`].
    Choice(String),
    /// Puts the input into this convention.
    Convention(Draft),
}
