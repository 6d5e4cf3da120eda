//! What each statement does to which places, in the order in which it does so.

use crate::ids::{LoanId, LocalId};
use crate::lower::graph::{BorrowKind, CfgNode, CfgStatement, Inspection, MemoryPlace, Operand, Rvalue};
use index_vec::IndexVec;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AccessKind {
    Read,
    Borrow(BorrowKind),
    /// The two-phase borrow that made this loan is activated.
    Activate(LoanId),
    Move,
    Write,
    /// The old value is dropped, because a new one is about to be assigned.
    Replace,
    /// The value is dropped, or its storage ends.
    End,
}

/// How far past the place itself an access reaches.
#[derive(Clone, Copy, PartialEq)]
pub enum AccessDepth {
    /// The access does not even reach the elements of a slice.
    Length,
    /// The access reaches the fields of the place, but does not go through a pointer.
    Shallow,
    /// The access reaches everything that dropping the value may touch.
    Drop,
    /// The access reaches everything in and behind the place.
    Deep,
}

#[derive(Clone, Copy)]
pub struct Access<'b> {
    pub place: &'b MemoryPlace,
    pub action: AccessKind,
    pub depth: AccessDepth,
}

/// Returns the accesses of a statement. `locals` has each local as a place.
pub fn accesses<'b>(node: &'b CfgNode, locals: &'b IndexVec<LocalId, MemoryPlace>) -> Vec<Access<'b>> {
    let access = |place, action, depth| Access { place, action, depth };
    match &node.statement {
        CfgStatement::Assign(target, value) => {
            let used = value.operands().into_iter().filter_map(|operand| match operand {
                Operand::Copy(place) => Some(access(place, AccessKind::Read, AccessDepth::Deep)),
                Operand::Move(place) => Some(access(place, AccessKind::Move, AccessDepth::Deep)),
                Operand::Constant(_) => None,
            });
            let borrowed = match value {
                Rvalue::Borrow(BorrowKind::Guard, place) => {
                    Some(access(place, AccessKind::Borrow(BorrowKind::Guard), AccessDepth::Length))
                }
                Rvalue::Borrow(kind, place) => Some(access(place, AccessKind::Borrow(*kind), AccessDepth::Deep)),
                _ => None,
            };
            used.chain(borrowed).chain([access(target, AccessKind::Write, AccessDepth::Shallow)]).collect()
        }
        CfgStatement::Inspect(Inspection::Discriminant, place) => {
            vec![access(place, AccessKind::Read, AccessDepth::Shallow)]
        }
        CfgStatement::Inspect(Inspection::Length, place) => vec![access(place, AccessKind::Read, AccessDepth::Length)],
        CfgStatement::Inspect(Inspection::Value, place) => vec![access(place, AccessKind::Read, AccessDepth::Deep)],
        CfgStatement::Drop(place, true) => vec![access(place, AccessKind::Replace, AccessDepth::Drop)],
        CfgStatement::Drop(place, false) => vec![access(place, AccessKind::End, AccessDepth::Drop)],
        CfgStatement::StorageDead(local) => vec![access(&locals[*local], AccessKind::End, AccessDepth::Shallow)],
        _ => Vec::new(),
    }
}
