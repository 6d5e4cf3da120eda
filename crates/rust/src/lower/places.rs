//! An expression as a place to borrow or to assign, or as an operand to use up.

use super::builder::CfgBuilder;
use super::graph::{
    BorrowKind, CallOrigin, Callee, CfgStatement, Inspection, LocalOrigin, MemoryPlace, Operand, Projection, Rvalue,
};
use super::temporaries::is_promoted;
use crate::ids::{LocalId, VariantId};
use crate::infer::tree::{TypedExpr, TypedExprKind};
use crate::operations::{Constant, Operation};
use crate::types::declarations::Variance;
use crate::types::properties::dropped_lifetimes;
use crate::types::ty::{LifetimeRef, TyHead};
use faultline_base::Result;

/// Lowers an expression as a place. `is_written` chooses `IndexMut` and `DerefMut` where the library has them.
pub fn place(builder: &mut CfgBuilder, expr: &TypedExpr, is_written: bool) -> Result<MemoryPlace> {
    Ok(match &expr.kind {
        TypedExprKind::Variable(variable) => builder.place_of(*variable),
        TypedExprKind::Field(base, index) => {
            place(builder, base, is_written)?.then(Projection::Field { variant: VariantId::ONLY, index: *index })
        }
        TypedExprKind::Deref(base) => place(builder, base, is_written)?.then(Projection::Deref),
        TypedExprKind::Index(base, index) => {
            // rustc keeps such an index from changing the path to its slice (E0510). This checker cannot, so it
            // declines.
            if matches!((&base.as_written().kind, &index.kind), (TypedExprKind::Index(..), TypedExprKind::Block(..))) {
                return Err(index.span.unsupported("a block as a second index"));
            }
            let items = place(builder, base, is_written)?;
            let index = operand(builder, index)?;
            if builder.is_for_running() {
                return element(builder, items, index, expr);
            }
            let inspection = if builder.type_of(&items).head == TyHead::Slice {
                Inspection::Length
            } else {
                Inspection::Initialised
            };
            builder.emit(CfgStatement::Inspect(inspection, items.clone()), expr.span);
            let bounds_check = builder.emit(
                index
                    .place()
                    .map_or(CfgStatement::Pass, |index| CfgStatement::Inspect(Inspection::Value, index.clone())),
                expr.span,
            );
            builder.may_panic(bounds_check);
            items.then(Projection::Index)
        }
        TypedExprKind::Overloaded(base, index) => overloaded(builder, expr, base, index.as_deref(), is_written)?,
        _ => {
            let scope = builder.extended.get(&std::ptr::from_ref(expr)).copied().unwrap_or(builder.temporary_scope);
            let local = builder.temporary(&expr.ty, expr.span)?;
            if builder.is_constant || builder.promoted == Some(std::ptr::from_ref(expr)) {
                builder.locals[local].origin = LocalOrigin::Promoted;
                builder.emit(CfgStatement::StorageLive(local), expr.span);
                builder.assign(&local.into(), expr)?;
                return Ok(local.into());
            }
            if let TypedExprKind::Static(_) = expr.kind {
                builder.locals[local].origin = LocalOrigin::Static;
            }
            builder.start_storage(local, scope);
            builder.assign(&local.into(), expr)?;
            if let TypedExprKind::Static(_) = expr.kind {
                pin_lifetimes(builder, local, expr);
            }
            builder.drop_with(local, scope);
            local.into()
        }
    })
}

/// Lowers a built-in index for running, as a step that checks the bounds and gives a reference to the element.
fn element(builder: &mut CfgBuilder, items: MemoryPlace, index: Operand, whole: &TypedExpr) -> Result<MemoryPlace> {
    let reference = builder.temporary(&builder.type_of(&items).borrowed(false), whole.span)?;
    builder.set(&reference.into(), Rvalue::Borrow(BorrowKind::Shared, items), whole.span);
    let result = MemoryPlace::from(builder.temporary(&whole.ty.borrowed(false), whole.span)?);
    builder.locals[result.local].origin = LocalOrigin::Indexed;
    let element = Rvalue::Compute(Operation::Element, vec![Operand::Move(reference.into()), index]);
    let bounds_check = builder.set(&result, element, whole.span);
    builder.may_panic(bounds_check);
    Ok(result.then(Projection::Deref))
}

/// Says that each lifetime in a static is `'static`, so that no shorter borrow can be stored in it through a lock.
fn pin_lifetimes(builder: &mut CfgBuilder, reference: LocalId, expr: &TypedExpr) {
    let ty = builder.resolved(&expr.ty);
    if ty.args[0].has_lifetimes() {
        let pinned = ty.map(&mut |_| LifetimeRef::Static, &mut |_| None);
        builder.emit(CfgStatement::Annotate(reference.into(), pinned, Variance::Invariant), expr.span);
    }
}

