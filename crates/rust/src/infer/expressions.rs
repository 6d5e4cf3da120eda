//! Sends each kind of expression to its rule, and has those for places and borrows.

use super::coerce::{coerce, deref_steps, dereferenced};
use super::context::Context;
use super::tree::{BorrowKind, Effect, Expr, ExprKind};
use super::{calls, control, operators, patterns};
use crate::parse::ast;
use crate::source::Span;
use crate::types::declarations::Bound;
use crate::types::properties::is_sized;
use crate::types::solver::Sort;
use crate::types::ty::{Head, Scalar, Ty};
use faultline_base::Result;

/// Each group passes on what is not its own. They are kept apart because a browser gives one function with all the
/// rules a stack frame of 5 kB, which deep nesting would overflow.
pub fn expression(cx: &mut Context, given: &ast::Expr, expected: Option<&Ty>) -> Result<Expr> {
    for group in [place_or_literal, operation, call_or_build, control_flow] {
        if let Some(inferred) = group(cx, given, expected) {
            return inferred;
        }
    }
    Err(given.span.unsupported("this kind of expression"))
}

#[inline(never)]
fn place_or_literal(cx: &mut Context, given: &ast::Expr, expected: Option<&Ty>) -> Option<Result<Expr>> {
    use ast::ExprKind::*;
    let span = given.span;
    Some(match &given.kind {
        Literal(given) => literal(cx, given, expected, span),
        Path(path) => calls::path(cx, path).map(|value| Expr { span, ..value }),
        Deref(base) => deref(cx, base, span),
        Field(base, name) => field(cx, base, name, span),
        Index(base, at) => index(cx, base, at, span),
        Borrow(is_mutable, place) => borrow(cx, *is_mutable, place, expected, span),
        Format(arguments, result) => format(cx, arguments, result, span),
        Scope(inner) => cx.infer(inner, expected).map(own_scope),
        _ => return None,
    })
}

#[inline(never)]
fn operation(cx: &mut Context, given: &ast::Expr, _: Option<&Ty>) -> Option<Result<Expr>> {
    use ast::ExprKind::*;
    let span = given.span;
    Some(match &given.kind {
        Not(value) => operators::not(cx, value, span),
        Negate(value) => operators::negate(cx, value, span),
        Binary(sign, left, right) => operators::binary(cx, sign, left, right, span),
        Assign(place, value) => operators::assign(cx, place, value, span),
        Update(sign, place, value) => operators::update(cx, sign, place, value, span),
        Cast(value, ty) => operators::cast(cx, value, ty, span),
        _ => return None,
    })
}

#[inline(never)]
fn call_or_build(cx: &mut Context, given: &ast::Expr, expected: Option<&Ty>) -> Option<Result<Expr>> {
    use ast::ExprKind::*;
    let span = given.span;
    Some(match &given.kind {
        Call(path, arguments) => calls::call(cx, path, arguments, expected, span),
        Method(receiver, name, arguments) => calls::method_call(cx, receiver, name, arguments, expected, span),
        Tuple(parts) => calls::tuple(cx, parts, expected, span),
        Array(elements) => calls::array(cx, elements, None, expected, span),
        Repeat(element, length) => calls::array(cx, std::slice::from_ref(element), Some(length), expected, span),
        Struct(path, fields, base) => calls::structure(cx, path, fields, base.as_deref(), expected, span),
        _ => return None,
    })
}

#[inline(never)]
fn control_flow(cx: &mut Context, given: &ast::Expr, expected: Option<&Ty>) -> Option<Result<Expr>> {
    use ast::ExprKind::*;
    let span = given.span;
    Some(match &given.kind {
        Block(label, statements, tail) => control::block(cx, label, statements, tail.as_deref(), expected, span),
        If(test, then, otherwise) => control::branch(cx, test, then, otherwise.as_deref(), expected, span),
        Let(..) => {
            Err(span
                .mistake("this let must be the condition of an if or a while, or a part of it that is joined by &&"))
        }
        Match(value, arms) => control::matching(cx, value, arms, expected, span),
        Loop(label, body) => control::repeat(cx, label, body, expected, span),
        Break(label, value) => control::leave(cx, label, value.as_deref(), span),
        Continue(label) => control::go_on(cx, label, span),
        Return(value) => control::give_back(cx, value.as_deref(), span),
        _ => return None,
    })
}

fn literal(cx: &mut Context, given: &ast::Literal, expected: Option<&Ty>, span: Span) -> Result<Expr> {
    let (ty, value) = patterns::literal(cx, given, span)?;
    if let Some(expected) = expected.filter(|ty| matches!(ty.head, Head::Scalar(_))) {
        cx.solver.try_unify(&ty, expected);
    }
    Ok(Expr::constant(value, ty, span))
}

fn own_scope(value: Expr) -> Expr {
    let ty = value.ty.clone();
    Expr { is_implicit: false, ..value.adjusted(ty, ExprKind::Scope) }
}

