//! An expression as a place to borrow or to assign, or as an operand to use up.

use super::builder::Builder;
use super::graph::{BorrowKind, Callee, Look, Operand, Origin, Place, Statement, Step, Value};
use super::temporaries::is_promoted;
use crate::infer::tree::{Expr, ExprKind};
use crate::types::properties::dropped_regions;
use crate::types::ty::Head;
use faultline_base::Result;

/// `is_written` chooses `IndexMut` and `DerefMut` where the library has them.
pub fn place(builder: &mut Builder, expr: &Expr, is_written: bool) -> Result<Place> {
    Ok(match &expr.kind {
        ExprKind::Variable(variable) => builder.places[variable].clone(),
        ExprKind::Field(base, index) => {
            place(builder, base, is_written)?.then(Step::Field { variant: 0, index: *index })
        }
        ExprKind::Deref(base) => place(builder, base, is_written)?.then(Step::Deref),
        ExprKind::Index(base, index) => {
            // rustc keeps such an index from changing the way to its slice (E0510), and we do not.
            if matches!((&base.as_written().kind, &index.kind), (ExprKind::Index(..), ExprKind::Block(..))) {
                return Err(index.span.unsupported("a block as a second index"));
            }
            let (items, index) = (place(builder, base, is_written)?, operand(builder, index)?);
            let look = if builder.type_of(&items).head == Head::Slice { Look::Length } else { Look::Presence };
            builder.emit(Statement::Look(look, items.clone()), expr.span);
            let bounds_check = builder.emit(
                index.place().map_or(Statement::Pass, |index| Statement::Look(Look::Value, index.clone())),
                expr.span,
            );
            builder.may_panic(bounds_check);
            items.then(Step::Index)
        }
        ExprKind::Overloaded(base, index) => overloaded(builder, expr, base, index.as_deref(), is_written)?,
        _ => {
            let scope = builder.extended.get(&std::ptr::from_ref(expr)).copied().unwrap_or(builder.temporary_scope);
            let local = builder.temporary(&expr.ty, expr.span)?;
            if let ExprKind::Static = expr.kind {
                builder.locals[local].origin = Origin::Static;
            }
            builder.start_storage(local, scope);
            builder.assign(&local.into(), expr)?;
            builder.drop_with(local, scope);
            local.into()
        }
    })
}

/// `v[i]` is `*index(&v, i)`.
fn overloaded(
    builder: &mut Builder,
    whole: &Expr,
    base: &Expr,
    index: Option<&Expr>,
    is_written: bool,
) -> Result<Place> {
    let declarations = builder.solver.declarations;
    let types: Vec<_> = [base].into_iter().chain(index).map(|part| builder.resolved(&part.ty)).collect();
    let (for_writing, functions) = match index {
        Some(_) => ("IndexMut", ["element", "element_mut"]),
        None => ("DerefMut", ["dereference", "dereference_mut"]),
    };
    let is_mutable = is_written && builder.solver.may_hold(&declarations.bound(for_writing, types.clone()));
    let (reference, lent) = (
        builder.temporary(&base.ty.borrowed(is_mutable), base.span)?,
        borrow(builder, BorrowKind::of(is_mutable), base)?,
    );
    builder.set(&reference.into(), lent, base.span);
    let mut arguments = vec![Operand::Move(reference.into())];
    arguments.extend(index.map(|index| operand(builder, index)).transpose()?);
    let function = declarations.known(functions[usize::from(is_mutable)]);
    let result = Place::from(builder.temporary(&whole.ty.borrowed(is_mutable), whole.span)?);
    builder.locals[result.local].origin = if index.is_some() { Origin::Indexed } else { Origin::Dereferenced };
    let call = builder.set(
        &result,
        Value::Call(Callee { function, types, written: Vec::new(), is_generated: true }, arguments),
        whole.span,
    );
    builder.may_panic(call);
    Ok(result.then(Step::Deref))
}

pub fn borrow(builder: &mut Builder, kind: BorrowKind, expr: &Expr) -> Result<Value> {
    if is_promoted(builder, kind, expr) {
        return Ok(Value::Use(Operand::Constant));
    }
    Ok(Value::Borrow(kind, place(builder, expr, kind.is_mutable())?))
}

/// The value is put in a temporary at once, so that a later operand cannot change it.
pub fn operand(builder: &mut Builder, expr: &Expr) -> Result<Operand> {
    if let ExprKind::Constant = expr.kind {
        return Ok(Operand::Constant);
    }
    let local = builder.temporary(&expr.ty, expr.span)?;
    builder.assign(&local.into(), expr)?;
    // Nothing can borrow it, so its end matters only if a destructor would use a reference in it.
    if !dropped_regions(builder.solver.declarations, &builder.locals[local].ty).is_empty() {
        builder.drop_with(local, builder.temporary_scope);
    }
    Ok(Operand::Move(local.into()))
}

pub fn operands<'e>(builder: &mut Builder, exprs: impl IntoIterator<Item = &'e Expr>) -> Result<Vec<Operand>> {
    exprs.into_iter().map(|expr| operand(builder, expr)).collect()
}
