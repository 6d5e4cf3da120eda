//! Whole numbers that are known while compiling. rustc refuses arithmetic on them that overflows.

use super::context::{DeferredCheck, InferenceContext};
use super::tree::TypedExpr;
use crate::ids::FunctionId;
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
        _ => cx.constants.get(&id).copied(),
    }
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
