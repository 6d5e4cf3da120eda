//! Dispatches on the kind of an expression, and infers places and borrows.

use super::coerce::{coerce, deref_steps, dereferenced};
use super::context::InferenceContext;
use super::tree::{BorrowKind, OperatorEffect, TypedExpr, TypedExprKind};
use super::{aggregates, calls, closures, control, operators, paths, patterns};
use crate::ids::{AssociatedTypeId, FieldId, ScopeId, VariantId};
use crate::operations::Operation;
use crate::parse::ast;
use crate::source::Span;
use crate::template::Sink;
use crate::types::solver::TypeVariableKind;
use crate::types::ty::{Scalar, Ty, TyHead};
use faultline_base::Result;

/// Infers any expression. Each group returns None for the kinds that are not its own. The groups are separate
/// functions because a browser gives a single one a stack frame of 5 kB, and deep nesting would overflow the stack.
pub fn expression(cx: &mut InferenceContext, given: &ast::Expr, expected: Option<&Ty>) -> Result<TypedExpr> {
    for group in [place_or_literal, operation, call_or_build, control_flow] {
        if let Some(inferred) = group(cx, given, expected) {
            return inferred;
        }
    }
    Err(given.span.unsupported("this kind of expression"))
}

#[inline(never)]
fn place_or_literal(cx: &mut InferenceContext, given: &ast::Expr, expected: Option<&Ty>) -> Option<Result<TypedExpr>> {
    use ast::ExprKind::*;
    let span = given.span;
    Some(match &given.kind {
        Literal(given) => literal(cx, given, expected, span),
        Path(path) => paths::value(cx, path).map(|value| TypedExpr { span, ..value }),
        Deref(base) => deref(cx, base, span),
        Field(base, name) => field(cx, base, name, span),
        Index(base, at) => index(cx, base, at, span),
        Borrow(is_mutable, place) => borrow(cx, *is_mutable, place, expected, span),
        Format(given) => format(cx, given, span),
        Scope(inner) => cx.infer(inner, expected).map(own_scope),
        _ => return None,
    })
}

#[inline(never)]
fn operation(cx: &mut InferenceContext, given: &ast::Expr, expected: Option<&Ty>) -> Option<Result<TypedExpr>> {
    use ast::ExprKind::*;
    let span = given.span;
    Some(match &given.kind {
        Not(value) => operators::not(cx, value, span),
        Negate(value) => operators::negate(cx, value, span),
        Binary(sign, left, right) => operators::binary(cx, sign, left, right, span),
        Assign(place, value) => operators::assign(cx, place, value, span),
        Update(sign, place, value) => operators::update(cx, sign, place, value, span),
        Cast(value, ty) => operators::cast(cx, value, ty, expected, span),
        _ => return None,
    })
}

#[inline(never)]
fn call_or_build(cx: &mut InferenceContext, given: &ast::Expr, expected: Option<&Ty>) -> Option<Result<TypedExpr>> {
    use ast::ExprKind::*;
    let span = given.span;
    Some(match &given.kind {
        Closure(closure) => closures::closure(cx, closure, expected, span),
        Call(callee, arguments) => calls::call(cx, callee, arguments, expected, span),
        Method(receiver, name, arguments) => calls::method_call(cx, receiver, name, arguments, expected, span),
        Tuple(parts) => aggregates::tuple(cx, parts, expected, span),
        Array(elements) => aggregates::array(cx, elements, None, expected, span),
        Repeat(element, length) => aggregates::array(cx, std::slice::from_ref(element), Some(length), expected, span),
        Struct(path, fields, base) => aggregates::structure(cx, path, fields, base.as_deref(), expected, span),
        _ => return None,
    })
}

