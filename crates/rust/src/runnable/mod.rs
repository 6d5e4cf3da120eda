//! What the interpreter needs of the front end: the graph of each function, and answers about concrete types.
//!
//! The graphs are still generic. The interpreter fills in their types when it first calls them.

mod code;
mod instances;
mod library;
mod program;
mod shorten;

pub use code::{FunctionCode, Graph};
pub use instances::{Implementation, Instances};
pub use library::RunnableLibrary;
pub use program::{RunnableProgram, starts_of};

pub use crate::ids::{AdtId, FieldId, FunctionId, LocalId, PointId, VariantId};
pub use crate::library_text::LibraryText;
pub use crate::lower::graph::{
    BorrowKind, CallOrigin, Callee, CfgNode, CfgStatement, Decision, LocalDecl, LocalOrigin, MemoryPlace, Operand,
    Projection, RESULT, Rvalue,
};
pub use crate::operations::{BinaryOperator, Constant, Operation, PatternTest};
pub use crate::parse::ITERATOR;
pub use crate::parse::ast::{FunctionKind, VariantShape};
pub use crate::template::{Count, Piece, Placeholder, Sink, Template};
pub use crate::types::declarations::{AdtDef, CallKind, Container, DeclarationTable, FunctionDef};
pub use crate::types::properties::unsized_parts;
pub use crate::types::ty::{Scalar, Ty, TyHead};
