use crate::text::parsed::Parsed;
use faultline_base::{Button, Draft, Edit, Place, Result, Verb};

/// For a lab whose usual input is one line of values, and operations that are added by buttons.
pub trait SimpleEditor: Sync {
    /// Says what the line holds.
    fn label(&self) -> &'static str;

    fn placeholder(&self) -> &'static str;

    /// Tells whether a draft can be shown in this editor. It need not be valid.
    fn fits(&self, input: &Draft) -> bool;

    /// Returns None if the line would be too long.
    fn write_line(&self, input: &Draft) -> Option<String>;

    /// Tells whether a text holds only the line's values. Any other text states a whole input.
    fn is_line(&self, text: &str) -> bool;

    /// `before` is the draft as it was when the typing began.
    fn read_line(&self, text: &str, before: &Draft) -> Result<Parsed>;

    fn operations(&self, input: &Draft) -> Operations;

    /// Gives the draft with one more operation at its end. An error is about the verb's blanks.
    fn perform(&self, input: &Draft, verb: &Verb) -> Result<Draft>;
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
