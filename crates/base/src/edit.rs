//! Changes to a scene, as data. Pictures, tables, buttons and the remedies of errors all offer these.

use super::place::{FieldKey, Place};
use super::value::Value;
use crate::Draft;
use serde::{Deserialize, Serialize};

/// An *item* is a name in the input's list, such as a node of a graph, to which its other fields refer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Edit {
    /// Sets a field of the input, or one cell if the field is a table.
    Set(Place, Value),
    /// Puts a line into a field of text, before the byte at this offset.
    InsertLine {
        field: FieldKey,
        at: usize,
        line: String,
    },
    /// Opens another input, which was made from this one.
    Open(Draft),
    /// Adds the row that the lab suggests for this table.
    AddRow(FieldKey),
    Append(FieldKey, Value),
    RemoveRow(FieldKey, usize),
    MoveRow {
        field: FieldKey,
        from: usize,
        to: usize,
    },
    /// Removes an item, and every row that refers to it.
    RemoveItem(String),
    /// Puts a member into an item's group, or takes it out if it is there.
    Toggle {
        field: FieldKey,
        item: String,
        member: Value,
    },
    /// Sets an option of the view; null removes it.
    View(FieldKey, Value),
    /// Notes in an option of the view where an item is drawn. `x` and `y` are thousandths of the picture's width and
    /// height.
    Position {
        option: FieldKey,
        item: String,
        x: f64,
        y: f64,
    },
    Seek(usize),
    Strategy(String),
    /// Uses the lab's tool of this name.
    Tool(String),
    /// Adds an operation to the input, and plays it.
    Perform(Verb),
    All(Vec<Edit>),
}

/// An operation that a lab offers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verb {
    pub name: String,
    /// The id of the item that the operation acts on, or null if the user has yet to choose one.
    pub item: Value,
    /// What the user has to fill in: each field's label, and its text.
    pub blanks: Vec<(String, String)>,
}

impl Edit {
    /// Tells whether the edit changes only what is looked at, and leaves the run as it is.
    pub fn only_looks(&self) -> bool {
        match self {
            Self::All(edits) => edits.iter().all(Self::only_looks),
            edit => matches!(edit, Self::View(..) | Self::Seek(_)),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Button {
    pub label: String,
    pub edit: Edit,
}

impl Button {
    pub fn new(label: impl Into<String>, edit: Edit) -> Self {
        Self { label: label.into(), edit }
    }
}
