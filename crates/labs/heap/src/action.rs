//! The operations as buttons offer them.

use super::order::Order;
use faultline_base::{Button, Edit, Value, Verb};

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Push,
    Pop,
    Erase,
    Update,
    Build,
    Sort,
}

impl Action {
    pub const ALL: [Self; 6] = [Self::Push, Self::Pop, Self::Erase, Self::Update, Self::Build, Self::Sort];

    pub fn named(verb: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|action| action.verb() == verb)
    }

    pub fn verb(self) -> &'static str {
        ["push", "pop", "erase", "update", "build", "sort"][self as usize]
    }

    pub fn label(self, order: Order) -> &'static str {
        ["Insert", order.pick("Extract min", "Extract max"), "Delete", "Change key", "Build", "Sort"][self as usize]
    }

    pub fn button(self, order: Order) -> Button {
        Button::new(self.label(order), self.on(Value::Null))
    }

    /// `id` is that of the element to act on. If it is null, the user is asked for its key.
    pub fn on(self, id: Value) -> Edit {
        let blanks: &[&str] = match (self, id.is_null()) {
            (Self::Push, _) => &["Key to insert"],
            (Self::Erase, true) => &["Key to delete"],
            (Self::Update, true) => &["Old key", "New key"],
            (Self::Update, false) => &["New key"],
            _ => &[],
        };
        let blanks = blanks.iter().map(|&label| (label.into(), String::new())).collect();
        Edit::Perform(Verb { name: self.verb().into(), item: id, blanks })
    }
}
