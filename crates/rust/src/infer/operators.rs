//! Operators. On numbers they are built in, and on anything else they are calls of the library.

use super::coerce::{coerce, coerce_argument, infer_as};
use super::constants::{self, with_value, worked_out};
use super::context::{Context, Later};
use super::lookup::{Instance, hidden_function};
use super::patterns::literal;
use super::tree::{BorrowKind, Effect, Expr, ExprKind};
use crate::parse::ast::{self, Literal};
use crate::source::Span;
use crate::types::solver::Sort;
use crate::types::ty::{Head, Scalar, Ty};
use faultline_base::{Error, Result};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Integer,
    Float,
    Truth,
    Character,
    Unknown,
    Other,
}

fn kind_of(cx: &Context, ty: &Ty) -> Kind {
    match (cx.solver.table.shallow(ty).head, cx.solver.table.open_sort(ty)) {
        (_, Some(Sort::Any)) => Kind::Unknown,
        (_, Some(Sort::Integer)) => Kind::Integer,
        (_, Some(Sort::Float)) => Kind::Float,
        (Head::Scalar(Scalar::BOOL), _) => Kind::Truth,
        (Head::Scalar(Scalar::CHAR), _) => Kind::Character,
        (Head::Scalar(scalar), _) if scalar.is_integer() => Kind::Integer,
        (Head::Scalar(_), _) => Kind::Float,
        _ => Kind::Other,
    }
}

/// Arithmetic looks through one shared reference.
fn operand_type(cx: &mut Context, value: &Expr) -> Result<Ty> {
    let ty = cx.known_so_far(&value.ty)?;
    Ok(if ty.head == Head::Reference(false) { ty.args[0].clone() } else { ty })
}

fn effect(cx: &Context, sign: &str, operands: &[&Expr]) -> Effect {
    match sign {
        _ if operands.iter().any(|value| kind_of(cx, &value.ty) == Kind::Other) => Effect::Calls,
        _ if operands.iter().any(|value| kind_of(cx, &value.ty) != Kind::Integer) => Effect::None,
        "/" | "%" => Effect::Divides,
        "&" | "|" | "^" | "!" => Effect::None,
        _ => Effect::Overflows,
    }
}

fn cannot_apply(cx: &Context, sign: &str, operands: &[&Expr]) -> Error {
    let types: Vec<String> = operands.iter().map(|value| cx.solver.show(&value.ty)).collect();
    let (span, types) = (operands[0].span, types.join(" and "));
    // rustc would wait for a type that is still open, and of the operators on sets the prelude has only `-`.
    let mut is_uncertain = |part: &Ty| {
        cx.solver.table.open_sort(part) == Some(Sort::Any) || part.head == Head::Adt(cx.declarations.known("HashSet"))
    };
    if operands.iter().any(|value| cx.solver.table.resolve(&value.ty).any(&mut is_uncertain)) {
        span.unknown(format!("whether {sign} can be used on {types}"))
    } else {
        span.mistake(format!("mismatched types: {sign} cannot be used on {types}"))
    }
}

pub fn negate(cx: &mut Context, given: &ast::Expr, span: Span) -> Result<Expr> {
    // -128 fits an i8, though 128 does not.
    if let ast::ExprKind::Literal(Literal::Integer(value, suffix)) = &given.kind {
        let (ty, value) = literal(cx, &Literal::Integer(-value, suffix.clone()), span)?;
        cx.require("Neg", &ty, span);
        return Ok(Expr::constant(value, ty, span));
    }
    let value = cx.infer(given, None)?;
    let ty = operand_type(cx, &value)?;
    cx.require("Neg", &ty, span);
    let (effect, known) = (effect(cx, "-", &[&value]), value.value.and_then(i128::checked_neg));
    Ok(with_value(cx, ExprKind::Compute(effect, vec![value]).typed(ty, span), known))
}

pub fn not(cx: &mut Context, given: &ast::Expr, span: Span) -> Result<Expr> {
    let value = cx.infer(given, None)?;
    let ty = operand_type(cx, &value)?;
    match (kind_of(cx, &ty), effect(cx, "!", &[&value])) {
        (Kind::Truth, Effect::None) => Ok(ExprKind::Not(Box::new(value)).typed(ty, span)),
        (Kind::Truth | Kind::Integer, effect) => Ok(ExprKind::Compute(effect, vec![value]).typed(ty, span)),
        _ => Err(cannot_apply(cx, "!", &[&value])),
    }
}

pub fn cast(cx: &mut Context, given: &ast::Expr, target: &ast::Type, span: Span) -> Result<Expr> {
    let (value, target) = (cx.infer(given, None)?, cx.scope.ty(target)?);
    if !matches!(target.head, Head::Scalar(_)) {
        return Err(span.unsupported("a cast to anything but a number or a char"));
    } else if let ast::ExprKind::Literal(_) | ast::ExprKind::Negate(_) = given.kind {
        let hint = if target.head == Head::Scalar(Scalar::CHAR) { Scalar::U8.into() } else { target.clone() };
        cx.solver.try_unify(&value.ty, &hint);
    }
    cx.later.push((Later::Cast(value.ty.clone(), target.clone()), span));
    Ok(Expr {
        value: constants::cast(&value, &target),
        ..ExprKind::Compute(Effect::None, vec![value]).typed(target, span)
    })
}

