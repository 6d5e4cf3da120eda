use crate::text::parsed::Parsed;
use faultline_base::{Button, Draft, Edit, Place, Result, Verb};

/// For a lab whose usual input is one line of values, and operations that are added by buttons.
pub struct SimpleEditor {
    /// What the line holds.
    pub label: &'static str,
    pub placeholder: &'static str,
    /// Whether a draft can be shown in this editor. It need not be valid.
    pub fits: fn(&Draft) -> bool,
    /// None if the line would be too long.
    pub write_line: fn(&Draft) -> Option<String>,
    /// Is also given the draft as it was when the typing began.
    pub read_line: fn(&str, &Draft) -> Result<Parsed>,
    pub operations: fn(&Draft) -> Operations,
    /// The draft with one more operation at its end. An error is about the verb's blanks.
    pub perform: fn(&Draft, &Verb) -> Result<Draft>,
}

#[derive(PartialEq)]
pub struct Operations {
    /// Of a long list, only the last few.
    pub rows: Vec<OperationRow>,
    /// How many come before those.
    pub hidden: usize,
    /// One for each kind of operation.
    pub buttons: Vec<Button>,
    /// Why no more can be added, if that is so.
    pub why_closed: Option<&'static str>,
}

#[derive(PartialEq)]
pub struct OperationRow {
    pub label: String,
    /// As a step's narration names it.
    pub place: Place,
    /// The token of the item that it acts on.
    pub item: String,
    pub removal: Edit,
}
