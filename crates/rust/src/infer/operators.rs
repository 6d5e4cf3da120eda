//! Operators. On numbers they are built in, and on anything else they are calls of the library.

use super::calls::named_call;
use super::coerce::{coerce, coerce_argument, infer_as};
use super::constants::{self, evaluate, with_value};
use super::context::{DeferredCheck, InferenceContext};
use super::paths::{FunctionInstance, hidden_function};
use super::patterns::literal;
use super::tree::{BorrowKind, CallOrigin, OperatorEffect, TypedExpr, TypedExprKind};
use crate::operations::{BinaryOperator, Operation};
use crate::parse::ast::{self, Literal};
use crate::source::Span;
use crate::types::solver::TypeVariableKind;
use crate::types::ty::{Scalar, Ty, TyHead};
use faultline_base::{Error, Result};

#[derive(Clone, Copy, PartialEq)]
enum OperandKind {
    Integer,
    Float,
    Bool,
    Character,
    Unknown,
    Other,
}

fn kind_of(cx: &InferenceContext, ty: &Ty) -> OperandKind {
    match (cx.solver.table.shallow(ty).head, cx.solver.table.unbound_kind(ty)) {
        (_, Some(TypeVariableKind::Any)) => OperandKind::Unknown,
        (_, Some(TypeVariableKind::Integer)) => OperandKind::Integer,
        (_, Some(TypeVariableKind::Float)) => OperandKind::Float,
        (TyHead::Scalar(Scalar::BOOL), _) => OperandKind::Bool,
        (TyHead::Scalar(Scalar::CHAR), _) => OperandKind::Character,
        (TyHead::Scalar(scalar), _) if scalar.is_integer() => OperandKind::Integer,
        (TyHead::Scalar(_), _) => OperandKind::Float,
        _ => OperandKind::Other,
    }
}

/// Returns the type of an arithmetic operand. Arithmetic looks through one shared reference.
fn operand_type(cx: &mut InferenceContext, value: &TypedExpr) -> Result<Ty> {
    let ty = cx.known_so_far(&value.ty)?;
    Ok(if ty.head == TyHead::Reference(false) { ty.args[0].clone() } else { ty })
}

fn effect(cx: &InferenceContext, sign: &str, operands: &[&TypedExpr]) -> OperatorEffect {
    match sign {
        _ if operands.iter().any(|value| kind_of(cx, &value.ty) == OperandKind::Other) => OperatorEffect::Calls,
        _ if operands.iter().any(|value| kind_of(cx, &value.ty) != OperandKind::Integer) => OperatorEffect::None,
        "/" | "%" => OperatorEffect::Divides,
        "&" | "|" | "^" | "!" => OperatorEffect::None,
        _ => OperatorEffect::Overflows,
    }
}

fn cannot_apply(cx: &InferenceContext, sign: &str, operands: &[&TypedExpr]) -> Error {
    let types: Vec<String> = operands.iter().map(|value| cx.solver.show(&value.ty)).collect();
    let span = operands[0].span;
    let types = types.join(" and ");
    // rustc may accept an operand whose type is not known yet, or a type of the library that has more operators there.
    let mut is_uncertain = |part: &Ty| {
        let has_operators = |name: &str| {
            ["Duration", "Instant", "SystemTime", "Cow", "HashSet", "BTreeSet", "Path", "PathBuf"].contains(&name)
        };
        cx.solver.is_unknown(part)
            || cx.declarations.adt_of(part).is_some_and(|adt| !adt.is_user_defined && has_operators(&adt.name))
    };
    if operands.iter().any(|value| cx.solver.table.resolve(&value.ty).any(&mut is_uncertain)) {
        span.unknown(format!("whether {sign} can be used on {types}"))
    } else {
        span.mistake(format!("mismatched types: {sign} cannot be used on {types}"))
    }
}