pub fn binary(cx: &mut Context, sign: &str, left: &ast::Expr, right: &ast::Expr, span: Span) -> Result<Expr> {
    if let "&&" | "||" = sign {
        let truth = Scalar::BOOL.into();
        let (left, diverges) = (infer_as(cx, left, &truth)?, cx.diverges);
        let right = infer_as(cx, right, &truth)?;
        cx.diverges = diverges;
        return Ok(ExprKind::Logic(sign == "&&", Box::new(left), Box::new(right)).typed(truth, span));
    }
    let (left, right) = (cx.infer(left, None)?, cx.infer(right, None)?);
    if let "==" | "!=" | "<" | "<=" | ">" | ">=" = sign {
        return compare(cx, sign, left, right, span);
    }
    let ty = operand_type(cx, &left)?;
    let function = [("+", "add"), ("-", "subtract"), ("*", "multiply"), ("/", "divide")]
        .into_iter()
        .find(|(known, _)| *known == sign);
    if let (Kind::Other, Some((_, function))) = (kind_of(cx, &ty), function) {
        return overloaded(cx, sign, function, left, right, span);
    }
    arithmetic(cx, sign, &ty, &left, &right)?;
    let known = worked_out(cx, sign, &left, &right).filter(|_| kind_of(cx, &ty) == Kind::Integer);
    let result = ExprKind::Compute(effect(cx, sign, &[&left, &right]), vec![left, right]).typed(ty, span);
    Ok(with_value(cx, result, known))
}

/// Checks that a built-in operator fits its operands. `ty` is that of the left one.
fn arithmetic(cx: &mut Context, sign: &str, ty: &Ty, left: &Expr, right: &Expr) -> Result<()> {
    let other = operand_type(cx, right)?;
    let fits = match sign {
        "<<" | ">>" => [ty, &other].iter().all(|ty| kind_of(cx, ty) == Kind::Integer),
        "&" | "|" | "^" => cx.solver.try_unify(ty, &other) && matches!(kind_of(cx, ty), Kind::Integer | Kind::Truth),
        _ => cx.solver.try_unify(ty, &other) && matches!(kind_of(cx, ty), Kind::Integer | Kind::Float),
    };
    if let (Some(bits), "<<" | ">>") = (right.value.filter(|bits| *bits != 0), sign) {
        if bits < 0 {
            return Err(right.span.mistake("this shifts by a negative number"));
        }
        // The type has more than so many bits.
        cx.later.push((Later::InRange(ty.clone(), 1 << (bits - 1).min(126)), right.span));
    }
    match right.value {
        _ if !fits => Err(cannot_apply(cx, sign, &[left, right])),
        Some(0) if matches!(sign, "/" | "%") => Err(right.span.mistake("this divides by zero")),
        _ => Ok(()),
    }
}

fn overloaded(cx: &mut Context, sign: &str, function: &str, left: Expr, right: Expr, span: Span) -> Result<Expr> {
    let Instance { callee, inputs, output } = hidden_function(cx, function, span);
    cx.demand(&inputs[0], &left.ty, span)?;
    cx.solver.settle().map_err(|_| cannot_apply(cx, sign, &[&left, &right]))?;
    let right = coerce_argument(cx, right, &inputs[1])?;
    Ok(ExprKind::Call(callee, vec![left, right]).typed(output, span))
}

fn compare(cx: &mut Context, sign: &str, left: Expr, right: Expr, span: Span) -> Result<Expr> {
    cx.solver.settle()?;
    let kinds = [&left, &right].map(|side| kind_of(cx, &side.ty));
    if kinds[0] != Kind::Other && kinds != [Kind::Unknown, Kind::Other] && kinds != [Kind::Unknown; 2] {
        let right = coerce(cx, right, &left.ty)?;
        return Ok(ExprKind::Compute(Effect::None, vec![left, right]).typed(Scalar::BOOL.into(), span));
    }
    let refusal = cannot_apply(cx, sign, &[&left, &right]);
    let Instance { callee, output, .. } =
        hidden_function(cx, if let "==" | "!=" = sign { "equal" } else { "compare" }, span);
    cx.demand(&callee.types[0], &left.ty, span)?;
    cx.solver.settle().map_err(|_| refusal.clone())?;
    let right = coerce(cx, right, &callee.types[1])?;
    cx.solver.settle().map_err(|_| refusal)?;
    let sides = [left, right].map(|side| side.borrowed(BorrowKind::Shared));
    Ok(ExprKind::Call(callee, sides.into()).typed(output, span))
}

fn target(cx: &mut Context, given: &ast::Expr) -> Result<Expr> {
    let place = cx.infer(given, None)?;
    cx.require("Sized", &place.ty, place.span);
    match place.kind {
        _ if place.is_place() => Ok(place),
        ExprKind::Build { .. } => Err(place.span.unsupported("an assignment to this kind of pattern")),
        _ => Err(place.span.mistake("this cannot be assigned to")),
    }
}

pub fn assign(cx: &mut Context, place: &ast::Expr, value: &ast::Expr, span: Span) -> Result<Expr> {
    let place = target(cx, place)?;
    let value = infer_as(cx, value, &place.ty)?;
    Ok(ExprKind::Assign(Box::new(place), Box::new(value)).typed(Ty::unit(), span))
}

pub fn update(cx: &mut Context, sign: &str, place: &ast::Expr, value: &ast::Expr, span: Span) -> Result<Expr> {
    let (place, value) = (target(cx, place)?, cx.infer(value, None)?);
    let ty = cx.known_so_far(&place.ty)?;
    if sign == "+" && matches!(ty.head, Head::Adt(_) | Head::Parameter(_)) {
        return overloaded(cx, "+=", "add_to", place.borrowed(BorrowKind::TwoPhase), value, span);
    }
    arithmetic(cx, sign, &ty, &place, &value)?;
    let kind = match effect(cx, sign, &[&place, &value]) {
        Effect::Calls => ExprKind::Compute(Effect::Calls, vec![place.borrowed(BorrowKind::TwoPhase), value]),
        effect => ExprKind::Update(effect, Box::new(place), Box::new(value)),
    };
    Ok(kind.typed(Ty::unit(), span))
}
