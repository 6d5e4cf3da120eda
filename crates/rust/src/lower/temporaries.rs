//! The two ways in which a temporary outlives its statement: a `let` keeps it, or it is a constant.

use super::builder::Builder;
use crate::infer::tree::{BorrowKind, Effect, Expr, ExprKind};
use crate::types::ty::Head;

/// In `let x = &temporary;` the temporary lives as long as `x`, also within a tuple, a struct, a block or a branch.
pub fn extend_borrows(builder: &mut Builder, value: &Expr, scope: usize) {
    let parts: Vec<&Expr> = match &value.as_written().kind {
        ExprKind::Borrow(_, place) => {
            extend_place(builder, place, scope);
            vec![place]
        }
        ExprKind::Build { .. } if is_made_by_a_call(builder, value.as_written()) => Vec::new(),
        ExprKind::Build { fields, .. } => fields.iter().map(|(_, field)| field).collect(),
        ExprKind::Block(_, _, tail) => tail.as_deref().into_iter().collect(),
        ExprKind::If(_, then, otherwise) => otherwise.as_deref().into_iter().chain([&**then]).collect(),
        ExprKind::Match(_, arms) => arms.iter().map(|arm| &arm.body).collect(),
        _ => Vec::new(),
    };
    parts.into_iter().for_each(|part| extend_borrows(builder, part, scope));
}

/// `[x; 3]` and `a..=b` look like other built values, but keep nothing alive.
fn is_made_by_a_call(builder: &Builder, built: &Expr) -> bool {
    let ty = builder.resolved(&built.ty);
    let is_repeated = matches!((&built.kind, ty.args.get(1).map(|length| length.head)),
        (ExprKind::Build { fields, .. }, Some(Head::Length(length))) if length != fields.len() as u64);
    is_repeated || builder.solver.declarations.adt_of(&ty).is_some_and(|adt| adt.is_opaque)
}

/// Keeps the temporary that a place is a part of.
pub fn extend_place(builder: &mut Builder, place: &Expr, scope: usize) {
    builder.extended.insert(place, scope);
    if let ExprKind::Borrow(_, base)
    | ExprKind::Deref(base)
    | ExprKind::Field(base, _)
    | ExprKind::Index(base, _)
    | ExprKind::Overloaded(base, _) = &place.kind
    {
        extend_place(builder, base, scope);
    }
}

/// Whether a borrow of this is a constant, so that `&5` is `'static`.
pub fn is_promoted(builder: &mut Builder, kind: BorrowKind, value: &Expr) -> bool {
    let is_empty_array = matches!(value.kind, ExprKind::Build { .. })
        && builder.resolved(&value.ty).args.get(1).is_some_and(|length| length.head == Head::Length(0));
    is_empty_array || (kind == BorrowKind::Shared && is_constant(builder, value, false))
}

/// A literal or a named constant. rustc does not look into a sum when it decides whether to promote a division.
fn plain_number(value: &Expr) -> Option<i128> {
    value.value.filter(|_| matches!(value.kind, ExprKind::Constant))
}

fn divides_safely(dividend: &Expr, divisor: &Expr) -> bool {
    plain_number(divisor).is_some_and(|divisor| divisor != -1 || plain_number(dividend).is_some())
}

/// Whether it can be worked out while compiling. Only a constant's own value may name a static, or divide by anything.
pub fn is_constant(builder: &mut Builder, value: &Expr, is_item: bool) -> bool {
    let ty = builder.resolved(&value.ty);
    let parts: Vec<&Expr> = match &value.kind {
        ExprKind::Constant => return true,
        ExprKind::Static => return is_item,
        // Whether it overflows is not known.
        ExprKind::Compute(Effect::Overflows | Effect::Divides, _) if is_item && value.value.is_none() => return false,
        ExprKind::Compute(Effect::Divides, operands) if !is_item && !divides_safely(&operands[0], &operands[1]) => {
            return false;
        }
        ExprKind::Compute(effect, operands) if *effect != Effect::Calls => operands.iter().collect(),
        ExprKind::Build { fields, base, .. }
            if builder.solver.declarations.adt_of(&ty).is_none_or(|adt| !adt.has_destructor) =>
        {
            fields.iter().map(|(_, field)| field).chain(base.as_deref()).collect()
        }
        ExprKind::Borrow(BorrowKind::Shared, inner) => match &inner.kind {
            ExprKind::Deref(reference) => vec![reference],
            _ => vec![inner],
        },
        ExprKind::Index(array, index) if index.value.is_some() => vec![array],
        ExprKind::Field(inner, _) | ExprKind::Not(inner) | ExprKind::Unsize(inner) => vec![inner],
        ExprKind::Block(None, statements, Some(tail)) if statements.is_empty() => vec![tail],
        _ => return false,
    };
    parts.into_iter().all(|part| is_constant(builder, part, is_item))
}
