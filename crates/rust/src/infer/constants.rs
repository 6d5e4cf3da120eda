//! Whole numbers that are known while compiling. rustc refuses arithmetic on them that overflows.

use super::context::{DeferredCheck, InferenceContext};
use super::tree::{OperatorEffect, TypedExpr, TypedExprKind};
use crate::ids::FunctionId;
use crate::source::Span;
use crate::types::declarations::FunctionDef;
use crate::types::ty::{Ty, TyHead};

fn range(ty: &Ty) -> Option<(i128, i128)> {
    if let TyHead::Scalar(scalar) = ty.head { scalar.range() } else { None }
}

/// Returns the value of the library's `MIN` or `MAX`, or of one of the program's constants.
pub fn named(cx: &InferenceContext, id: FunctionId) -> Option<i128> {
    let FunctionDef { name, owner, .. } = &*cx.declarations.functions[id];
    match (name.as_str(), owner.as_ref().and_then(range)) {
        ("MIN", Some((least, _))) => Some(least),
        // `u128::MAX` does not fit in an `i128`.
        ("MAX", Some((least, greatest))) => Some(greatest).filter(|_| (least, greatest) != (0, i128::MAX)),
        _ => cx.constants.get(&id).and_then(|value| value.number),
    }
}

/// Returns the use of a named constant. One that has to be dropped is made anew at each use, like the result of a call,
/// and so a borrow of it is not promoted to `'static`.
pub fn used(cx: &mut InferenceContext, id: FunctionId, ty: Ty, span: Span) -> TypedExpr {
    let is_plain = cx.is_const || cx.constants.get(&id).is_some_and(|value| value.is_plain);
    if is_plain || !cx.solver.needs_drop(&cx.solver.table.resolve(&ty)) {
        TypedExpr::constant(named(cx, id), ty, span)
    } else {
        TypedExprKind::Compute(OperatorEffect::Calls, Vec::new()).typed(ty, span)
    }
}

/// Returns whether this is a literal, or a named constant in either of the forms that `used` gives.
pub fn is_constant(value: &TypedExpr) -> bool {
    match &value.kind {
        TypedExprKind::Compute(OperatorEffect::Calls, operands) => operands.is_empty(),
        kind => matches!(kind, TypedExprKind::Constant),
    }
}

/// Returns whether this is one of the program's constants, and has not been checked yet.
pub fn is_pending(cx: &InferenceContext, id: FunctionId) -> bool {
    id.index() >= cx.declarations.library.function_count
        && !cx.constants.contains_key(&id)
        && cx.declarations.functions[id].has_body
}

/// Gives the result of an operation its value, which must fit its type.
pub fn with_value(cx: &mut InferenceContext, result: TypedExpr, value: Option<i128>) -> TypedExpr {
    if let Some(value) = value {
        cx.deferred.push((DeferredCheck::InRange(result.ty.clone(), value), result.span));
    }
    TypedExpr { value, ..result }
}

/// Returns the result of a binary operator, if both operands are known.
pub fn evaluate(cx: &InferenceContext, sign: &str, left: &TypedExpr, right: &TypedExpr) -> Option<i128> {
    let left = left.value?;
    let right = right.value?;
    match sign {
        "+" => left.checked_add(right),
        "-" => left.checked_sub(right),
        "*" => left.checked_mul(right),
        "/" => left.checked_div(right),
        "%" if right != -1 => left.checked_rem(right),
        "&" => Some(left & right),
        "|" => Some(left | right),
        "^" => Some(left ^ right),
        ">>" => left.checked_shr(right.try_into().ok()?),
        // Bits that are shifted out are no overflow, and how many are kept depends on a type that may not be known yet.
        "<<" if cx.constant.is_some() => left.checked_mul(2_i128.checked_pow(right.try_into().ok()?)?),
        _ => None,
    }
}

/// Returns the value after a cast, if it is known and the cast does not change it.
pub fn cast(value: &TypedExpr, target: &Ty) -> Option<i128> {
    let (least, greatest) = range(target)?;
    value.value.filter(|value| (least..=greatest).contains(value))
}
