//! Operators. On numbers they are built in, and on anything else they are calls of the library.

use super::coerce::{coerce, coerce_argument, infer_as};
use super::constants::{self, evaluate, with_value};
use super::context::{DeferredCheck, InferenceContext};
use super::lookup::{FunctionInstance, hidden_function};
use super::patterns::literal;
use super::tree::{BorrowKind, OperatorEffect, TypedExpr, TypedExprKind};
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
    // rustc may accept an operand whose type is not known yet, or a set: the prelude has only `-` for sets.
    let mut is_uncertain = |part: &Ty| {
        cx.solver.table.unbound_kind(part) == Some(TypeVariableKind::Any)
            || part.head == TyHead::Adt(cx.declarations.library_adt("HashSet"))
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
    cx.require("Neg", &ty, span);
    let effect = effect(cx, "-", &[&value]);
    let known = value.value.and_then(i128::checked_neg);
    Ok(with_value(cx, TypedExprKind::Compute(effect, vec![value]).typed(ty, span), known))
}

pub fn not(cx: &mut InferenceContext, given: &ast::Expr, span: Span) -> Result<TypedExpr> {
    let value = cx.infer(given, None)?;
    let ty = operand_type(cx, &value)?;
    match (kind_of(cx, &ty), effect(cx, "!", &[&value])) {
        (OperandKind::Bool, OperatorEffect::None) => Ok(TypedExprKind::Not(Box::new(value)).typed(ty, span)),
        (OperandKind::Bool | OperandKind::Integer, effect) => {
            Ok(TypedExprKind::Compute(effect, vec![value]).typed(ty, span))
        }
        _ => Err(cannot_apply(cx, "!", &[&value])),
    }
}

pub fn cast(cx: &mut InferenceContext, given: &ast::Expr, target: &ast::TypeExpr, span: Span) -> Result<TypedExpr> {
    let value = cx.infer(given, None)?;
    let target = cx.scope.ty(target)?;
    if !matches!(target.head, TyHead::Scalar(_)) {
        return Err(span.unsupported("a cast to anything but a number or a char"));
    } else if let ast::ExprKind::Literal(_) | ast::ExprKind::Negate(_) = given.kind {
        let hint = if target.head == TyHead::Scalar(Scalar::CHAR) { Scalar::U8.into() } else { target.clone() };
        cx.solver.try_unify(&value.ty, &hint);
    }
    cx.deferred.push((DeferredCheck::Cast(value.ty.clone(), target.clone()), span));
    Ok(TypedExpr {
        value: constants::cast(&value, &target),
        ..TypedExprKind::Compute(OperatorEffect::None, vec![value]).typed(target, span)
    })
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
    let function = match sign {
        "+" => Some("add"),
        "-" => Some("subtract"),
        "*" => Some("multiply"),
        "/" => Some("divide"),
        _ => None,
    };
    if let (OperandKind::Other, Some(function)) = (kind_of(cx, &ty), function) {
        return overloaded(cx, sign, function, left, right, span);
    }
    arithmetic(cx, sign, &ty, &left, &right)?;
    let known = evaluate(cx, sign, &left, &right).filter(|_| kind_of(cx, &ty) == OperandKind::Integer);
    let result = TypedExprKind::Compute(effect(cx, sign, &[&left, &right]), vec![left, right]).typed(ty, span);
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
    function: &str,
    left: TypedExpr,
    right: TypedExpr,
    span: Span,
) -> Result<TypedExpr> {
    let FunctionInstance { callee, inputs, output } = hidden_function(cx, function, span);
    cx.demand(&inputs[0], &left.ty, span)?;
    cx.solver.solve_obligations().map_err(|_| cannot_apply(cx, sign, &[&left, &right]))?;
    let right = coerce_argument(cx, right, &inputs[1])?;
    Ok(TypedExprKind::Call(callee, vec![left, right]).typed(output, span))
}

fn compare(cx: &mut InferenceContext, sign: &str, left: TypedExpr, right: TypedExpr, span: Span) -> Result<TypedExpr> {
    cx.solver.solve_obligations()?;
    let kinds = [&left, &right].map(|side| kind_of(cx, &side.ty));
    if kinds[0] != OperandKind::Other
        && kinds != [OperandKind::Unknown, OperandKind::Other]
        && kinds != [OperandKind::Unknown; 2]
    {
        let right = coerce(cx, right, &left.ty)?;
        return Ok(TypedExprKind::Compute(OperatorEffect::None, vec![left, right]).typed(Scalar::BOOL.into(), span));
    }
    let refusal = cannot_apply(cx, sign, &[&left, &right]);
    let FunctionInstance { callee, output, .. } =
        hidden_function(cx, if let "==" | "!=" = sign { "equal" } else { "compare" }, span);
    cx.demand(&callee.types[0], &left.ty, span)?;
    cx.solver.solve_obligations().map_err(|_| refusal.clone())?;
    let right = coerce(cx, right, &callee.types[1])?;
    cx.solver.solve_obligations().map_err(|_| refusal)?;
    let sides = [left, right].map(|side| side.borrowed(BorrowKind::Shared));
    Ok(TypedExprKind::Call(callee, sides.into()).typed(output, span))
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
    if sign == "+" && matches!(ty.head, TyHead::Adt(_) | TyHead::Parameter(_)) {
        return overloaded(cx, "+=", "add_to", place.borrowed(BorrowKind::TwoPhase), value, span);
    }
    arithmetic(cx, sign, &ty, &place, &value)?;
    let kind = match effect(cx, sign, &[&place, &value]) {
        OperatorEffect::Calls => {
            TypedExprKind::Compute(OperatorEffect::Calls, vec![place.borrowed(BorrowKind::TwoPhase), value])
        }
        effect => TypedExprKind::Update(effect, Box::new(place), Box::new(value)),
    };
    Ok(kind.typed(Ty::unit(), span))
}