#[inline(never)]
fn control_flow(cx: &mut InferenceContext, given: &ast::Expr, expected: Option<&Ty>) -> Option<Result<TypedExpr>> {
    use ast::ExprKind::*;
    let span = given.span;
    Some(match &given.kind {
        Block(label, statements, tail) => control::block(cx, label, statements, tail.as_deref(), expected, span),
        WithItems(scope, block) => with_items(cx, *scope, block, expected),
        If(test, then, otherwise) => control::if_expr(cx, test, then, otherwise.as_deref(), expected, span),
        Let(..) => {
            Err(span
                .mistake("this let must be the condition of an if or a while, or a part of it that is joined by &&"))
        }
        Match(value, arms) => control::match_expr(cx, value, arms, expected, span),
        Loop(label, body) => control::loop_expr(cx, label, body, expected, span),
        Break(label, value) => control::break_expr(cx, label, value.as_deref(), span),
        Continue(label) => control::continue_expr(cx, label, span),
        Return(value) => control::return_expr(cx, value.as_deref(), span),
        _ => return None,
    })
}

fn with_items(
    cx: &mut InferenceContext,
    scope: ScopeId,
    block: &ast::Expr,
    expected: Option<&Ty>,
) -> Result<TypedExpr> {
    let outer = std::mem::replace(&mut cx.scope.names.id, scope + cx.declarations.library.scope_count);
    let block = cx.infer(block, expected);
    cx.scope.names.id = outer;
    block
}

fn literal(cx: &mut InferenceContext, given: &ast::Literal, expected: Option<&Ty>, span: Span) -> Result<TypedExpr> {
    let (ty, value) = patterns::literal(cx, given, span)?;
    if let Some(expected) = expected.filter(|ty| matches!(ty.head, TyHead::Scalar(_))) {
        cx.solver.try_unify(&ty, expected);
    }
    Ok(TypedExpr::constant(value, ty, span))
}

fn own_scope(value: TypedExpr) -> TypedExpr {
    let ty = value.ty.clone();
    TypedExpr { is_implicit: false, ..value.adjusted(ty, TypedExprKind::Scope) }
}

fn format(cx: &mut InferenceContext, given: &ast::Format, span: Span) -> Result<TypedExpr> {
    if cx.is_const && !(given.arguments.is_empty() && given.sink == Sink::Panic) {
        return Err(span.mistake("a constant or a const fn cannot format text"));
    }
    let mut references = Vec::new();
    for (argument, traits) in &given.arguments {
        let value = cx.infer(argument, None)?;
        for name in traits.iter().chain(&["Sized"]) {
            cx.require(name, &value.ty, value.span);
        }
        let may_need_lifetimes = impl_may_need_lifetimes(cx, &value.ty);
        let mut reference = value.borrowed(BorrowKind::Shared);
        for name in traits.iter().filter(|_| may_need_lifetimes) {
            let found = paths::hidden_function(cx, &format!("as_{}", name.to_lowercase()), reference.span);
            cx.demand(&found.inputs[0], &reference.ty, reference.span)?;
            let argument = reference.span;
            reference = calls::named_call(cx, found, vec![reference], argument)?;
        }
        references.push(reference);
    }
    let result = match given.sink {
        Sink::Output | Sink::ErrorOutput => Ty::unit(),
        Sink::String => TyHead::Adt(cx.declarations.library_adt("String")).into(),
        Sink::Panic => TyHead::Never.into(),
    };
    let operation = Operation::Format(given.sink, given.template.clone().into());
    Ok(own_scope(TypedExprKind::Compute(operation, OperatorEffect::Calls, references).typed(result, span)))
}

/// Returns whether the impl that formats a type may hold only for some lifetimes, as one for `dyn Shape` holds only for
/// `'static`. Such a value is passed through a call, whose bound the stage of constraints then proves with lifetimes.
fn impl_may_need_lifetimes(cx: &InferenceContext, ty: &Ty) -> bool {
    cx.solver.table.resolve(ty).any(&mut |part| {
        let is_own = cx.declarations.adt_of(part).is_some_and(|adt| adt.is_user_defined);
        matches!(part.head, TyHead::Dyn(_)) || (is_own && (!part.lifetimes.is_empty() || !part.args.is_empty()))
    })
}

fn borrow(
    cx: &mut InferenceContext,
    is_mutable: bool,
    given: &ast::Expr,
    expected: Option<&Ty>,
    span: Span,
) -> Result<TypedExpr> {
    // The reference may still be coerced, so its target type is only a hint.
    let hint = expected.filter(|ty| matches!(ty.head, TyHead::Reference(_))).map(|ty| &ty.args[0]);
    let place = cx.infer(given, hint)?;
    Ok(TypedExpr { span, is_implicit: false, ..place.borrowed(BorrowKind::of(is_mutable)) })
}