pub fn negate(cx: &mut InferenceContext, given: &ast::Expr, span: Span) -> Result<TypedExpr> {
    // -128 fits an i8, though 128 does not.
    if let ast::ExprKind::Literal(Literal::Integer(value, suffix)) = &given.kind {
        let (ty, value) = literal(cx, &Literal::Integer(-value, suffix.clone()), span)?;
        cx.require("Neg", &ty, span);
        return Ok(TypedExpr::constant(value, ty, span));
    }
    let value = cx.infer(given, None)?;
    let ty = operand_type(cx, &value)?;
    if !is_built_in(cx, &ty) {
        return overloaded_unary(cx, "-", "negate", value, span);
    }
    cx.require("Neg", &ty, span);
    let effect = effect(cx, "-", &[&value]);
    let known = value.value.and_then(i128::checked_neg);
    Ok(with_value(cx, TypedExprKind::Compute(Operation::Negate, effect, vec![value]).typed(ty, span), known))
}

pub fn not(cx: &mut InferenceContext, given: &ast::Expr, span: Span) -> Result<TypedExpr> {
    let value = cx.infer(given, None)?;
    let ty = operand_type(cx, &value)?;
    match (kind_of(cx, &ty), effect(cx, "!", &[&value])) {
        (OperandKind::Bool, OperatorEffect::None) => Ok(TypedExprKind::Not(Box::new(value)).typed(ty, span)),
        (OperandKind::Bool | OperandKind::Integer, effect) => {
            Ok(TypedExprKind::Compute(Operation::Not, effect, vec![value]).typed(ty, span))
        }
        _ => overloaded_unary(cx, "!", "invert", value, span),
    }
}

/// Returns whether the type is known to be a number, a `bool` or a `char`.
fn is_built_in(cx: &InferenceContext, ty: &Ty) -> bool {
    !matches!(kind_of(cx, ty), OperandKind::Other | OperandKind::Unknown)
}

fn overloaded_unary(
    cx: &mut InferenceContext,
    sign: &str,
    function: &str,
    value: TypedExpr,
    span: Span,
) -> Result<TypedExpr> {
    cx.known(&value.ty, value.span)?;
    let found = hidden_function(cx, function, span);
    cx.demand(&found.inputs[0], &value.ty, span)?;
    solve_operator(cx, sign, &[&value])?;
    named_call(cx, found, vec![value], span)
}

/// Decides the bounds of an operator's call. If they fail, the error names the operator.
fn solve_operator(cx: &mut InferenceContext, sign: &str, operands: &[&TypedExpr]) -> Result<()> {
    cx.solver.solve_obligations().map_err(|error| cx.solver.reworded(error, cannot_apply(cx, sign, operands)))
}

pub fn cast(
    cx: &mut InferenceContext,
    given: &ast::Expr,
    target: &ast::TypeExpr,
    expected: Option<&Ty>,
    span: Span,
) -> Result<TypedExpr> {
    let written = cx.scope.ty(target)?;
    let target = cx.instantiate_written(&written, span)?;
    if let (TyHead::Hole, Some(expected)) = (written.head, expected) {
        cx.solver.try_unify(&target, expected);
    }
    let target = cx.known_so_far(&target)?;
    if !matches!(target.head, TyHead::Scalar(_)) {
        return coercion_cast(cx, given, written, &target, span);
    }
    let value = cx.infer(given, None)?;
    if let ast::ExprKind::Literal(_) | ast::ExprKind::Negate(_) = given.kind {
        let hint = if target.head == TyHead::Scalar(Scalar::CHAR) { Scalar::U8.into() } else { target.clone() };
        cx.solver.try_unify(&value.ty, &hint);
    }
    cx.deferred.push((DeferredCheck::Cast(value.ty.clone(), target.clone()), span));
    Ok(TypedExpr {
        value: constants::cast(&value, &target),
        ..TypedExprKind::Compute(Operation::Cast, OperatorEffect::None, vec![value]).typed(target, span)
    })
}