fn format(cx: &mut Context, given: &[(ast::Expr, Vec<&str>)], result: &ast::Type, span: Span) -> Result<Expr> {
    let mut references = Vec::new();
    for (argument, traits) in given {
        let value = cx.infer(argument, None)?;
        traits.iter().chain(&["Sized"]).for_each(|name| cx.require(name, &value.ty, value.span));
        references.push(value.borrowed(BorrowKind::Shared));
    }
    Ok(own_scope(ExprKind::Compute(Effect::Calls, references).typed(cx.scope.ty(result)?, span)))
}

fn borrow(cx: &mut Context, is_mutable: bool, given: &ast::Expr, expected: Option<&Ty>, span: Span) -> Result<Expr> {
    // The reference may still be coerced, so what it points at is only a hint, and one that a block would take as law.
    let takes_a_hint = |target: &&Ty| match given.kind {
        ast::ExprKind::Array(_) | ast::ExprKind::Repeat(..) => true,
        _ => is_sized(target),
    };
    let hint = expected.filter(|ty| matches!(ty.head, Head::Reference(_))).map(|ty| &ty.args[0]).filter(takes_a_hint);
    let place = cx.infer(given, hint)?;
    Ok(Expr { span, is_implicit: false, ..place.borrowed(BorrowKind::of(is_mutable)) })
}

fn deref(cx: &mut Context, given: &ast::Expr, span: Span) -> Result<Expr> {
    let base = cx.infer(given, None)?;
    let ty = cx.known(&base.ty, span)?;
    match deref_steps(cx, &ty)?.get(..2) {
        Some(steps) => Ok(Expr { span, is_implicit: false, ..dereferenced(cx, base, steps) }),
        None => Err(span.mistake(format!("mismatched types: * cannot be used on {}", cx.solver.show(&ty)))),
    }
}

fn field(cx: &mut Context, given: &ast::Expr, name: &str, span: Span) -> Result<Expr> {
    let base = cx.infer(given, None)?;
    let steps = deref_steps(cx, &base.ty)?;
    for (step, ty) in steps.iter().enumerate() {
        let index = match (cx.known(ty, span)?.head, cx.declarations.adt_of(ty)) {
            (Head::Tuple, _) => (0..ty.args.len()).find(|index| index.to_string() == *name),
            (_, Some(adt)) if !adt.is_enum && !adt.is_opaque => {
                adt.variants[0].fields.iter().position(|(known, _)| known == name)
            }
            _ => None,
        };
        if let Some(index) = index {
            let base = Box::new(dereferenced(cx, base, &steps[..=step]));
            return Ok(ExprKind::Field(base, index).typed(cx.field(ty, 0, index), span));
        }
    }
    Err(span.mistake(format!("{} has no field {name}", cx.solver.show(&base.ty))))
}

fn index(cx: &mut Context, base: &ast::Expr, at: &ast::Expr, span: Span) -> Result<Expr> {
    let (base, at) = (cx.infer(base, None)?, cx.infer(at, None)?);
    let steps = deref_steps(cx, &base.ty)?;
    for (step, ty) in steps.iter().enumerate() {
        let is_built_in = matches!(cx.known(ty, span)?.head, Head::Array | Head::Slice);
        if is_built_in
            && cx.solver.table.open_sort(&at.ty) != Some(Sort::Any)
            && cx.solver.try_unify(&at.ty, &Scalar::USIZE.into())
        {
            if let (Some(index), Some(Head::Length(length))) = (at.value, ty.args.get(1).map(|length| length.head))
                && index >= length.into()
            {
                return Err(span.mistake(format!("the index {index} is past the end of an array of {length}")));
            }
            let base = Box::new(dereferenced(cx, base, &steps[..=step]));
            return Ok(ExprKind::Index(base, Box::new(at)).typed(ty.args[0].clone(), span));
        }
        let (key, element) = (cx.solver.table.fresh(Sort::Any), cx.solver.table.fresh(Sort::Any));
        let bound = cx.declarations.bound("Index", vec![ty.clone(), key.clone()]);
        if cx.solver.may_hold(&bound) {
            cx.solver.require(Bound { bindings: vec![(0, element.clone())], ..bound }, span);
            let refusal = span.mistake(format!(
                "mismatched types: {} cannot be indexed by {}",
                cx.solver.show(ty),
                cx.solver.show(&at.ty)
            ));
            let (at, base) = (coerce(cx, at, &key)?, Box::new(dereferenced(cx, base, &steps[..=step])));
            cx.solver.settle().map_err(|_| refusal)?;
            return Ok(ExprKind::Overloaded(base, Some(Box::new(at))).typed(element, span));
        }
    }
    Err(span.mistake(format!("mismatched types: {} cannot be indexed", cx.solver.show(&base.ty))))
}