fn deref(cx: &mut InferenceContext, given: &ast::Expr, span: Span) -> Result<TypedExpr> {
    let base = cx.infer(given, None)?;
    let ty = cx.known(&base.ty, span)?;
    match deref_steps(cx, &ty)?.get(..2) {
        Some(steps) => Ok(TypedExpr { span, is_implicit: false, ..dereferenced(cx, base, steps) }),
        None => Err(span.mistake(format!("mismatched types: * cannot be used on {}", cx.solver.show(&ty)))),
    }
}

fn field(cx: &mut InferenceContext, given: &ast::Expr, name: &str, span: Span) -> Result<TypedExpr> {
    let base = cx.infer(given, None)?;
    let steps = deref_steps(cx, &base.ty)?;
    for (step, ty) in steps.iter().enumerate() {
        let index = match (cx.known(ty, span)?.head, cx.declarations.adt_of(ty)) {
            (TyHead::Tuple, _) => (0..ty.args.len()).find(|index| index.to_string() == *name).map(FieldId::new),
            (_, Some(adt)) if !adt.is_enum && (!adt.is_opaque || cx.scope.names.in_library) => {
                // A private field gives way to one of the same name further on.
                let fields = &adt.variants[VariantId::ONLY].fields;
                let is_last = step + 1 == steps.len();
                fields.position(|field| field.name == name && (is_last || cx.scope.names.can_see(field.visibility)))
            }
            _ => None,
        };
        if let Some(index) = index {
            let base = Box::new(dereferenced(cx, base, &steps[..=step]));
            return Ok(TypedExprKind::Field(base, index).typed(cx.field(ty, VariantId::ONLY, index, span)?, span));
        }
    }
    Err(span.mistake(format!("{} has no field {name}", cx.solver.show(&base.ty))))
}

fn index(cx: &mut InferenceContext, base: &ast::Expr, at: &ast::Expr, span: Span) -> Result<TypedExpr> {
    let base = cx.infer(base, None)?;
    let at = cx.infer(at, None)?;
    let steps = deref_steps(cx, &base.ty)?;
    for (step, ty) in steps.iter().enumerate() {
        let is_built_in = matches!(cx.known(ty, span)?.head, TyHead::Array | TyHead::Slice);
        if is_built_in
            && cx.solver.table.unbound_kind(&at.ty) != Some(TypeVariableKind::Any)
            && cx.solver.try_unify(&at.ty, &Scalar::USIZE.into())
        {
            if let (Some(index), Some(TyHead::Length(length))) = (at.value, ty.args.get(1).map(|length| length.head))
                && index >= length.into()
            {
                return Err(span.mistake(format!("the index {index} is past the end of an array of {length}")));
            }
            let base = Box::new(dereferenced(cx, base, &steps[..=step]));
            return Ok(TypedExprKind::Index(base, Box::new(at)).typed(ty.args[0].clone(), span));
        }
        let key = cx.solver.table.fresh(TypeVariableKind::Any);
        let element = cx.solver.table.fresh(TypeVariableKind::Any);
        let bound = cx.declarations.bound("Index", vec![ty.clone(), key.clone()]);
        if cx.solver.may_hold(&bound) {
            cx.solver.require(bound.with_binding(AssociatedTypeId::FIRST, element.clone()), span);
            let at = coerce(cx, at, &key)?;
            let base = Box::new(dereferenced(cx, base, &steps[..=step]));
            if let Err(error) = cx.solver.solve_obligations() {
                let (items, index) = (cx.solver.show(ty), cx.solver.show(&at.ty));
                return Err(cx
                    .solver
                    .reworded(error, span.mistake(format!("mismatched types: {items} cannot be indexed by {index}"))));
            }
            return Ok(TypedExprKind::Overloaded(base, Some(Box::new(at))).typed(element, span));
        }
    }
    Err(span.mistake(format!("mismatched types: {} cannot be indexed", cx.solver.show(&base.ty))))
}