/// Infers a cast such as `Box::new(circle) as Box<dyn Shape>`, which only asks for a coercion.
fn coercion_cast(
    cx: &mut InferenceContext,
    given: &ast::Expr,
    written: Ty,
    target: &Ty,
    span: Span,
) -> Result<TypedExpr> {
    if cx.solver.is_unknown(target) {
        return Err(span.unsupported("a cast to _, where no type is expected,"));
    }
    // Unlike a `let`, a cast tells a closure its signature only if it is cast directly to a function pointer.
    let value = cx.infer(given, Some(target).filter(|target| target.head == TyHead::FnPointer))?;
    let value = coerce(cx, value, target)?;
    Ok(TypedExprKind::Annotated(Box::new(value), written).typed(target.clone(), span))
}

pub fn binary(
    cx: &mut InferenceContext,
    sign: &str,
    left: &ast::Expr,
    right: &ast::Expr,
    span: Span,
) -> Result<TypedExpr> {
    if let "&&" | "||" = sign {
        let truth = Scalar::BOOL.into();
        let left = infer_as(cx, left, &truth)?;
        let diverges = cx.diverges;
        let right = infer_as(cx, right, &truth)?;
        cx.diverges = diverges;
        return Ok(TypedExprKind::Logic(sign == "&&", Box::new(left), Box::new(right)).typed(truth, span));
    }
    let left = cx.infer(left, None)?;
    let right = cx.infer(right, None)?;
    if let "==" | "!=" | "<" | "<=" | ">" | ">=" = sign {
        return compare(cx, sign, left, right, span);
    }
    let ty = operand_type(cx, &left)?;
    let other = operand_type(cx, &right)?;
    if !is_built_in(cx, &ty) || !is_built_in(cx, &other) {
        let found = hidden_function(cx, BinaryOperator::of(sign).function(), span);
        return overloaded(cx, sign, found, left, right, span);
    }
    arithmetic(cx, sign, &ty, &left, &right)?;
    let known = evaluate(cx, sign, &left, &right).filter(|_| kind_of(cx, &ty) == OperandKind::Integer);
    let operation = Operation::Binary(BinaryOperator::of(sign));
    let result =
        TypedExprKind::Compute(operation, effect(cx, sign, &[&left, &right]), vec![left, right]).typed(ty, span);
    Ok(with_value(cx, result, known))
}

/// Checks that a built-in operator fits its operands. `ty` is the type of the left operand.
fn arithmetic(cx: &mut InferenceContext, sign: &str, ty: &Ty, left: &TypedExpr, right: &TypedExpr) -> Result<()> {
    let other = operand_type(cx, right)?;
    let fits = match sign {
        "<<" | ">>" => [ty, &other].iter().all(|ty| kind_of(cx, ty) == OperandKind::Integer),
        "&" | "|" | "^" => {
            cx.solver.try_unify(ty, &other) && matches!(kind_of(cx, ty), OperandKind::Integer | OperandKind::Bool)
        }
        _ => cx.solver.try_unify(ty, &other) && matches!(kind_of(cx, ty), OperandKind::Integer | OperandKind::Float),
    };
    if let (Some(bits), "<<" | ">>") = (right.value.filter(|bits| *bits != 0), sign) {
        if bits < 0 {
            return Err(right.span.mistake("this shifts by a negative number"));
        }
        // The type must have more bits than the shift, which is so if this power of two fits in it.
        cx.deferred.push((DeferredCheck::InRange(ty.clone(), 1 << (bits - 1).min(126)), right.span));
    }
    match right.value {
        _ if !fits => Err(cannot_apply(cx, sign, &[left, right])),
        Some(0) if matches!(sign, "/" | "%") => Err(right.span.mistake("this divides by zero")),
        _ => Ok(()),
    }
}

