//! The ways in which a run ends.

use crate::limits::Limit;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    Finished,
    Panic(Panic),
    Fault(Fault),
    TooLong(Limit),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Panic {
    pub message: String,
    /// The line that rustc's message would name, unless that is a line of the standard library.
    pub line: Option<u32>,
}

/// The first access to memory that is not alive.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    pub kind: FaultKind,
    pub access: Access,
    /// The line in the innermost of the program's own functions.
    pub line: u32,
    /// What had ended the memory. This is None for a variable that was never assigned, and for a value that was overwritten.
    pub ended: Option<Cause>,
    /// The number that the memory's block has in a snapshot, and the step that has ended it.
    pub block: Option<u32>,
    pub ended_at_step: Option<u32>,
    /// The name of the variable that the memory belonged to, if it did.
    pub variable: Option<String>,
    /// The name of the variable through which the line reaches that memory, if one points straight at it.
    pub through: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum FaultKind {
    Freed,
    OutOfScope,
    Unassigned,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Access {
    Read,
    Write,
    Free,
}

/// What the program was doing when it made or ended some memory.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cause {
    pub line: u32,
    pub action: Action,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    /// A call of the library's function or macro of this name.
    Call(String),
    /// The drop of this variable, or of a temporary if there is no name.
    Drop(Option<String>),
    /// The drop of the value that this place held before it was assigned.
    Overwrite(String),
    /// The end of a `for` loop, which drops its iterator.
    LoopEnd,
    Other,
}
