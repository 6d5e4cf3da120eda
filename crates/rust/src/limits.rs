//! The limits on the size of a program, and on the work that checking it may take.

use faultline_base::{Error, Result};
use std::cell::Cell;

pub const MOST_BYTES: usize = 100_000;
/// The most brackets within brackets, and the most operators in one chain.
pub const MOST_NESTING: usize = 64;
/// The most expressions within expressions, as they are written. The stack of a browser's worker holds little more.
pub const MOST_EXPRESSION_DEPTH: usize = 2 * MOST_NESTING;
/// The most brackets and operators together on any path into an expression. This bounds the depth of every recursion.
pub const MOST_DEPTH: usize = 200;
/// The most structs and enums, the most traits, and the most modules.
pub const MOST_TYPES: usize = 500;
/// The most lifetimes and types that one item is generic over, including its elided lifetimes.
pub const MOST_PARAMETERS: usize = 100;
/// The most bounds that the supertraits of an item's bounds may add to them.
pub const MOST_SUPERTRAITS: usize = 200;
/// The most branches in one chain of `else if`.
pub const MOST_BRANCHES: usize = 100;
/// The most parts in one type. `Vec<(i32, i32)>` has four.
pub const MOST_TYPE_PARTS: usize = 200;
/// The most alternatives that the `|` in one pattern may expand to.
pub const MOST_ALTERNATIVES: usize = 100;
/// The most points in one function's control-flow graph.
pub const MOST_POINTS: usize = 200_000;
/// The most visits to a point or a lifetime, summed over all searches in one program.
const MOST_WORK: usize = 30_000_000;

/// The work that checking one program may still take. A search that finds the budget spent stops early, so its result
/// must not be used before [`Budget::check`] has passed.
pub struct Budget(Cell<usize>);

impl Default for Budget {
    fn default() -> Self {
        Self(Cell::new(MOST_WORK))
    }
}

impl Budget {
    /// Makes the budget for an extra analysis of one function, whose result the checker can do without.
    pub fn small() -> Self {
        Self(Cell::new(MOST_WORK / 10))
    }

    /// Makes the budget for the library's own code, which is no user's input.
    pub fn unlimited() -> Self {
        Self(Cell::new(usize::MAX))
    }

    /// Subtracts the work, and returns whether any budget is left.
    pub fn spend(&self, work: usize) -> bool {
        self.0.set(self.0.get().saturating_sub(work));
        self.0.get() > 0
    }

    pub fn check(&self) -> Result<()> {
        let cause = "the program is too intricate to check here; split its longest function, or open a dump";
        if self.0.get() > 0 { Ok(()) } else { Err(Error::too_large(cause)) }
    }
}
