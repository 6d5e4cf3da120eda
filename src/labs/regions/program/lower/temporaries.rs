//! The two ways in which a temporary outlives its statement: a `let` keeps it, or it is a constant.

use super::builder::Builder;
use crate::labs::regions::program::infer::tree::{BorrowKind, Effect, Expr, ExprKind};
use crate::labs::regions::program::types::ty::Head;

/// In `let x = &temporary;` the temporary lives as long as `x`, also within a tuple, a struct, a block or a branch.
pub fn extend_borrows(builder: &mut Builder, value: &Expr, scope: usize) {
    let parts: Vec<&Expr> = match &value.as_written().kind {
        ExprKind::Borrow(_, place) => {
            extend_place(builder, place, scope);
            vec![place]
        }
        ExprKind::Build { fields, .. } => fields.iter().map(|(_, field)| field).collect(),
        ExprKind::Block(_, _, tail) => tail.as_deref().into_iter().collect(),
        ExprKind::If(_, then, otherwise) => otherwise.as_deref().into_iter().chain([&**then]).collect(),
        ExprKind::Match(_, arms) => arms.iter().map(|arm| &arm.body).collect(),
        _ => Vec::new(),
    };
    parts.into_iter().for_each(|part| extend_borrows(builder, part, scope));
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
    let is_empty_array = matches!(&value.kind, ExprKind::Build { fields, .. } if fields.is_empty())
        && builder.resolved(&value.ty).head == Head::Array;
    is_empty_array || (kind == BorrowKind::Shared && is_constant(builder, value, false))
}

/// Whether it can be worked out while compiling. Only a constant's own value may need dropping or divide by anything.
pub fn is_constant(builder: &mut Builder, value: &Expr, is_item: bool) -> bool {
    let ty = builder.resolved(&value.ty);
    let parts: Vec<&Expr> = match &value.kind {
        ExprKind::Constant(_) => return is_item || !builder.solver.needs_drop(&ty),
        ExprKind::Compute(Effect::Divides, operands)
            if !is_item && !matches!(operands[1].kind, ExprKind::Constant(None | Some(1..))) =>
        {
            return false;
        }
        ExprKind::Compute(effect, operands) if *effect != Effect::Calls => operands.iter().collect(),
        ExprKind::Build { fields, base: None, .. }
            if is_item || builder.solver.declarations.adt_of(&ty).is_none_or(|adt| !adt.has_destructor) =>
        {
            fields.iter().map(|(_, field)| field).collect()
        }
        ExprKind::Borrow(BorrowKind::Shared, inner) => match &inner.kind {
            ExprKind::Deref(reference) => vec![reference],
            _ => vec![inner],
        },
        ExprKind::Index(array, index) if matches!(index.kind, ExprKind::Constant(Some(_))) => vec![array],
        ExprKind::Field(inner, _) | ExprKind::Not(inner) | ExprKind::Unsize(inner) => vec![inner],
        ExprKind::Block(None, statements, Some(tail)) if statements.is_empty() => vec![tail],
        _ => return false,
    };
    parts.into_iter().all(|part| is_constant(builder, part, is_item))
}
