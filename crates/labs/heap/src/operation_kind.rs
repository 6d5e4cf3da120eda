//! The kinds of operation, with the verbs that inputs store and the labels that buttons show.

use super::order::Order;
use faultline_base::{Button, Edit, Value, Verb};

#[derive(Clone, Copy, PartialEq)]
pub enum OperationKind {
    Insert,
    Extract,
    Delete,
    ChangeKey,
    Build,
    Sort,
    Replace,
    PushPop,
}

impl OperationKind {
    /// The operations that have a button. The other two are typed.
    pub const WITH_A_BUTTON: [Self; 6] =
        [Self::Insert, Self::Extract, Self::Delete, Self::ChangeKey, Self::Build, Self::Sort];

    /// Returns the kind of a row of an input's operations, or None if its verb is not known.
    pub fn of_row(row: &Value) -> Option<Self> {
        Self::named(row.at(0).text()?)
    }

    pub fn named(verb: &str) -> Option<Self> {
        Self::WITH_A_BUTTON.into_iter().chain([Self::Replace, Self::PushPop]).find(|kind| kind.verb() == verb)
    }

    /// Returns the verb that links, JSON and the names of phases use. It never changes.
    pub fn verb(self) -> &'static str {
        match self {
            Self::Insert => "push",
            Self::Extract => "pop",
            Self::Delete => "erase",
            Self::ChangeKey => "update",
            Self::Build => "build",
            Self::Sort => "sort",
            Self::Replace => "replace",
            Self::PushPop => "pushpop",
        }
    }

    pub fn label(self, order: Order) -> &'static str {
        match self {
            Self::Insert => "Insert",
            Self::Extract => order.pick("Extract min", "Extract max"),
            Self::Delete => "Delete",
            Self::ChangeKey => "Change key",
            Self::Build => "Build",
            Self::Sort => "Sort",
            Self::Replace => "Replace the root with",
            Self::PushPop => "Push-pop",
        }
    }

    /// Tells whether the operation brings a new element, whose id and key follow its verb.
    pub fn adds(self) -> bool {
        matches!(self, Self::Insert | Self::Replace | Self::PushPop)
    }

    pub fn button(self, order: Order) -> Button {
        Button::new(self.label(order), self.on(Value::Null))
    }

    /// Returns the edit that performs this operation on the element with this id. If `id` is null, the user is asked
    /// for the element's key.
    pub fn on(self, id: Value) -> Edit {
        let blanks: &[&str] = match (self, id.is_null()) {
            (Self::Insert, _) => &["Key to insert"],
            (Self::Delete, true) => &["Key to delete"],
            (Self::ChangeKey, true) => &["Old key", "New key"],
            (Self::ChangeKey, false) => &["New key"],
            _ => &[],
        };
        let blanks = blanks.iter().map(|&label| (label.into(), String::new())).collect();
        Edit::Perform(Verb { name: self.verb().into(), item: id, blanks })
    }
}

impl From<OperationKind> for Value {
    fn from(kind: OperationKind) -> Self {
        kind.verb().into()
    }
}
