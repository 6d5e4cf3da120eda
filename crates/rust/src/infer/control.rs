//! Blocks, branches and loops.

use super::coerce::{CoerceMany, coerce, infer_as};
use super::context::{BreakTarget, DeferredCheck, InferenceContext};
use super::patterns::{by_reference, pattern};
use super::tree::{Scrutinee, TypedArm, TypedExpr, TypedExprKind, TypedStmt};
use crate::edition::Edition;
use crate::ids::BreakTargetId;
use crate::parse::ast;
use crate::source::Span;
use crate::types::solver::TypeVariableKind;
use crate::types::ty::{Scalar, Ty, TyHead};
use faultline_base::Result;

/// Infers a loop or a labelled block. Also returns its id, and whether a `break` leaves it.
fn breakable<T>(
    cx: &mut InferenceContext,
    label: &Option<String>,
    is_loop: bool,
    ty: &Ty,
    body: impl FnOnce(&mut InferenceContext) -> Result<T>,
) -> Result<(T, BreakTargetId, bool)> {
    let id = cx.next_target;
    cx.next_target += 1;
    cx.targets.push(BreakTarget { id, label: label.clone(), is_loop, ty: ty.clone(), is_left: false });
    let body = body(cx)?;
    let is_left = cx.targets.pop().is_some_and(|target| target.is_left);
    cx.diverges &= !is_left;
    Ok((body, id, is_left))
}

pub fn block(
    cx: &mut InferenceContext,
    label: &Option<String>,
    given: &[ast::Stmt],
    tail: Option<&ast::Expr>,
    expected: Option<&Ty>,
    span: Span,
) -> Result<TypedExpr> {
    let ty = expected.cloned().unwrap_or_else(|| cx.solver.table.fresh(TypeVariableKind::Any));
    let contents = |cx: &mut InferenceContext| {
        cx.scoped(|cx| {
            let statements = given.iter().map(|given| statement(cx, given)).collect::<Result<_>>()?;
            let tail = tail.map(|tail| infer_as(cx, tail, &ty).map(Box::new)).transpose()?;
            let gives_a_value =
                tail.as_ref().map_or(!cx.diverges, |tail| !matches!(tail.kind, TypedExprKind::Never(_)));
            if tail.is_none() && gives_a_value {
                cx.demand(&ty, &Ty::unit(), span)?;
            }
            Ok((statements, tail, gives_a_value))
        })
    };
    let ((statements, tail, gives_a_value), id, is_left) = match label {
        Some(_) => {
            breakable(cx, label, false, &ty, contents).map(|(contents, id, is_left)| (contents, Some(id), is_left))?
        }
        None => (contents(cx)?, None, false),
    };
    Ok(TypedExprKind::Block(id, statements, tail)
        .typed(if gives_a_value || is_left { ty } else { TyHead::Never.into() }, span))
}

fn statement(cx: &mut InferenceContext, given: &ast::Stmt) -> Result<TypedStmt> {
    let (given, ty, value, otherwise, span) = match given {
        ast::Stmt::Expr(value, true) => return cx.infer(value, None).map(TypedStmt::Expr),
        ast::Stmt::Expr(value, false) => return infer_as(cx, value, &Ty::unit()).map(TypedStmt::Expr),
        ast::Stmt::Let { pattern, ty, value, otherwise, span } => (pattern, ty, value, otherwise, *span),
    };
    let written = ty.as_ref().map(|ty| cx.scope.ty(ty)).transpose()?;
    let ty = cx.instantiate_written(written.as_ref().unwrap_or(&TyHead::Hole.into()), span)?;
    let by_reference = by_reference(given);
    let mut initial = |value| -> Result<Scrutinee> {
        let value = cx.infer(value, Some(&ty))?;
        // A `ref` borrows the place itself, so no reborrow may come between.
        let value = if by_reference.is_some() {
            cx.demand(&ty, &value.ty, value.span)?;
            value
        } else {
            coerce(cx, value, &ty)?
        };
        Ok(Scrutinee { value: Box::new(value), by_reference })
    };
    let value = value.as_deref().map(&mut initial).transpose()?;
    let pattern = pattern(cx, given, &ty)?;
    let diverges = cx.diverges;
    let otherwise = otherwise.as_ref().map(|block| infer_as(cx, block, &TyHead::Never.into())).transpose()?;
    if otherwise.is_none() {
        cx.deferred.push((
            DeferredCheck::Covers(
                ty,
                vec![pattern.clone()],
                "this pattern can fail, so it needs an if let or a let … else",
            ),
            span,
        ));
    }
    cx.diverges = diverges;
    cx.bring_into_scope(pattern.variables());
    Ok(TypedStmt::Let { pattern, written, value, otherwise, span })
}

