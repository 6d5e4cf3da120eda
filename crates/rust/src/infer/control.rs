//! Blocks, branches and loops.

use super::coerce::{Merge, coerce, infer_as};
use super::context::{Context, Later, Target};
use super::patterns::{by_reference, pattern};
use super::tree::{Arm, Expr, ExprKind, Scrutinee, Statement};
use crate::edition::Edition;
use crate::parse::ast;
use crate::source::Span;
use crate::types::solver::Sort;
use crate::types::ty::{Head, Scalar, Ty};
use faultline_base::Result;

/// Infers something that a `break` may leave. Also gives its target.
fn breakable<T>(
    cx: &mut Context,
    label: &Option<String>,
    is_loop: bool,
    ty: &Ty,
    body: impl FnOnce(&mut Context) -> Result<T>,
) -> Result<(T, usize, bool)> {
    let id = cx.target_count;
    cx.target_count += 1;
    cx.targets.push(Target { id, label: label.clone(), is_loop, ty: ty.clone(), is_left: false });
    let body = body(cx)?;
    let is_left = cx.targets.pop().is_some_and(|target| target.is_left);
    cx.diverges &= !is_left;
    Ok((body, id, is_left))
}

pub fn block(
    cx: &mut Context,
    label: &Option<String>,
    given: &[ast::Statement],
    tail: Option<&ast::Expr>,
    expected: Option<&Ty>,
    span: Span,
) -> Result<Expr> {
    let ty = expected.cloned().unwrap_or_else(|| cx.solver.table.fresh(Sort::Any));
    let contents = |cx: &mut Context| {
        cx.scoped(|cx| {
            let statements = given.iter().map(|given| statement(cx, given)).collect::<Result<_>>()?;
            let tail = tail.map(|tail| infer_as(cx, tail, &ty).map(Box::new)).transpose()?;
            let gives_a_value = tail.as_ref().map_or(!cx.diverges, |tail| !matches!(tail.kind, ExprKind::Never(_)));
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
    Ok(ExprKind::Block(id, statements, tail)
        .typed(if gives_a_value || is_left { ty } else { Head::Never.into() }, span))
}

fn statement(cx: &mut Context, given: &ast::Statement) -> Result<Statement> {
    let (given, ty, value, otherwise, span) = match given {
        ast::Statement::Expr(value, true) => return cx.infer(value, None).map(Statement::Expr),
        ast::Statement::Expr(value, false) => return infer_as(cx, value, &Ty::unit()).map(Statement::Expr),
        ast::Statement::Let { pattern, ty, value, otherwise, span } => (pattern, ty, value, otherwise, *span),
    };
    let written = ty.as_ref().map(|ty| cx.scope.ty(ty)).transpose()?;
    let (ty, by_reference) = (cx.opened(written.as_ref().unwrap_or(&Head::Hole.into()), span), by_reference(given));
    let mut initial = |value| {
        let value = cx.infer(value, Some(&ty))?;
        // A `ref` borrows the place itself, so no reborrow may come between.
        let value = if by_reference.is_some() {
            cx.demand(&ty, &value.ty, value.span).map(|()| value)
        } else {
            coerce(cx, value, &ty)
        };
        value.map(|value| Scrutinee { value: Box::new(value), by_reference })
    };
    let (value, pattern, diverges) =
        (value.as_deref().map(&mut initial).transpose()?, pattern(cx, given, &ty)?, cx.diverges);
    let otherwise = otherwise.as_ref().map(|block| infer_as(cx, block, &Head::Never.into())).transpose()?;
    if otherwise.is_none() {
        cx.later.push((
            Later::Covers(ty, vec![pattern.clone()], "this pattern can fail, so it needs an if let or a let … else"),
            span,
        ));
    }
    cx.diverges = diverges;
    cx.show_variables(pattern.variables());
    Ok(Statement::Let { pattern, written, value, otherwise, span })
}

/// The condition of an `if`, a `while` or a guard. The variables of each `let` are known in all that follows it.
fn condition(cx: &mut Context, given: &ast::Expr) -> Result<Expr> {
    if let ast::ExprKind::Binary("&&", left, right) = &given.kind
        && given.has_let()
    {
        let (left, diverges) = (condition(cx, left)?, cx.diverges);
        let right = condition(cx, right)?;
        cx.diverges = diverges;
        return Ok(ExprKind::Logic(true, Box::new(left), Box::new(right)).typed(Scalar::BOOL.into(), given.span));
    }
    let ast::ExprKind::Let(given_pattern, value) = &given.kind else {
        return infer_as(cx, given, &Scalar::BOOL.into());
    };
    let value = Box::new(cx.infer(value, None)?);
    let pattern = pattern(cx, given_pattern, &value.ty)?;
    cx.show_variables(pattern.variables());
    Ok(ExprKind::Let(pattern, Scrutinee { value, by_reference: by_reference(given_pattern) })
        .typed(Scalar::BOOL.into(), given.span))
}

pub fn branch(
    cx: &mut Context,
    test: &ast::Expr,
    then: &ast::Expr,
    otherwise: Option<&ast::Expr>,
    expected: Option<&Ty>,
    span: Span,
) -> Result<Expr> {
    if cx.edition < Edition::Rust2024 && test.has_let() && !matches!(test.kind, ast::ExprKind::Let(..)) {
        return Err(test
            .span
            .mistake(format!("a let that is joined by && needs edition 2024, and this is {}", cx.edition)));
    }
    let unit = Ty::unit();
    let expected = if otherwise.is_some() { expected } else { Some(&unit) };
    let mut merge = Merge::new(cx, expected);
    let (test, test_diverges) = cx.scoped(|cx| {
        let (test, diverges) = (condition(cx, test)?, std::mem::take(&mut cx.diverges));
        let then = cx.infer(then, expected)?;
        merge.add(cx, then).map(|()| (test, diverges))
    })?;
    let then_diverges = std::mem::take(&mut cx.diverges);
    if let Some(otherwise) = otherwise {
        let otherwise = cx.infer(otherwise, expected)?;
        merge.add(cx, otherwise)?;
    }
    cx.diverges = test_diverges || (then_diverges && cx.diverges);
    let ty = if otherwise.is_some() { merge.merged() } else { unit };
    let then = Box::new(merge.values.remove(0));
    Ok(ExprKind::If(Box::new(test), then, merge.values.pop().map(Box::new)).typed(ty, span))
}

pub fn matching(
    cx: &mut Context,
    value: &ast::Expr,
    given: &[ast::Arm],
    expected: Option<&Ty>,
    span: Span,
) -> Result<Expr> {
    let value = Box::new(cx.infer(value, None)?);
    let patterns: Vec<_> = given.iter().map(|arm| pattern(cx, &arm.pattern, &value.ty)).collect::<Result<_>>()?;
    let unguarded =
        patterns.iter().zip(given).filter(|(_, arm)| arm.guard.is_none()).map(|(pattern, _)| pattern.clone());
    cx.later.push((
        Later::Covers(value.ty.clone(), unguarded.collect(), "the patterns here do not cover every value"),
        value.span,
    ));

    let (mut merge, mut guards, value_diverges, mut all_diverge) =
        (Merge::new(cx, expected), Vec::new(), cx.diverges, true);
    for (arm, pattern) in given.iter().zip(&patterns) {
        cx.scoped(|cx| {
            cx.show_variables(pattern.variables());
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
    let arms =
        patterns.into_iter().zip(guards).zip(merge.values).map(|((pattern, guard), body)| Arm { pattern, guard, body });
    Ok(ExprKind::Match(scrutinee, arms.collect()).typed(ty, span))
}

pub fn repeat(
    cx: &mut Context,
    label: &Option<String>,
    body: &ast::Expr,
    expected: Option<&Ty>,
    span: Span,
) -> Result<Expr> {
    let ty = expected.cloned().unwrap_or_else(|| cx.solver.table.fresh(Sort::Any));
    let (body, id, is_left) = breakable(cx, label, true, &ty, |cx| infer_as(cx, body, &Ty::unit()))?;
    Ok(ExprKind::Loop(id, Box::new(body)).typed(if is_left { ty } else { Head::Never.into() }, span))
}

fn target<'c>(cx: &'c mut Context, label: &Option<String>, word: &str, span: Span) -> Result<&'c mut Target> {
    let found = cx.targets.iter_mut().rfind(|target| label.is_none() || target.label == *label);
    found.filter(|target| target.is_loop || (label.is_some() && word == "break")).ok_or_else(|| match label {
        Some(label) => span.mistake(format!("there is no loop with the label {label} around this {word}")),
        None => span.mistake(format!("{word} can only be used inside a loop")),
    })
}

/// The value of a `break` or a `return`.
fn handed_over(cx: &mut Context, given: Option<&ast::Expr>, ty: &Ty, span: Span) -> Result<Option<Box<Expr>>> {
    match given {
        Some(given) => infer_as(cx, given, ty).map(|value| Some(Box::new(value))),
        None => cx.demand(ty, &Ty::unit(), span).map(|()| None),
    }
}

pub fn leave(cx: &mut Context, label: &Option<String>, given: Option<&ast::Expr>, span: Span) -> Result<Expr> {
    let target = target(cx, label, "break", span)?;
    target.is_left = true;
    let (id, ty) = (target.id, target.ty.clone());
    Ok(ExprKind::Break(id, handed_over(cx, given, &ty, span)?).typed(Head::Never.into(), span))
}

pub fn go_on(cx: &mut Context, label: &Option<String>, span: Span) -> Result<Expr> {
    Ok(ExprKind::Continue(target(cx, label, "continue", span)?.id).typed(Head::Never.into(), span))
}

pub fn give_back(cx: &mut Context, given: Option<&ast::Expr>, span: Span) -> Result<Expr> {
    let output = cx.output.clone();
    Ok(ExprKind::Return(handed_over(cx, given, &output, span)?).typed(Head::Never.into(), span))
}
