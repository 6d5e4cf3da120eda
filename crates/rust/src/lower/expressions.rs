//! Puts the value of any expression in a place.

use super::builder::Builder;
use super::control::{self, set_unit};
use super::graph::{Callee, Operand, Origin, Place, Statement, Step, Value};
use super::places::{borrow, operand, operands, place};
use super::{blocks, matches};
use crate::infer::tree::{Effect, Expr, ExprKind};
use crate::source::Span;
use crate::types::ty::Head;
use faultline_base::Result;

pub fn assign(builder: &mut Builder, target: &Place, expr: &Expr) -> Result<()> {
    let span = expr.span;
    let value = match &expr.kind {
        ExprKind::Constant | ExprKind::Static => Value::Use(Operand::Constant),
        ExprKind::Variable(_)
        | ExprKind::Field(..)
        | ExprKind::Deref(_)
        | ExprKind::Index(..)
        | ExprKind::Overloaded(..) => {
            let source = place(builder, expr, false)?;
            Value::Use(builder.take(source))
        }
        ExprKind::Borrow(kind, lent) => borrow(builder, *kind, lent)?,
        ExprKind::Unsize(reference) => Value::Unsize(operand(builder, reference)?),
        ExprKind::Not(truth) => Value::Compute(vec![operand(builder, truth)?]),
        ExprKind::Compute(effect, given) => {
            let value = Value::Compute(operands(builder, given)?);
            return {
                perform(builder, target, value, *effect, expr);
                Ok(())
            };
        }
        ExprKind::Call(callee, given) => {
            let callee =
                Callee { types: callee.types.iter().map(|ty| builder.resolved(ty)).collect(), ..callee.clone() };
            let value = Value::Call(callee, operands(builder, given)?);
            return {
                perform(builder, target, value, Effect::Calls, expr);
                Ok(())
            };
        }
        ExprKind::Build { variant, fields, base, written } => Value::Build {
            variant: *variant,
            fields: parts(builder, expr, fields, base.as_deref())?,
            written: written.clone(),
        },
        ExprKind::Assign(changed, value) => {
            return overwrite(builder, changed, value, span).map(|()| set_unit(builder, target, span));
        }
        ExprKind::Update(effect, changed, value) => {
            let (value, changed) = (operand(builder, value)?, place(builder, changed, true)?);
            let outcome = builder.temporary(&builder.type_of(&changed), span)?.into();
            perform(builder, &outcome, Value::Compute(vec![Operand::Copy(changed.clone()), value]), *effect, expr);
            builder.set(&changed, Value::Use(Operand::Move(outcome)), span);
            return {
                set_unit(builder, target, span);
                Ok(())
            };
        }
        ExprKind::Logic(..) | ExprKind::Let(..) => return control::logic(builder, target, expr),
        ExprKind::Block(id, statements, tail) => {
            return blocks::block(builder, target, *id, statements, tail.as_deref(), span);
        }
        ExprKind::If(test, then, otherwise) => {
            return control::branch(builder, target, test, then, otherwise.as_deref());
        }
        ExprKind::Match(value, arms) => return matches::matching(builder, target, value, arms),
        ExprKind::Loop(id, body) => return control::repeat(builder, target, *id, body, span),
        ExprKind::Break(id, value) => return control::jump(builder, *id, true, value.as_deref(), span),
        ExprKind::Continue(id) => return control::jump(builder, *id, false, None, span),
        ExprKind::Return(value) => return control::give_back(builder, value.as_deref(), span),
        ExprKind::Never(inner) => return operand(builder, inner).map(|_| builder.open.clear()),
        ExprKind::Scope(inner) => return control::finished(builder, target, inner),
    };
    builder.set(target, value, span);
    Ok(())
}

fn perform(builder: &mut Builder, target: &Place, value: Value, effect: Effect, expr: &Expr) {
    let point = builder.set(target, value, expr.span);
    builder.may_panic(point.filter(|_| effect != Effect::None));
    if builder.resolved(&expr.ty).head == Head::Never {
        builder.open.clear();
    }
}

fn parts(
    builder: &mut Builder,
    whole: &Expr,
    given: &[(usize, Expr)],
    base: Option<&Expr>,
) -> Result<Vec<(usize, Operand)>> {
    let adt = builder.solver.declarations.adt_of(&builder.resolved(&whole.ty));
    let mut fields = Vec::new();
    for (index, value) in given {
        let value = operand(builder, value)?;
        value.place().filter(|_| adt.is_some()).inspect(|field| builder.locals[field.local].origin = Origin::Field);
        fields.push((*index, value));
    }
    if let (Some(base), Some(adt)) = (base, adt) {
        let base = place(builder, base, false)?;
        for index in (0..adt.variants[0].fields.len()).filter(|index| given.iter().all(|(known, _)| known != index)) {
            fields.push((index, builder.take(base.then(Step::Field { variant: 0, index }))));
        }
    }
    Ok(fields)
}

/// The old value is dropped first. Even if that panics, the new one is put in its place.
fn overwrite(builder: &mut Builder, changed: &Expr, value: &Expr, span: Span) -> Result<()> {
    let (value, target) = (Value::Use(operand(builder, value)?), place(builder, changed, true)?);
    let needs_drop = builder.solver.needs_drop(&builder.resolved(&changed.ty));
    let span = if needs_drop { changed.span } else { span };
    if needs_drop {
        let drop = builder.emit(Statement::Drop(target.clone(), true), span);
        builder.may_panic_after(drop, Statement::Assign(target.clone(), value.clone()));
    }
    builder.set(&target, value, span);
    Ok(())
}