fn overloaded(
    cx: &mut InferenceContext,
    sign: &str,
    found: FunctionInstance,
    left: TypedExpr,
    right: TypedExpr,
    span: Span,
) -> Result<TypedExpr> {
    cx.demand(&found.inputs[0], &left.ty, span)?;
    solve_operator(cx, sign, &[&left, &right])?;
    let right = coerce_argument(cx, right, &found.inputs[1])?;
    solve_operator(cx, sign, &[&left, &right])?;
    named_call(cx, found, vec![left, right], span)
}

fn compare(cx: &mut InferenceContext, sign: &str, left: TypedExpr, right: TypedExpr, span: Span) -> Result<TypedExpr> {
    cx.solver.solve_obligations()?;
    // A `!` behind a reference, as `assert_eq!(todo!(), 1)` has it, does not turn into the other side's type.
    if matches!(left.kind, TypedExprKind::Deref(_)) && cx.solver.table.shallow(&left.ty).head == TyHead::Never {
        return Err(left.span.mistake("this never gives a value, so it cannot be compared"));
    }
    if is_built_in(cx, &left.ty)
        && (is_built_in(cx, &right.ty) || cx.solver.table.shallow(&right.ty).head == TyHead::Never)
    {
        let right = coerce(cx, right, &left.ty)?;
        let operation = Operation::Binary(BinaryOperator::of(sign));
        return Ok(
            TypedExprKind::Compute(operation, OperatorEffect::None, vec![left, right]).typed(Scalar::BOOL.into(), span)
        );
    }
    let found = hidden_function(cx, BinaryOperator::of(sign).function(), span);
    cx.demand(&found.callee.types[0], &left.ty, span)?;
    solve_operator(cx, sign, &[&left, &right])?;
    let right = coerce(cx, right, &found.callee.types[1])?;
    solve_operator(cx, sign, &[&left, &right])?;
    let sides = [left, right].map(|side| side.borrowed(BorrowKind::Shared));
    named_call(cx, found, sides.into(), span)
}

fn target(cx: &mut InferenceContext, given: &ast::Expr) -> Result<TypedExpr> {
    let place = cx.infer(given, None)?;
    cx.require("Sized", &place.ty, place.span);
    match place.kind {
        _ if place.is_place() => Ok(place),
        TypedExprKind::Build { .. } => Err(place.span.unsupported("an assignment to this kind of pattern")),
        _ => Err(place.span.mistake("this cannot be assigned to")),
    }
}

pub fn assign(cx: &mut InferenceContext, place: &ast::Expr, value: &ast::Expr, span: Span) -> Result<TypedExpr> {
    let place = target(cx, place)?;
    let value = infer_as(cx, value, &place.ty)?;
    Ok(TypedExprKind::Assign(Box::new(place), Box::new(value)).typed(Ty::unit(), span))
}

pub fn update(
    cx: &mut InferenceContext,
    sign: &str,
    place: &ast::Expr,
    value: &ast::Expr,
    span: Span,
) -> Result<TypedExpr> {
    let place = target(cx, place)?;
    let value = cx.infer(value, None)?;
    let ty = cx.known_so_far(&place.ty)?;
    let other = operand_type(cx, &value)?;
    let operator = BinaryOperator::of(sign);
    if !is_built_in(cx, &ty) || !is_built_in(cx, &other) {
        let mut found = hidden_function(cx, &format!("{}_assign", operator.function()), span);
        found.callee.origin = CallOrigin::Update(operator);
        return overloaded(cx, &format!("{sign}="), found, place.borrowed(BorrowKind::TwoPhase), value, span);
    }
    arithmetic(cx, sign, &ty, &place, &value)?;
    let kind = match effect(cx, sign, &[&place, &value]) {
        OperatorEffect::Calls => TypedExprKind::Compute(
            Operation::Update(operator),
            OperatorEffect::Calls,
            vec![place.borrowed(BorrowKind::TwoPhase), value],
        ),
        effect => TypedExprKind::Update(operator, effect, Box::new(place), Box::new(value)),
    };
    Ok(kind.typed(Ty::unit(), span))
}
