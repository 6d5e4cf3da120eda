//! A program as its picture and its sentences see it. Lifetimes and points have the numbers that they have in `graph`.

use crate::constraint_graph::Graph;
use crate::edition::Edition;
use crate::errors::{Diagnostic, Note};
use serde::{Deserialize, Serialize};
use std::ops::{Range, RangeInclusive};

#[derive(Default, Serialize, Deserialize)]
pub struct Facts {
    pub edition: Edition,
    pub lines: Vec<String>,
    /// For each line: whether anything happens on it.
    pub has_code: Vec<bool>,
    pub functions: Vec<FunctionFacts>,
    /// Those that can make a difference. The rest are folded into these.
    pub lifetimes: Vec<Lifetime>,
    pub points: Vec<Moment>,
    /// The solver takes it over.
    pub graph: Graph,
    /// For each link, the line that asks for it.
    pub link_lines: Vec<u32>,
    /// rustc's errors, by line.
    pub problems: Vec<Problem>,
    pub ways_made: Vec<WayMade>,
}

#[derive(Serialize, Deserialize)]
pub struct FunctionFacts {
    pub name: String,
    pub lines: RangeInclusive<u32>,
    pub lifetimes: Range<u32>,
    pub links: Range<u32>,
    /// From a line to one that is not the next.
    pub jumps: Vec<(u32, u32)>,
}

#[derive(Serialize, Deserialize)]
pub struct Lifetime {
    /// No other in the program has it.
    pub name: String,
    pub kind: Kind,
    pub function: usize,
    /// Where it is made or declared.
    pub line: u32,
    /// The last line of the block that it would have lasted for before 2018.
    pub lexical_end: u32,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Borrow,
    Variable,
    /// It comes from the caller.
    Universal,
    /// In a dump: a temporary's, which is not drawn.
    Unnamed,
}

/// What a point stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Moment {
    Line(u32),
    /// One access on a line, where the line as a whole would be too coarse. They count from 1 on each line.
    Access(u32, u32),
    /// After the function, where a universal lifetime ends.
    End(u32),
}

impl Moment {
    pub fn line(self) -> Option<u32> {
        match self {
            Self::Line(line) | Self::Access(line, _) => Some(line),
            Self::End(_) => None,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Problem {
    pub diagnostic: Diagnostic,
    /// It is an error because this lifetime contains this point. None if no lifetime has a part in it.
    pub cause: Option<(u32, u32)>,
}

/// An access that is allowed only because a borrow has ended before it.
#[derive(Serialize, Deserialize)]
pub struct WayMade {
    pub lifetime: u32,
    pub access: Note,
}

impl WayMade {
    /// Whether the borrow would still have lasted before 2018. A value's own end was never an error within its block.
    pub fn is_lexical_error(&self, borrow: &Lifetime) -> bool {
        (borrow.line..borrow.lexical_end).contains(&self.access.line)
    }
}

impl Facts {
    pub fn function_at(&self, line: u32) -> Option<usize> {
        self.functions.iter().rposition(|function| function.lines.contains(&line))
    }
}
