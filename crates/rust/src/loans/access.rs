//! What each statement does to which places, in the order in which it does so.

use crate::lower::graph::{BorrowKind, Look, Node, Operand, Place, Statement, Value};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Read,
    Borrow(BorrowKind),
    /// A two-phase borrow takes hold, by the number of its loan.
    Activate(usize),
    Move,
    Write,
    /// The old value is dropped to make way for a new one.
    Replace,
    /// The value is dropped, or its memory goes.
    End,
}

/// How far past the place itself an access reaches.
#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    /// Not even to the elements of a slice.
    Length,
    /// To its parts, but not through a pointer.
    Shallow,
    /// To all that dropping it may touch.
    Drop,
    Deep,
}

#[derive(Clone, Copy)]
pub struct Access<'b> {
    pub place: &'b Place,
    pub action: Action,
    pub depth: Depth,
}

/// `locals` has each local as a place.
pub fn accesses<'b>(node: &'b Node, locals: &'b [Place]) -> Vec<Access<'b>> {
    let access = |place, action, depth| Access { place, action, depth };
    match &node.statement {
        Statement::Assign(target, value) => {
            let used = value.operands().into_iter().filter_map(|operand| match operand {
                Operand::Copy(place) => Some(access(place, Action::Read, Depth::Deep)),
                Operand::Move(place) => Some(access(place, Action::Move, Depth::Deep)),
                Operand::Constant => None,
            });
            let borrowed = match value {
                Value::Borrow(BorrowKind::Guard, place) => {
                    Some(access(place, Action::Borrow(BorrowKind::Guard), Depth::Length))
                }
                Value::Borrow(kind, place) => Some(access(place, Action::Borrow(*kind), Depth::Deep)),
                _ => None,
            };
            used.chain(borrowed).chain([access(target, Action::Write, Depth::Shallow)]).collect()
        }
        Statement::Look(Look::Variant, place) => vec![access(place, Action::Read, Depth::Shallow)],
        Statement::Look(Look::Length, place) => vec![access(place, Action::Read, Depth::Length)],
        Statement::Look(Look::Value, place) => vec![access(place, Action::Read, Depth::Deep)],
        Statement::Drop(place, true) => vec![access(place, Action::Replace, Depth::Drop)],
        Statement::Drop(place, false) => vec![access(place, Action::End, Depth::Drop)],
        Statement::StorageDead(local) => vec![access(&locals[*local], Action::End, Depth::Shallow)],
        _ => Vec::new(),
    }
}
