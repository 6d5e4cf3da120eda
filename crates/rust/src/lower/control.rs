//! Branches, loops and jumps. No edge is ruled out by a value: `if false` has both of its branches.

use super::builder::{Branch, BreakableScope, CfgBuilder, OUTERMOST_SCOPE, OpenEdges};
use super::graph::{CfgStatement, Decision, Inspection, MemoryPlace, Operand, RESULT, Rvalue};
use super::patterns::{alternatives, match_and_bind};
use super::places::{operand, place};
use crate::edition::Edition;
use crate::ids::{BreakTargetId, DropScopeId};
use crate::infer::tree::{Scrutinee, TypedExpr, TypedExprKind};
use crate::operations::Constant;
use crate::source::Span;
use crate::types::ty::Scalar;
use faultline_base::Result;

/// Puts a value in the target, and drops the value's temporaries straight afterwards.
pub fn assign_in_own_scope(builder: &mut CfgBuilder, target: &MemoryPlace, value: &TypedExpr) -> Result<()> {
    builder.statement_scope(value.span, |builder| builder.assign(target, value))
}

pub fn discard(builder: &mut CfgBuilder, value: &TypedExpr) -> Result<()> {
    builder.statement_scope(value.span, |builder| operand(builder, value).map(drop))
}

/// Lowers the body of a loop or a labelled block, and returns the edges of its `break`s.
pub fn breakable(
    builder: &mut CfgBuilder,
    id: BreakTargetId,
    result: &MemoryPlace,
    body: impl FnOnce(&mut CfgBuilder) -> Result<()>,
) -> Result<OpenEdges> {
    builder.targets.push(BreakableScope {
        id,
        outermost_scope: builder.next_scope(),
        result: result.clone(),
        breaks: OpenEdges::new(),
        continues: OpenEdges::new(),
    });
    body(builder)?;
    Ok(builder.targets.pop().map_or_else(OpenEdges::new, |target| target.breaks))
}

/// Assigns `()` to a variable. A temporary of type `()` is never read, so it needs no assignment.
pub fn set_unit(builder: &mut CfgBuilder, target: &MemoryPlace, span: Span) {
    if builder.locals[target.local].name.is_some() {
        builder.set(target, Rvalue::Use(Operand::unit()), span);
    }
}

pub fn scrutinee(builder: &mut CfgBuilder, Scrutinee { value, by_reference }: &Scrutinee) -> Result<MemoryPlace> {
    let place = place(builder, value, *by_reference == Some(true))?;
    builder.emit(CfgStatement::Inspect(Inspection::Mention, place.clone()), value.span);
    Ok(place)
}

/// Lowers a condition. Building goes on where it holds, and the edges on which it fails are returned. Each `let` in
/// it binds its variables in `scope`, and the returned edges have already left that scope.
pub fn condition(builder: &mut CfgBuilder, test: &TypedExpr, scope: DropScopeId) -> Result<OpenEdges> {
    match &test.kind {
        TypedExprKind::Logic(true, left, right) => {
            Ok([condition(builder, left, scope)?, condition(builder, right, scope)?].concat())
        }
        TypedExprKind::Let(pattern, value) => {
            let place = scrutinee(builder, value)?;
            // Even a pattern that cannot fail leaves the `else` to be checked.
            let can_fail =
                alternatives(builder, pattern, &place)?.last().is_some_and(|alternative| !alternative.tests.is_empty());
            let passed_over =
                if can_fail { OpenEdges::new() } else { builder.fork(CfgStatement::Pass, test.span, Branch::Next) };
            let passed_over = builder.leaving(passed_over, scope);
            Ok([passed_over, match_and_bind(builder, pattern, &place, value.value.span, scope, scope)?].concat())
        }
        _ => {
            let failed = boolean(builder, test)?;
            Ok(builder.leaving(failed, scope))
        }
    }
}

/// Lowers a condition without a `let`, which leaves nothing behind to be dropped. Returns the edges on which it fails.
fn boolean(builder: &mut CfgBuilder, test: &TypedExpr) -> Result<OpenEdges> {
    match &test.kind {
        TypedExprKind::Not(inner) => {
            let failed = boolean(builder, inner)?;
            Ok(std::mem::replace(&mut builder.open, failed))
        }
        TypedExprKind::Logic(true, left, right) => Ok([boolean(builder, left)?, boolean(builder, right)?].concat()),
        TypedExprKind::Logic(false, left, right) => {
            let failed = boolean(builder, left)?;
            let passed = std::mem::replace(&mut builder.open, failed);
            let failed = boolean(builder, right)?;
            builder.open.extend(passed);
            Ok(failed)
        }
        _ => builder.on_line_of(test.span, |builder| {
            let truth = builder.statement_scope(test.span, |builder| operand(builder, test))?;
            Ok(builder.decide(CfgStatement::Pass, Decision::Condition(truth), test.span, Branch::Alternative))
        }),
    }
}

