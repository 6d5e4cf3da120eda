//! The parts of the checker that also work on a control-flow graph from elsewhere, such as rustc's own MIR.
//!
//! The caller supplies the nodes, the loans and the solved lifetimes as a [`SolvedFunction`]. [`LoanScopes`] then
//! finds the accesses that a loan forbids, and [`ConflictDescription`] words them as for a checked program.

pub use crate::constraints::blame::{blamed, path};
pub use crate::constraints::{Constraint, ConstraintCategory, ConstraintSet, STATIC};
pub use crate::errors::description::{AccessDescription, ConflictDescription, Escape, LaterUse};
pub use crate::graph_search::GraphSearch;
pub use crate::ids::{FieldId, LifetimeId, LoanId, LocalId, PointId, VariantId};
pub use crate::limits::Budget;
pub use crate::loans::access::{Access, AccessKind};
pub use crate::loans::{Loan, LoanScopes, SolvedFunction, SolvedLifetimes};
pub use crate::lower::graph::{
    BorrowKind, CfgNode, CfgStatement, Inspection, MemoryPlace, Operand, Projection, Rvalue,
};
pub use crate::operations::Operation;
pub use index_vec::IndexVec;
