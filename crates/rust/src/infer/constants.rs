//! Whole numbers that are known while compiling. rustc refuses arithmetic on them that overflows.

use super::context::{DeferredCheck, InferenceContext};
use super::tree::{Callee, OperatorEffect, TypedExpr, TypedExprKind};
use crate::ids::FunctionId;
use crate::operations::{Constant, Operation};
use crate::source::Span;
use crate::types::declarations::FunctionDef;
use crate::types::ty::{Ty, TyHead};

fn range(ty: &Ty) -> Option<(i128, i128)> {
    if let TyHead::Scalar(scalar) = ty.head { scalar.range() } else { None }
}

/// Returns a named constant, as a number if that is known.
pub fn named(cx: &InferenceContext, item: Callee) -> Constant {
    // The value in a trait is only a default, which an impl may replace.
    let is_fixed = cx.declarations.functions[item.function].of_trait().is_none();
    let number = number_of(cx, item.function).filter(|_| is_fixed);
    number.map_or(Constant::Item(item.function, item.types), Constant::Number)
}

/// Returns the value of the library's `MIN` or `MAX`, or of one of the program's constants.
fn number_of(cx: &InferenceContext, id: FunctionId) -> Option<i128> {
    let FunctionDef { name, owner, .. } = &*cx.declarations.functions[id];
    match (name.as_str(), owner.as_ref().and_then(range)) {
        _ if id.index() >= cx.declarations.library.function_count => cx.constants.get(&id)?.number,
        ("MIN", Some((least, _))) => Some(least),
        // `u128::MAX` does not fit in an `i128`.
        ("MAX", Some((least, greatest))) => Some(greatest).filter(|_| (least, greatest) != (0, i128::MAX)),
        _ => None,
    }
}

/// Returns the use of a named constant. One that has to be dropped is made anew at each use, like the result of a call,
/// and so a borrow of it is not promoted to `'static`.
pub fn used(cx: &mut InferenceContext, item: Callee, ty: Ty, span: Span) -> TypedExpr {
    let is_plain = cx.is_const || cx.constants.get(&item.function).is_some_and(|value| value.is_plain);
    if is_plain || !cx.solver.needs_drop(&cx.solver.table.resolve(&ty)) {
        TypedExpr::constant(named(cx, item), ty, span)
    } else {
        TypedExprKind::Compute(Operation::Evaluate(named(cx, item)), OperatorEffect::Calls, Vec::new()).typed(ty, span)
    }
}

/// Returns whether this is a literal, or a named constant in either of the forms that `used` gives.
pub fn is_constant(value: &TypedExpr) -> bool {
    matches!(value.kind, TypedExprKind::Constant(_) | TypedExprKind::Compute(Operation::Evaluate(_), ..))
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