pub fn if_expr(
    builder: &mut CfgBuilder,
    target: &MemoryPlace,
    test: &TypedExpr,
    then: &TypedExpr,
    otherwise: Option<&TypedExpr>,
) -> Result<()> {
    let outer = builder.temporary_scope;
    let failed = builder.statement_scope(then.span, |builder| {
        let scope = builder.temporary_scope;
        // Before edition 2024, the temporaries of an `if let` also lived through its `else`.
        if builder.edition < Edition::Rust2024 {
            builder.temporary_scope = outer;
        }
        let failed = condition(builder, test, scope)?;
        assign_in_own_scope(builder, target, then)?;
        Ok(failed)
    })?;
    let after_then = std::mem::replace(&mut builder.open, failed);
    match otherwise {
        Some(otherwise) => assign_in_own_scope(builder, target, otherwise)?,
        None => set_unit(builder, target, then.span.last()),
    }
    builder.open.extend(after_then);
    Ok(())
}

/// Lowers `a && b` or `a || b` where its value is needed.
pub fn logic(builder: &mut CfgBuilder, target: &MemoryPlace, test: &TypedExpr) -> Result<()> {
    let failed = boolean(builder, test)?;
    let set = |builder: &mut CfgBuilder, truth: bool| {
        let value = Operand::constant(Constant::Number(truth.into()), Scalar::BOOL.into());
        builder.set(target, Rvalue::Use(value), test.span);
    };
    if builder.is_for_running() {
        set(builder, true);
        let passed = std::mem::replace(&mut builder.open, failed);
        set(builder, false);
        builder.open.extend(passed);
    } else {
        builder.open.extend(failed);
        set(builder, true);
    }
    Ok(())
}

pub fn loop_expr(
    builder: &mut CfgBuilder,
    target: &MemoryPlace,
    id: BreakTargetId,
    body: &TypedExpr,
    span: Span,
) -> Result<()> {
    // rustc lets even an endless loop panic, so that every function has a way out.
    let head = builder.emit(CfgStatement::Pass, span);
    builder.may_panic(head);
    if let Some(head) = head {
        builder.nodes[head].starts_a_round = true;
    }
    builder.open = breakable(builder, id, target, |builder| {
        discard(builder, body)?;
        let continues =
            builder.targets.last_mut().map_or_else(OpenEdges::new, |own| std::mem::take(&mut own.continues));
        let ends = [std::mem::take(&mut builder.open), continues].concat();
        if let Some(head) = head {
            builder.join(ends, head);
        }
        Ok(())
    })?;
    Ok(())
}

/// Lowers a `break` or a `continue`.
pub fn jump(
    builder: &mut CfgBuilder,
    id: BreakTargetId,
    is_break: bool,
    value: Option<&TypedExpr>,
    span: Span,
) -> Result<()> {
    let Some(index) = builder.targets.iter().position(|target| target.id == id) else { return Ok(()) };
    let BreakableScope { outermost_scope, ref result, .. } = builder.targets[index];
    let result = result.clone();
    match value {
        Some(value) => builder.assign(&result, value)?,
        None if is_break => set_unit(builder, &result, span),
        None => {}
    }
    builder.emit(CfgStatement::Pass, span);
    builder.leave_scopes(outermost_scope);
    let BreakableScope { breaks, continues, .. } = &mut builder.targets[index];
    let edges = if is_break { breaks } else { continues };
    edges.append(&mut builder.open);
    Ok(())
}

pub fn return_expr(builder: &mut CfgBuilder, value: Option<&TypedExpr>, span: Span) -> Result<()> {
    if let Some(value) = value {
        builder.assign(&RESULT.into(), value)?;
    }
    builder.emit(CfgStatement::Pass, span);
    builder.leave_scopes(OUTERMOST_SCOPE);
    builder.returns.append(&mut builder.open);
    Ok(())
}