/// Infers the condition of an `if`, a `while` or a guard. The variables of each `let` are in scope in all that follows.
fn condition(cx: &mut InferenceContext, given: &ast::Expr) -> Result<TypedExpr> {
    if let ast::ExprKind::Binary("&&", left, right) = &given.kind
        && given.has_let()
    {
        let left = condition(cx, left)?;
        let diverges = cx.diverges;
        let right = condition(cx, right)?;
        cx.diverges = diverges;
        return Ok(TypedExprKind::Logic(true, Box::new(left), Box::new(right)).typed(Scalar::BOOL.into(), given.span));
    }
    let ast::ExprKind::Let(given_pattern, value) = &given.kind else {
        return infer_as(cx, given, &Scalar::BOOL.into());
    };
    let value = Box::new(cx.infer(value, None)?);
    let pattern = pattern(cx, given_pattern, &value.ty)?;
    cx.bring_into_scope(pattern.variables());
    Ok(TypedExprKind::Let(pattern, Scrutinee { value, by_reference: by_reference(given_pattern) })
        .typed(Scalar::BOOL.into(), given.span))
}

pub fn if_expr(
    cx: &mut InferenceContext,
    test: &ast::Expr,
    then: &ast::Expr,
    otherwise: Option<&ast::Expr>,
    expected: Option<&Ty>,
    span: Span,
) -> Result<TypedExpr> {
    if cx.edition < Edition::Rust2024 && test.has_let() && !matches!(test.kind, ast::ExprKind::Let(..)) {
        return Err(test
            .span
            .mistake(format!("a let that is joined by && needs edition 2024, and this is {}", cx.edition)));
    }
    let unit = Ty::unit();
    let expected = if otherwise.is_some() { expected } else { Some(&unit) };
    let mut merge = CoerceMany::new(cx, expected);
    let (test, test_diverges) = cx.scoped(|cx| -> Result<_> {
        let test = condition(cx, test)?;
        let diverges = std::mem::take(&mut cx.diverges);
        let then = cx.infer(then, expected)?;
        merge.add(cx, then)?;
        Ok((test, diverges))
    })?;
    let then_diverges = std::mem::take(&mut cx.diverges);
    if let Some(otherwise) = otherwise {
        let otherwise = cx.infer(otherwise, expected)?;
        merge.add(cx, otherwise)?;
    }
    cx.diverges = test_diverges || (then_diverges && cx.diverges);
    let ty = if otherwise.is_some() { merge.merged() } else { unit };
    let then = Box::new(merge.values.remove(0));
    Ok(TypedExprKind::If(Box::new(test), then, merge.values.pop().map(Box::new)).typed(ty, span))
}

