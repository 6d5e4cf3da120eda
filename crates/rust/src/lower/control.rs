//! Branches, loops and jumps. No way is ruled out by a value: `if false` has both.

use super::builder::{Builder, Exits, Target};
use super::graph::{Look, Operand, Place, RESULT, Statement, Value};
use super::patterns::{alternatives, match_and_bind};
use super::places::{operand, place};
use crate::edition::Edition;
use crate::infer::tree::{Expr, ExprKind, Scrutinee};
use crate::source::Span;
use faultline_base::Result;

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

/// Goes on where the condition holds, and gives the ways on which it does not. Each `let` in it binds in `scope`,
/// which has been ended on those ways.
pub fn condition(builder: &mut Builder, test: &Expr, scope: usize) -> Result<Exits> {
    match &test.kind {
        ExprKind::Logic(true, left, right) => {
            Ok([condition(builder, left, scope)?, condition(builder, right, scope)?].concat())
        }
        ExprKind::Let(pattern, value) => {
            let place = scrutinee(builder, value)?;
            // Even a pattern that cannot fail leaves the `else` to be checked.
            let can_fail = alternatives(builder, pattern, &place)?.last().is_some_and(|way| !way.tests.is_empty());
            let passed_over = if can_fail { Exits::new() } else { builder.fork(Statement::Pass, test.span, 0) };
            let passed_over = builder.leaving(passed_over, scope);
            Ok([passed_over, match_and_bind(builder, pattern, &place, value.value.span, scope, scope)?].concat())
        }
        _ => {
            let failed = truth(builder, test)?;
            Ok(builder.leaving(failed, scope))
        }
    }
}

/// The same for a condition without a `let`, which leaves nothing behind to be dropped.
fn truth(builder: &mut Builder, test: &Expr) -> Result<Exits> {
    match &test.kind {
        ExprKind::Not(inner) => {
            let failed = truth(builder, inner)?;
            Ok(std::mem::replace(&mut builder.open, failed))
        }
        ExprKind::Logic(true, left, right) => Ok([truth(builder, left)?, truth(builder, right)?].concat()),
        ExprKind::Logic(false, left, right) => {
            let failed = truth(builder, left)?;
            let passed = std::mem::replace(&mut builder.open, failed);
            truth(builder, right).inspect(|_| builder.open.extend(passed))
        }
        _ => {
            discard(builder, test)?;
            Ok(builder.fork(Statement::Pass, test.span, 1))
        }
    }
}

pub fn branch(builder: &mut Builder, target: &Place, test: &Expr, then: &Expr, otherwise: Option<&Expr>) -> Result<()> {
    let outer = builder.temporary_scope;
    let failed = builder.statement_scope(then.span, |builder| {
        let scope = builder.temporary_scope;
        // Before edition 2024, the temporaries of an `if let` also lived through its `else`.
        if builder.edition < Edition::Rust2024 {
            builder.temporary_scope = outer;
        }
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
    let failed = truth(builder, test)?;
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
