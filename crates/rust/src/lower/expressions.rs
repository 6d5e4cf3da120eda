//! Puts the value of any expression in a place.

use super::builder::CfgBuilder;
use super::control::{self, set_unit};
use super::graph::{CallOrigin, Callee, CfgStatement, LocalOrigin, MemoryPlace, Operand, Projection, Rvalue};
use super::places::{borrow, constant, operand, operands, place};
use super::{blocks, closures, matches};
use crate::ids::{FieldId, VariantId};
use crate::infer::tree::{OperatorEffect, TypedExpr, TypedExprKind};
use crate::operations::{BinaryOperator, Constant, Operation};
use crate::source::Span;
use crate::types::declarations::Variance;
use crate::types::properties::has_no_values;
use crate::types::ty::TyHead;
use faultline_base::Result;

pub fn assign(builder: &mut CfgBuilder, target: &MemoryPlace, expr: &TypedExpr) -> Result<()> {
    let span = expr.span;
    let value = match &expr.kind {
        TypedExprKind::Constant(value) => Rvalue::Use(constant(builder, value, expr)),
        TypedExprKind::Static(id) => Rvalue::Use(constant(builder, &Constant::Static(*id), expr)),
        TypedExprKind::Function => Rvalue::Use(constant(builder, &Constant::Empty, expr)),
        TypedExprKind::Variable(_)
        | TypedExprKind::Field(..)
        | TypedExprKind::Deref(_)
        | TypedExprKind::Index(..)
        | TypedExprKind::Overloaded(..) => {
            let source = place(builder, expr, false)?;
            Rvalue::Use(builder.take(source))
        }
        TypedExprKind::Borrow(kind, borrowed_place) => borrow(builder, *kind, borrowed_place)?,
        TypedExprKind::Unsize(reference) => Rvalue::Unsize(operand(builder, reference)?),
        TypedExprKind::ToPointer(function) => Rvalue::ToPointer(operand(builder, function)?),
        TypedExprKind::Annotated(value, written) => {
            let value = operand(builder, value)?;
            if let Some(place) = value.place().filter(|_| written.names_a_lifetime()) {
                builder.emit(CfgStatement::Annotate(place.clone(), written.clone(), Variance::Invariant), span);
            }
            Rvalue::Use(value)
        }
        TypedExprKind::Closure(id) => closures::make(builder, *id)?,
        TypedExprKind::CallValue(callee, arguments) => {
            let value = closures::call(builder, callee, arguments)?;
            perform(builder, target, value, OperatorEffect::Calls, expr);
            return Ok(());
        }
        TypedExprKind::Not(boolean) => Rvalue::Compute(Operation::Not, vec![operand(builder, boolean)?]),
        TypedExprKind::Compute(operation, effect, given) => {
            let operation = match operation {
                Operation::Evaluate(item) => Operation::Evaluate(item.map(|ty| builder.resolved(ty))),
                other => other.clone(),
            };
            let value = Rvalue::Compute(operation, operands(builder, given)?);
            perform(builder, target, value, *effect, expr);
            return Ok(());
        }
        TypedExprKind::Call(callee, given) => {
            let callee =
                Callee { types: callee.types.iter().map(|ty| builder.resolved(ty)).collect(), ..callee.clone() };
            if let (CallOrigin::Update(operator), [TypedExpr { kind: TypedExprKind::Borrow(_, changed), .. }, value]) =
                (callee.origin, &given[..])
                && callee.types.iter().all(|ty| matches!(ty.head, TyHead::Scalar(_)))
            {
                return update(builder, target, changed, value, (operator, OperatorEffect::Overflows), expr);
            }
            let value = Rvalue::Call(callee, operands(builder, given)?);
            perform(builder, target, value, OperatorEffect::Calls, expr);
            return Ok(());
        }
        TypedExprKind::Build { variant, fields, base, written } => Rvalue::Build {
            variant: *variant,
            fields: parts(builder, expr, fields, base.as_deref())?,
            written: written.clone(),
        },
        TypedExprKind::Assign(changed, value) => {
            overwrite(builder, changed, value, span)?;
            set_unit(builder, target, span);
            return Ok(());
        }
        TypedExprKind::Update(operator, effect, changed, value) => {
            return update(builder, target, changed, value, (*operator, *effect), expr);
        }
        TypedExprKind::Logic(..) | TypedExprKind::Let(..) => return control::logic(builder, target, expr),
        TypedExprKind::Block(id, statements, tail) => {
            return blocks::block(builder, target, *id, statements, tail.as_deref(), span);
        }
        TypedExprKind::If(test, then, otherwise) => {
            return control::if_expr(builder, target, test, then, otherwise.as_deref());
        }
        TypedExprKind::Match(value, arms) => return matches::match_expr(builder, target, value, arms),
        TypedExprKind::Loop(id, body) => return control::loop_expr(builder, target, *id, body, span),
        TypedExprKind::Break(id, value) => return control::jump(builder, *id, true, value.as_deref(), span),
        TypedExprKind::Continue(id) => return control::jump(builder, *id, false, None, span),
        TypedExprKind::Return(value) => return control::return_expr(builder, value.as_deref(), span),
        TypedExprKind::Never(inner) => {
            operand(builder, inner)?;
            builder.open.clear();
            return Ok(());
        }
        TypedExprKind::Scope(inner) => return control::assign_in_own_scope(builder, target, inner),
    };
    builder.set(target, value, span);
    Ok(())
}