pub fn match_expr(
    cx: &mut InferenceContext,
    value: &ast::Expr,
    given: &[ast::Arm],
    expected: Option<&Ty>,
    span: Span,
) -> Result<TypedExpr> {
    let value = Box::new(cx.infer(value, None)?);
    let patterns: Vec<_> = given.iter().map(|arm| pattern(cx, &arm.pattern, &value.ty)).collect::<Result<_>>()?;
    let unguarded =
        patterns.iter().zip(given).filter(|(_, arm)| arm.guard.is_none()).map(|(pattern, _)| pattern.clone());
    cx.deferred.push((
        DeferredCheck::Covers(value.ty.clone(), unguarded.collect(), "the patterns here do not cover every value"),
        value.span,
    ));

    let mut merge = CoerceMany::new(cx, expected);
    let mut guards = Vec::new();
    let value_diverges = cx.diverges;
    let mut all_diverge = true;
    for (arm, pattern) in given.iter().zip(&patterns) {
        cx.scoped(|cx| {
            cx.bring_into_scope(pattern.variables());
            guards.push(arm.guard.as_ref().map(|guard| condition(cx, guard)).transpose()?);
            cx.diverges = false;
            let body = cx.infer(&arm.body, expected)?;
            all_diverge &= cx.diverges;
            merge.add(cx, body)
        })?;
    }
    cx.diverges = value_diverges || all_diverge;
    let scrutinee = Scrutinee { value, by_reference: given.iter().filter_map(|arm| by_reference(&arm.pattern)).max() };
    let ty = merge.merged();
    let arms = patterns.into_iter().zip(guards).zip(merge.values).map(|((pattern, guard), body)| TypedArm {
        pattern,
        guard,
        body,
    });
    Ok(TypedExprKind::Match(scrutinee, arms.collect()).typed(ty, span))
}

pub fn loop_expr(
    cx: &mut InferenceContext,
    label: &Option<String>,
    body: &ast::Expr,
    expected: Option<&Ty>,
    span: Span,
) -> Result<TypedExpr> {
    let ty = expected.cloned().unwrap_or_else(|| cx.solver.table.fresh(TypeVariableKind::Any));
    let (body, id, is_left) = breakable(cx, label, true, &ty, |cx| infer_as(cx, body, &Ty::unit()))?;
    Ok(TypedExprKind::Loop(id, Box::new(body)).typed(if is_left { ty } else { TyHead::Never.into() }, span))
}

fn target<'c>(
    cx: &'c mut InferenceContext,
    label: &Option<String>,
    word: &str,
    span: Span,
) -> Result<&'c mut BreakTarget> {
    let found = cx.targets.iter_mut().rfind(|target| label.is_none() || target.label == *label);
    found.filter(|target| target.is_loop || (label.is_some() && word == "break")).ok_or_else(|| match label {
        Some(label) => span.mistake(format!("there is no loop with the label {label} around this {word}")),
        None => span.mistake(format!("{word} can only be used inside a loop")),
    })
}

/// Infers the value of a `break` or a `return`.
fn jump_value(
    cx: &mut InferenceContext,
    given: Option<&ast::Expr>,
    ty: &Ty,
    span: Span,
) -> Result<Option<Box<TypedExpr>>> {
    match given {
        Some(given) => infer_as(cx, given, ty).map(|value| Some(Box::new(value))),
        None => {
            cx.demand(ty, &Ty::unit(), span)?;
            Ok(None)
        }
    }
}

pub fn break_expr(
    cx: &mut InferenceContext,
    label: &Option<String>,
    given: Option<&ast::Expr>,
    span: Span,
) -> Result<TypedExpr> {
    let target = target(cx, label, "break", span)?;
    target.is_left = true;
    let id = target.id;
    let ty = target.ty.clone();
    Ok(TypedExprKind::Break(id, jump_value(cx, given, &ty, span)?).typed(TyHead::Never.into(), span))
}

pub fn continue_expr(cx: &mut InferenceContext, label: &Option<String>, span: Span) -> Result<TypedExpr> {
    Ok(TypedExprKind::Continue(target(cx, label, "continue", span)?.id).typed(TyHead::Never.into(), span))
}

pub fn return_expr(cx: &mut InferenceContext, given: Option<&ast::Expr>, span: Span) -> Result<TypedExpr> {
    let output = cx.output.clone();
    Ok(TypedExprKind::Return(jump_value(cx, given, &output, span)?).typed(TyHead::Never.into(), span))
}
