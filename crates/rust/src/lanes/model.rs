//! The lanes of a program, as plain data. A lane is known by its index in [`Lanes::lanes`].

use crate::source::Span;
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
pub struct Lanes {
    pub lanes: Vec<Lane>,
    pub notes: Vec<LaneNote>,
    pub faults: Vec<LaneFault>,
    /// The lifetimes that the program names, such as `'a`, in the order of their first appearance.
    pub named_lifetimes: Vec<String>,
    /// The code that a named lifetime is written in or applies to, each with that lifetime's index.
    pub tied_code: Vec<(Span, u32)>,
    /// Each place where a variable is named, with the index of what may be done with it there.
    pub mentions: Vec<(Span, u32)>,
    pub permissions: Vec<Permissions>,
    /// Whether some function was too large to be given lanes.
    pub is_incomplete: bool,
}

/// The lines on which a variable owns its value, or on which a borrow lasts.
#[derive(Serialize, Deserialize)]
pub struct Lane {
    /// The owner, or whatever keeps the borrow.
    pub name: String,
    pub kind: LaneKind,
    /// The lane that this one borrows from. A parameter borrows from the caller, and has none.
    pub owner: Option<u32>,
    /// The first and the last line of each unbroken stretch, in order. There is at least one.
    pub stretches: Vec<(u32, u32)>,
    pub events: Vec<(u32, LaneEvent)>,
    /// The numbers that the borrow's lifetimes have in the facts.
    pub lifetimes: Vec<u32>,
    /// The index of the named lifetime that the borrow is passed for.
    pub tie: Option<u32>,
}

impl Lane {
    pub fn first_line(&self) -> u32 {
        self.stretches.first().map_or(1, |stretch| stretch.0)
    }

    pub fn last_line(&self) -> u32 {
        self.stretches.last().map_or(1, |stretch| stretch.1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum LaneKind {
    Owner,
    Shared,
    Mutable,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum LaneEvent {
    /// The borrow is made from its owner.
    Borrowed,
    LastUse,
    /// The borrow goes on after the function has returned.
    Escapes,
    /// The value, or a part of it, moves to this lane, or else to something that has none.
    Moved(Option<u32>),
    Dropped,
}

/// A few words for the side of a line.
#[derive(Serialize, Deserialize)]
pub struct LaneNote {
    pub line: u32,
    pub text: String,
    pub topic: NoteTopic,
    pub lane: u32,
}

/// What a note is about. Of several notes on one line, that with the earliest of these topics is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum NoteTopic {
    Tie,
    Borrow,
    Move,
    EndOfBorrow,
    Creation,
    Drop,
}

/// The lanes that an error is on.
#[derive(Serialize, Deserialize)]
pub struct LaneFault {
    /// The error's own span, by which it is found.
    pub span: Span,
    pub accessed: Option<u32>,
    /// The borrow that forbids the access.
    pub borrow: Option<u32>,
}

/// What may be done with a variable at some place.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Permissions {
    pub name: String,
    pub type_name: String,
    /// For a reference, the answers are about the value that it points at.
    pub is_a_reference: bool,
    /// Whether it may be read, written to and moved, in this order.
    pub answers: [Permission; 3],
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Permission {
    pub is_granted: bool,
    pub reason: String,
    /// The lane of the borrow that stands in the way, if that is the reason.
    pub borrow: Option<u32>,
}