/// Lowers a compound assignment on numbers, which evaluates its right side first.
fn update(
    builder: &mut CfgBuilder,
    target: &MemoryPlace,
    changed: &TypedExpr,
    value: &TypedExpr,
    (operator, effect): (BinaryOperator, OperatorEffect),
    whole: &TypedExpr,
) -> Result<()> {
    let value = operand(builder, value)?;
    let changed = place(builder, changed, true)?;
    let outcome = builder.temporary(&builder.type_of(&changed), whole.span)?.into();
    perform(
        builder,
        &outcome,
        Rvalue::Compute(Operation::Binary(operator), vec![Operand::Copy(changed.clone()), value]),
        effect,
        whole,
    );
    builder.set(&changed, Rvalue::Use(Operand::Move(outcome)), whole.span);
    set_unit(builder, target, whole.span);
    Ok(())
}

fn perform(builder: &mut CfgBuilder, target: &MemoryPlace, value: Rvalue, effect: OperatorEffect, expr: &TypedExpr) {
    let point = builder.set(target, value, expr.span);
    if effect != OperatorEffect::None {
        builder.may_panic(point);
    }
    if has_no_values(builder.solver.declarations, &builder.resolved(&expr.ty)) {
        builder.open.clear();
    }
}

fn parts(
    builder: &mut CfgBuilder,
    whole: &TypedExpr,
    given: &[(FieldId, TypedExpr)],
    base: Option<&TypedExpr>,
) -> Result<Vec<(FieldId, Operand)>> {
    let adt = builder.solver.declarations.adt_of(&builder.resolved(&whole.ty));
    let mut fields = Vec::new();
    for (index, value) in given {
        let value = operand(builder, value)?;
        if adt.is_some()
            && let Some(field) = value.place()
        {
            builder.locals[field.local].origin = LocalOrigin::Field;
        }
        fields.push((*index, value));
    }
    if let (Some(base), Some(adt)) = (base, adt) {
        let base = place(builder, base, false)?;
        for index in adt.variants[VariantId::ONLY].fields.indices() {
            if given.iter().all(|(known, _)| *known != index) {
                fields.push((index, builder.take(base.then(Projection::Field { variant: VariantId::ONLY, index }))));
            }
        }
    }
    Ok(fields)
}

/// Lowers an assignment. The old value is dropped first, and even if that panics, the new one is put in its place.
fn overwrite(builder: &mut CfgBuilder, changed: &TypedExpr, value: &TypedExpr, span: Span) -> Result<()> {
    let value = Rvalue::Use(operand(builder, value)?);
    let target = place(builder, changed, true)?;
    let needs_drop = builder.solver.needs_drop(&builder.resolved(&changed.ty));
    let span = if needs_drop { changed.span } else { span };
    if needs_drop {
        let drop = builder.emit(CfgStatement::Drop(target.clone(), true), span);
        builder.may_panic_after(drop, CfgStatement::Assign(target.clone(), value.clone()));
    }
    builder.set(&target, value, span);
    Ok(())
}
