//! Whole numbers that are known while compiling. rustc refuses arithmetic on them that overflows.

use super::context::{Context, Later};
use super::tree::Expr;
use crate::types::declarations::Function;
use crate::types::ty::{Head, Ty};

fn range(ty: &Ty) -> Option<(i128, i128)> {
    if let Head::Scalar(scalar) = ty.head { scalar.range() } else { None }
}

/// The library's `MIN` and `MAX`, or a constant of the program.
pub fn named(cx: &Context, id: usize) -> Option<i128> {
    let Function { name, owner, .. } = &*cx.declarations.functions[id];
    match (name.as_str(), owner.as_ref().and_then(range)) {
        ("MIN", Some((least, _))) => Some(least),
        // That of a `u128` is past an `i128`.
        ("MAX", Some((least, greatest))) => Some(greatest).filter(|_| (least, greatest) != (0, i128::MAX)),
        _ => cx.constants.get(&id).copied(),
    }
}

/// Gives the result of an operation its value, which must fit its type.
pub fn with_value(cx: &mut Context, result: Expr, value: Option<i128>) -> Expr {
    cx.later.extend(value.map(|value| (Later::InRange(result.ty.clone(), value), result.span)));
    Expr { value, ..result }
}

pub fn worked_out(cx: &Context, sign: &str, left: &Expr, right: &Expr) -> Option<i128> {
    let (left, right) = (left.value?, right.value?);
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

/// Only if the cast keeps the number.
pub fn cast(value: &Expr, target: &Ty) -> Option<i128> {
    let (least, greatest) = range(target)?;
    value.value.filter(|value| (least..=greatest).contains(value))
}
