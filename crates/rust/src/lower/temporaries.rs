//! The two ways in which a temporary outlives its statement: a `let` extends it, or it is promoted to a constant.

use super::builder::CfgBuilder;
use crate::ids::DropScopeId;
use crate::infer::tree::{BorrowKind, CallOrigin, Callee, OperatorEffect, TypedExpr, TypedExprKind};
use crate::types::solver::TraitSolver;
use crate::types::ty::TyHead;

/// In `let x = &temporary;` the temporary lives as long as `x`, also within a tuple, a struct, a block or a branch.
pub fn extend_borrows(builder: &mut CfgBuilder, value: &TypedExpr, scope: DropScopeId) {
    let parts: Vec<&TypedExpr> = match &value.as_written().kind {
        TypedExprKind::Borrow(_, place) => {
            extend_place(builder, place, scope);
            vec![place]
        }
        TypedExprKind::Build { .. } if is_made_by_a_call(builder, value.as_written()) => Vec::new(),
        TypedExprKind::Build { fields, .. } => fields.iter().map(|(_, field)| field).collect(),
        TypedExprKind::Call(callee, arguments) if is_part_of_format_args(builder, callee) => arguments.iter().collect(),
        TypedExprKind::Annotated(inner, _) => vec![inner],
        TypedExprKind::Block(_, _, tail) => tail.as_deref().into_iter().collect(),
        TypedExprKind::If(_, then, otherwise) => otherwise.as_deref().into_iter().chain([&**then]).collect(),
        TypedExprKind::Match(_, arms) => arms.iter().map(|arm| &arm.body).collect(),
        _ => Vec::new(),
    };
    for part in parts {
        extend_borrows(builder, part, scope);
    }
}

/// Returns whether this is one of the calls that `format_args!` expands to. Unlike other calls, it extends temporaries.
fn is_part_of_format_args(builder: &CfgBuilder, callee: &Callee) -> bool {
    let name = &builder.solver.declarations.functions[callee.function].name;
    callee.origin == CallOrigin::Generated && (name == "arguments_of" || name.starts_with("as_"))
}

/// Returns whether this is `[x; 3]` or `a..=b`, which look like other built values but extend no temporaries.
fn is_made_by_a_call(builder: &CfgBuilder, built: &TypedExpr) -> bool {
    let ty = builder.resolved(&built.ty);
    let is_repeated = matches!((&built.kind, ty.args.get(1).map(|length| length.head)),
        (TypedExprKind::Build { fields, .. }, Some(TyHead::Length(length))) if length != fields.len() as u64);
    is_repeated || builder.solver.declarations.adt_of(&ty).is_some_and(|adt| adt.is_opaque)
}

/// Extends the temporary that a place is a part of, to the end of the scope.
pub fn extend_place(builder: &mut CfgBuilder, place: &TypedExpr, scope: DropScopeId) {
    builder.extended.insert(place, scope);
    if let TypedExprKind::Borrow(_, base)
    | TypedExprKind::Deref(base)
    | TypedExprKind::Field(base, _)
    | TypedExprKind::Index(base, _)
    | TypedExprKind::Overloaded(base, _) = &place.kind
    {
        extend_place(builder, base, scope);
    }
}

/// Returns whether a borrow of this value is promoted to a constant, so that `&5` is `'static`.
pub fn is_promoted(solver: &TraitSolver, kind: BorrowKind, value: &TypedExpr) -> bool {
    let is_empty_array = matches!(value.kind, TypedExprKind::Build { .. })
        && solver.table.resolve(&value.ty).args.get(1).is_some_and(|length| length.head == TyHead::Length(0));
    is_empty_array || (kind == BorrowKind::Shared && is_constant(solver, value, false))
}

/// Returns the value of a literal or a named constant. rustc does not evaluate a sum when it decides whether to promote
/// a division.
fn plain_number(value: &TypedExpr) -> Option<i128> {
    value.value.filter(|_| matches!(value.kind, TypedExprKind::Constant(_)))
}

fn divides_safely(dividend: &TypedExpr, divisor: &TypedExpr) -> bool {
    plain_number(divisor).is_some_and(|divisor| divisor != -1 || plain_number(dividend).is_some())
}

/// Returns whether the value can be computed while compiling. `is_item` says that it is the value of a constant or a
/// static, which may also name a static and divide by anything.
pub fn is_constant(solver: &TraitSolver, value: &TypedExpr, is_item: bool) -> bool {
    let ty = solver.table.resolve(&value.ty);
    let parts: Vec<&TypedExpr> = match &value.kind {
        TypedExprKind::Constant(_) => {
            return is_item || !ty.any(&mut |part| solver.declarations.adt_of(part).is_some_and(|adt| adt.is_cell));
        }
        TypedExprKind::Function => return true,
        TypedExprKind::Closure(_) => return ty.closure_parts().is_some_and(|closure| closure.captures.is_unit()),
        // Inference has checked that the function is const. Only the library's are known not to fail.
        TypedExprKind::Call(callee, arguments)
            if is_item && callee.function.index() < solver.declarations.library.function_count =>
        {
            arguments.iter().collect()
        }
        TypedExprKind::Static(_) => return is_item,
        // Without the value, the checker cannot tell whether the operation overflows.
        TypedExprKind::Compute(_, OperatorEffect::Overflows | OperatorEffect::Divides, _)
            if is_item && value.value.is_none() =>
        {
            return false;
        }
        TypedExprKind::Compute(_, OperatorEffect::Divides, operands)
            if !is_item && !divides_safely(&operands[0], &operands[1]) =>
        {
            return false;
        }
        TypedExprKind::Compute(_, effect, operands) if *effect != OperatorEffect::Calls => operands.iter().collect(),
        TypedExprKind::Build { fields, base, .. }
            if is_item || solver.declarations.adt_of(&ty).is_none_or(|adt| !adt.has_destructor) =>
        {
            fields.iter().map(|(_, field)| field).chain(base.as_deref()).collect()
        }
        TypedExprKind::Borrow(BorrowKind::Shared, inner) => match &inner.kind {
            TypedExprKind::Deref(reference) => vec![reference],
            _ => vec![inner],
        },
        TypedExprKind::Index(array, index) if index.value.is_some() => vec![array],
        TypedExprKind::Field(inner, _)
        | TypedExprKind::Not(inner)
        | TypedExprKind::Unsize(inner)
        | TypedExprKind::ToPointer(inner)
        | TypedExprKind::Annotated(inner, _) => vec![inner],
        TypedExprKind::Block(None, statements, Some(tail)) if statements.is_empty() => vec![tail],
        _ => return false,
    };
    parts.into_iter().all(|part| is_constant(solver, part, is_item))
}
