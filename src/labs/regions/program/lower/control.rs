//! Branches, loops and jumps. No way is ruled out by a value: `if false` has both.

use super::builder::{Builder, Exits, Target};
use super::graph::{Look, Operand, Place, RESULT, Statement, Value};
use super::patterns::match_and_bind;
use super::places::{operand, place};
use crate::base::Result;
use crate::labs::regions::program::infer::tree::{Expr, ExprKind, Scrutinee};
use crate::labs::regions::program::source::Span;

/// Evaluates something whose temporaries die as soon as it has its value.
pub fn finished(builder: &mut Builder, target: &Place, value: &Expr) -> Result<()> {
    builder.statement_scope(value.span, |builder| builder.assign(target, value))
}

pub fn discard(builder: &mut Builder, value: &Expr) -> Result<()> {
    builder.statement_scope(value.span, |builder| operand(builder, value).map(drop))
}

pub fn breakable(
    builder: &mut Builder,
    id: usize,
    result: &Place,
    body: impl FnOnce(&mut Builder) -> Result<()>,
) -> Result<Exits> {
    builder.targets.push(Target {
        id,
        depth: builder.depth(),
        result: result.clone(),
        breaks: Exits::new(),
        continues: Exits::new(),
    });
    body(builder)?;
    Ok(builder.targets.pop().map_or_else(Exits::new, |target| target.breaks))
}

/// A temporary of type `()` is never looked at, so only a variable needs its value.
pub fn set_unit(builder: &mut Builder, target: &Place, span: Span) {
    if builder.locals[target.local].name.is_some() {
        builder.set(target, Value::Use(Operand::Constant), span);
    }
}

pub fn scrutinee(builder: &mut Builder, Scrutinee { value, by_reference }: &Scrutinee) -> Result<Place> {
    let place = place(builder, value, *by_reference == Some(true))?;
    builder.emit(Statement::Look(Look::Name, place.clone()), value.span);
    Ok(place)
}

/// Goes on where the condition holds, and gives the ways on which it does not. An `if let` binds in `scope`.
pub fn condition(builder: &mut Builder, test: &Expr, scope: usize) -> Result<Exits> {
    match &test.kind {
        ExprKind::Not(inner) => {
            let failed = condition(builder, inner, scope)?;
            Ok(std::mem::replace(&mut builder.open, failed))
        }
        ExprKind::Logic(true, left, right) => {
            Ok([condition(builder, left, scope)?, condition(builder, right, scope)?].concat())
        }
        ExprKind::Logic(false, left, right) => {
            let failed = condition(builder, left, scope)?;
            let passed = std::mem::replace(&mut builder.open, failed);
            condition(builder, right, scope).inspect(|_| builder.open.extend(passed))
        }
        ExprKind::Let(pattern, value) => {
            let place = scrutinee(builder, value)?;
            match_and_bind(builder, pattern, &place, value.value.span, scope).map(|mut failed| {
                // Even a pattern that cannot fail leaves the `else` to be checked.
                failed.extend(if failed.is_empty() {
                    builder.fork(Statement::Pass, test.span, 0)
                } else {
                    Exits::new()
                });
                failed
            })
        }
        _ => {
            discard(builder, test)?;
            Ok(builder.fork(Statement::Pass, test.span, 1))
        }
    }
}

pub fn branch(builder: &mut Builder, target: &Place, test: &Expr, then: &Expr, otherwise: Option<&Expr>) -> Result<()> {
    let failed = builder.scope(then.span, |builder, scope| {
        let failed = condition(builder, test, scope)?;
        finished(builder, target, then).map(|()| failed)
    })?;
    let after_then = std::mem::replace(&mut builder.open, failed);
    match otherwise {
        Some(otherwise) => finished(builder, target, otherwise)?,
        None => set_unit(builder, target, then.span.last()),
    }
    builder.open.extend(after_then);
    Ok(())
}

/// `a && b` or `a || b` for its value.
pub fn logic(builder: &mut Builder, target: &Place, test: &Expr) -> Result<()> {
    let failed = condition(builder, test, builder.temporary_scope)?;
    builder.open.extend(failed);
    builder.set(target, Value::Use(Operand::Constant), test.span);
    Ok(())
}

pub fn repeat(builder: &mut Builder, target: &Place, id: usize, body: &Expr, span: Span) -> Result<()> {
    // rustc lets even an endless loop panic, so that every function has a way out.
    let head = builder.emit(Statement::Pass, span);
    builder.may_panic(head);
    builder.open = breakable(builder, id, target, |builder| {
        discard(builder, body)?;
        let continues = builder.targets.last_mut().map_or_else(Exits::new, |own| std::mem::take(&mut own.continues));
        let ends = [std::mem::take(&mut builder.open), continues].concat();
        head.inspect(|&head| builder.join(ends, head));
        Ok(())
    })?;
    Ok(())
}

/// A `break`, or else a `continue`.
pub fn jump(builder: &mut Builder, id: usize, is_break: bool, value: Option<&Expr>, span: Span) -> Result<()> {
    let Some(index) = builder.targets.iter().position(|target| target.id == id) else { return Ok(()) };
    let Target { depth, ref result, .. } = builder.targets[index];
    let result = result.clone();
    match value {
        Some(value) => builder.assign(&result, value)?,
        None if is_break => set_unit(builder, &result, span),
        None => {}
    }
    builder.emit(Statement::Pass, span);
    builder.leave_scopes(depth);
    let Target { breaks, continues, .. } = &mut builder.targets[index];
    if is_break { breaks } else { continues }.append(&mut builder.open);
    Ok(())
}

pub fn give_back(builder: &mut Builder, value: Option<&Expr>, span: Span) -> Result<()> {
    value.map_or(Ok(()), |value| builder.assign(&RESULT.into(), value))?;
    builder.emit(Statement::Pass, span);
    builder.leave_scopes(0);
    builder.returns.append(&mut builder.open);
    Ok(())
}
