//! The form in which a question is answered by typing or by choosing. The page draws it, and it holds no answer.

use crate::classroom::markdown::Prose;
use faultline_base::Rng;
use serde::{Deserialize, Serialize};

pub use faultline_core::lab::results::Material;

/// The cells of a row of a table are stored as one text, with this between them.
pub const BETWEEN_CELLS: &str = "|";
/// So are the values of the options that are ticked.
pub const BETWEEN_OPTIONS: &str = "\n";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AnswerForm {
    pub material: Material,
    pub prompt: String,
    pub fields: Vec<FormField>,
    /// If the fields are the rows of a table, this has its column headings and the row that is given.
    pub table: Option<[Vec<String>; 2]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FormField {
    pub label: String,
    pub kind: FieldKind,
    /// If this is set, the field is shown only while the first field has this value.
    pub only_after: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FieldKind {
    Line,
    Lines,
    /// A row of a table, with so many cells.
    Cells(usize),
    OneOf(Vec<FormOption>),
    AnyOf(Vec<FormOption>),
    /// One of many options, which are shown as a menu.
    Menu(Vec<FormOption>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FormOption {
    /// What an answer stores for this option. It must never change.
    pub value: String,
    pub label: Vec<Prose>,
}

impl AnswerForm {
    pub fn shuffle_options(&mut self, rng: &mut Rng) {
        for field in &mut self.fields {
            if let FieldKind::OneOf(options) | FieldKind::AnyOf(options) = &mut field.kind {
                rng.shuffle(options);
            }
        }
    }
}

impl FormField {
    pub fn new(label: impl Into<String>, kind: FieldKind) -> Self {
        Self { label: label.into(), kind, only_after: None }
    }
}

impl FormOption {
    pub fn new(value: impl ToString, label: impl Into<String>) -> Self {
        Self { value: value.to_string(), label: vec![Prose::Text(label.into())] }
    }
}

/// Splits what has been typed into a row of a table into so many cells.
pub fn cells_of(typed: &str, width: usize) -> Vec<&str> {
    typed.split(BETWEEN_CELLS).chain(std::iter::repeat("")).take(width).collect()
}

/// Gives a row in which each empty cell has the value of the one above it.
pub fn filled_in(typed: &str, width: usize, above: &[String]) -> Vec<String> {
    let cell = |(column, text): (usize, &str)| match text.trim() {
        "" => above.get(column).cloned().unwrap_or_default(),
        text => text.into(),
    };
    cells_of(typed, width).into_iter().enumerate().map(cell).collect()
}
