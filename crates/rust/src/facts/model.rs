//! The types of the checker's result. A lifetime, a point or a constraint is known by the number that it has in
//! `graph`.

use crate::constraint_graph::Graph;
use crate::edition::Edition;
use crate::errors::{Diagnostic, LineNote};
use crate::explain::Explanation;
use crate::lanes::Lanes;
use serde::{Deserialize, Serialize};
use std::ops::{Range, RangeInclusive};

#[derive(Default, Serialize, Deserialize)]
pub struct Facts {
    pub edition: Edition,
    pub lines: Vec<String>,
    /// For each line, whether any statement is on it.
    pub has_code: Vec<bool>,
    pub functions: Vec<FunctionFacts>,
    /// The lifetimes that can make a difference to an error. All others are folded into these.
    pub lifetimes: Vec<LifetimeFacts>,
    pub points: Vec<SourcePoint>,
    /// The constraints between the lifetimes, unsolved.
    pub graph: Graph,
    /// For each constraint, the line that causes it.
    pub constraint_lines: Vec<u32>,
    /// The errors that rustc gives, in the order of the text.
    pub problems: Vec<Problem>,
    pub avoided_conflicts: Vec<AvoidedConflict>,
    /// These are empty unless they were asked for.
    pub lanes: Lanes,
}

#[derive(Serialize, Deserialize)]
pub struct FunctionFacts {
    pub name: String,
    /// Whether this is the body of a closure. Its lines are then within those of an earlier entry.
    pub is_closure: bool,
    pub lines: RangeInclusive<u32>,
    pub lifetimes: Range<u32>,
    pub constraints: Range<u32>,
    /// The pairs of lines between which control jumps back, or skips some code.
    pub jumps: Vec<(u32, u32)>,
}

#[derive(Serialize, Deserialize)]
pub struct LifetimeFacts {
    /// A name that no other lifetime of the program has.
    pub name: String,
    pub kind: LifetimeKind,
    /// The index of the lifetime's function in `Facts::functions`.
    pub function: usize,
    /// The line on which the borrow is made, or the variable is declared.
    pub line: u32,
    /// The line on which the lifetime would have ended before 2018, when lifetimes lasted to the end of a block.
    pub lexical_end: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum LifetimeKind {
    Borrow,
    Variable,
    /// The lifetime comes from the caller.
    Universal,
    /// The lifetime belongs to a temporary. `check` folds these away, but facts that are made from rustc's MIR have
    /// them.
    Unnamed,
}

/// What a point of the graph stands for in the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum SourcePoint {
    Line(u32),
    /// One access on a line, where the whole line would be too coarse. It holds the line, and a count from 1 within it.
    Access(u32, u32),
    /// The point in the caller at which the universal lifetime with this number ends.
    End(u32),
}

impl SourcePoint {
    pub fn line(self) -> Option<u32> {
        match self {
            Self::Line(line) | Self::Access(line, _) => Some(line),
            Self::End(_) => None,
        }
    }
}

/// An error, with the part of the graph that causes it.
#[derive(Serialize, Deserialize)]
pub struct Problem {
    pub diagnostic: Diagnostic,
    pub explanation: Explanation,
    /// The lifetime that causes the error, and the point that it should not contain. None if no lifetime is involved.
    pub cause: Option<(u32, u32)>,
}

/// An access that is allowed only because a borrow has ended before it.
#[derive(Serialize, Deserialize)]
pub struct AvoidedConflict {
    pub lifetime: u32,
    pub access: LineNote,
}

impl AvoidedConflict {
    /// Returns whether the access was an error before 2018. A value's own drop was never an error within its block.
    pub fn is_lexical_error(&self, borrow: &LifetimeFacts) -> bool {
        (borrow.line..borrow.lexical_end).contains(&self.access.line)
    }
}

impl Facts {
    /// Returns the innermost function or closure that a line is in.
    pub fn function_at(&self, line: u32) -> Option<usize> {
        self.functions.iter().rposition(|function| function.lines.contains(&line))
    }
}