/// Lowers an overloaded `*` or index as a call: `v[i]` is `*index(&v, i)`.
fn overloaded(
    builder: &mut CfgBuilder,
    whole: &TypedExpr,
    base: &TypedExpr,
    index: Option<&TypedExpr>,
    is_written: bool,
) -> Result<MemoryPlace> {
    let declarations = builder.solver.declarations;
    let types: Vec<_> = [base].into_iter().chain(index).map(|part| builder.resolved(&part.ty)).collect();
    let (for_writing, shared_function, mutable_function) = match index {
        Some(_) => ("IndexMut", "element", "element_mut"),
        None => ("DerefMut", "dereference", "dereference_mut"),
    };
    let is_mutable = is_written && builder.solver.may_hold(&declarations.bound(for_writing, types.clone()));
    let reference = builder.temporary(&base.ty.borrowed(is_mutable), base.span)?;
    let borrowed_place = borrow(builder, BorrowKind::of(is_mutable), base)?;
    builder.set(&reference.into(), borrowed_place, base.span);
    let mut arguments = vec![Operand::Move(reference.into())];
    if let Some(index) = index {
        arguments.push(operand(builder, index)?);
    }
    let function = declarations.library_function(if is_mutable { mutable_function } else { shared_function });
    let result = MemoryPlace::from(builder.temporary(&whole.ty.borrowed(is_mutable), whole.span)?);
    builder.locals[result.local].origin =
        if index.is_some() { LocalOrigin::Indexed } else { LocalOrigin::Dereferenced };
    // A panic names the line of the opening bracket. That follows the base, unless the brackets have a line to themselves.
    let closing_line = whole.span.end.line;
    let line =
        if index.is_some_and(|index| index.span.line() == closing_line) { closing_line } else { base.span.end.line };
    let call = builder.set(
        &result,
        Rvalue::Call(Callee { function, types, written: Vec::new(), origin: CallOrigin::Generated, line }, arguments),
        whole.span,
    );
    builder.may_panic(call);
    Ok(result.then(Projection::Deref))
}

pub fn borrow(builder: &mut CfgBuilder, kind: BorrowKind, expr: &TypedExpr) -> Result<Rvalue> {
    if builder.is_for_running() {
        if is_promoted(builder.solver, kind, whole_of(expr)) {
            builder.promoted = Some(whole_of(expr));
        }
        return Ok(Rvalue::Borrow(kind, place(builder, expr, kind.is_mutable())?));
    }
    if is_promoted(builder.solver, kind, expr) {
        return Ok(Rvalue::Use(Operand::unit()));
    }
    let borrowed = place(builder, expr, kind.is_mutable())?;
    // In `&TABLE[i]` the whole table is promoted, and only the index is left to be computed.
    if is_promoted(builder.solver, kind, whole_of(expr)) {
        return Ok(Rvalue::Use(Operand::unit()));
    }
    Ok(Rvalue::Borrow(kind, borrowed))
}

/// Returns the value of which this is a field or an element.
fn whole_of(part: &TypedExpr) -> &TypedExpr {
    match &part.kind {
        TypedExprKind::Field(base, _) | TypedExprKind::Index(base, _) => whole_of(base),
        _ => part,
    }
}

/// Lowers an expression as an operand. Its value is put in a temporary at once, so that a later operand cannot change
/// it.
pub fn operand(builder: &mut CfgBuilder, expr: &TypedExpr) -> Result<Operand> {
    if let TypedExprKind::Constant(value) = &expr.kind {
        return Ok(constant(builder, value, expr));
    }
    let local = builder.temporary(&expr.ty, expr.span)?;
    builder.assign(&local.into(), expr)?;
    // Nothing can borrow this temporary, so the checker needs its drop only if a destructor would use a reference in it.
    let dropped = builder.solver.environment.as_dropped(&builder.locals[local].ty);
    if builder.is_for_running() || !dropped_lifetimes(builder.solver.declarations, &dropped).is_empty() {
        builder.drop_with(local, builder.temporary_scope);
    }
    Ok(Operand::Move(local.into()))
}

pub fn constant(builder: &CfgBuilder, value: &Constant, expr: &TypedExpr) -> Operand {
    Operand::constant(value.map(|ty| builder.resolved(ty)), builder.resolved(&expr.ty))
}

pub fn operands<'e>(builder: &mut CfgBuilder, exprs: impl IntoIterator<Item = &'e TypedExpr>) -> Result<Vec<Operand>> {
    exprs.into_iter().map(|expr| operand(builder, expr)).collect()
}
