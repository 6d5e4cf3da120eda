//! The largest program that is checked.

use faultline_base::{Error, Result};
use std::cell::Cell;

pub const MOST_BYTES: usize = 100_000;
/// Brackets within brackets, or operators in one chain.
pub const MOST_NESTING: usize = 64;
/// Expressions within expressions, as they are written. The stack of a browser's worker holds little more.
pub const MOST_EXPRESSION_DEPTH: usize = 2 * MOST_NESTING;
/// Brackets and operators together, along any way into an expression. This bounds the depth of every recursion.
pub const MOST_DEPTH: usize = 200;
pub const MOST_TYPES: usize = 500;
/// The lifetimes and types that one item is generic over, with the lifetimes that it leaves out.
pub const MOST_PARAMETERS: usize = 100;
/// The names in one type: `Vec<(i32, i32)>` has four.
pub const MOST_TYPE_PARTS: usize = 200;
/// The ways through the `|` of one pattern.
pub const MOST_ALTERNATIVES: usize = 100;
/// In one function's control-flow graph.
pub const MOST_POINTS: usize = 200_000;
/// Visits to a point or a lifetime, over all searches in one program.
const MOST_WORK: usize = 30_000_000;

/// What is left of the work that one program may take. A search that finds it spent stops early.
pub struct Budget(Cell<usize>);

impl Budget {
    pub fn new() -> Self {
        Self(Cell::new(MOST_WORK))
    }

    /// Tells whether there is any left.
    pub fn spend(&self, work: usize) -> bool {
        self.0.set(self.0.get().saturating_sub(work));
        self.0.get() > 0
    }

    pub fn check(&self) -> Result<()> {
        let cause = "the program is too intricate to check here; split its longest function, or open a dump";
        if self.0.get() > 0 { Ok(()) } else { Err(Error::too_large(cause)) }
    }
}
