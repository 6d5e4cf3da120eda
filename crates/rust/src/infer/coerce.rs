//! Coercions, with which Rust makes a value fit a type: it follows references, reborrows, and hides its exact type.

use super::context::InferenceContext;
use super::tree::{BorrowKind, TypedExpr, TypedExprKind};
use super::unsize::{becomes_pointer, unsizes};
use crate::limits::MOST_NESTING;
use crate::parse::ast;
use crate::types::solver::TypeVariableKind;
use crate::types::ty::{Ty, TyHead};
use faultline_base::Result;

/// Returns the type, followed by each type that repeated dereferencing gives.
pub fn deref_steps(cx: &mut InferenceContext, ty: &Ty) -> Result<Vec<Ty>> {
    let mut steps = Vec::new();
    let mut next = Some(cx.known_so_far(ty)?);
    while let Some(ty) = next.filter(|_| !cx.solver.table.has_overflowed.get() && steps.len() <= 2 * MOST_NESTING) {
        next = match ty.head {
            _ if is_pointer(cx, &ty) => Some(ty.args[0].clone()),
            TyHead::Adt(_) | TyHead::Parameter(_) | TyHead::Associated(..) | TyHead::Opaque(_) | TyHead::Dyn(_) => {
                cx.solver.deref_target(&ty)
            }
            _ => None,
        };
        steps.push(ty);
    }
    Ok(steps)
}

fn is_pointer(cx: &InferenceContext, ty: &Ty) -> bool {
    matches!(ty.head, TyHead::Reference(_)) || cx.declarations.is_box(ty)
}

/// Dereferences a value, whose type is the first of `steps`, until its type is the last of them.
pub fn dereferenced(cx: &InferenceContext, mut value: TypedExpr, steps: &[Ty]) -> TypedExpr {
    for pair in steps.windows(2) {
        let make =
            if is_pointer(cx, &pair[0]) { TypedExprKind::Deref } else { |base| TypedExprKind::Overloaded(base, None) };
        value = value.adjusted(pair[1].clone(), make);
    }
    value
}

/// Tries to coerce the value. The inner `Err` holds the unchanged value if it does not fit. `mutable` is the kind of
/// borrow to use for a mutable reborrow.
fn attempt(
    cx: &mut InferenceContext,
    value: TypedExpr,
    target: &Ty,
    mutable: BorrowKind,
) -> Result<std::result::Result<TypedExpr, TypedExpr>> {
    let source = cx.known_so_far(&value.ty)?;
    let target = cx.solver.table.resolve(target);
    let is_mutable = match (source.head, target.head) {
        (TyHead::Never, _) => {
            if cx.solver.table.unbound_kind(&target) == Some(TypeVariableKind::Any) {
                cx.defaulted.push(target.clone());
            }
            return Ok(Ok(value.adjusted(target, TypedExprKind::Never)));
        }
        (TyHead::Reference(may_write), TyHead::Reference(is_mutable)) if may_write || !is_mutable => is_mutable,
        (TyHead::Adt(_), _) if unsizes(cx, &source, &target, value.span) => {
            return Ok(Ok(value.adjusted(target, TypedExprKind::Unsize)));
        }
        (_, TyHead::FnPointer) if becomes_pointer(cx, &source, &target, value.span) => {
            return Ok(Ok(value.adjusted(target, TypedExprKind::ToPointer)));
        }
        _ => return Ok(if cx.solver.try_unify(&source, &target) { Ok(value) } else { Err(value) }),
    };
    let wanted = &target.args[0];
    let direct = [source.clone(), source.args[0].clone()];
    if unsizes(cx, &source, &target, value.span) {
        let reborrowed = dereferenced(cx, value, &direct).borrowed(BorrowKind::of(is_mutable));
        return Ok(Ok(reborrowed.adjusted(wanted.borrowed(is_mutable), TypedExprKind::Unsize)));
    }
    // Most references fit as they are, which saves looking for impls of `Deref`.
    let steps = if cx.solver.try_unify(&direct[1], wanted) { direct.into() } else { deref_steps(cx, &source)? };
    // rustc reborrows a shared reference unless it has the very lifetime that is wanted. That decides which line it
    // blames.
    let keeps_its_lifetime = match value.kind {
        TypedExprKind::Variable(variable) => variable.index() < cx.parameters,
        _ => matches!(
            value.kind,
            TypedExprKind::Block(..) | TypedExprKind::If(..) | TypedExprKind::Match(..) | TypedExprKind::Loop(..)
        ),
    };
    let fits_as_it_is =
        keeps_its_lifetime && source.head == TyHead::Reference(false) && source.lifetimes == target.lifetimes;
    Ok(match (1..steps.len()).find(|&step| cx.solver.try_unify(&steps[step], wanted)) {
        Some(1) if fits_as_it_is => Ok(value),
        Some(last) => {
            Ok(dereferenced(cx, value, &steps[..=last]).borrowed(if is_mutable { mutable } else { BorrowKind::Shared }))
        }
        None => Err(value),
    })
}

fn demand(cx: &mut InferenceContext, value: TypedExpr, target: &Ty, mutable: BorrowKind) -> Result<TypedExpr> {
    attempt(cx, value, target, mutable)?.map_err(|value| cx.mismatch(target, &value.ty, value.span))
}

pub fn coerce(cx: &mut InferenceContext, value: TypedExpr, target: &Ty) -> Result<TypedExpr> {
    demand(cx, value, target, BorrowKind::Mutable)
}

pub fn coerce_argument(cx: &mut InferenceContext, value: TypedExpr, target: &Ty) -> Result<TypedExpr> {
    demand(cx, value, target, BorrowKind::TwoPhase)
}

pub fn infer_as(cx: &mut InferenceContext, given: &ast::Expr, target: &Ty) -> Result<TypedExpr> {
    let value = cx.infer(given, Some(target))?;
    coerce(cx, value, target)
}

/// Coerces the values of several branches, or the elements of an array, to one type.
pub struct CoerceMany {
    pub ty: Ty,
    pub values: Vec<TypedExpr>,
    /// Whether every value so far has the type `!`.
    pub is_never: bool,
    is_expected: bool,
}

impl CoerceMany {
    pub fn new(cx: &mut InferenceContext, expected: Option<&Ty>) -> Self {
        let ty = expected.cloned().unwrap_or_else(|| cx.solver.table.fresh(TypeVariableKind::Any));
        Self { ty, values: Vec::new(), is_never: true, is_expected: expected.is_some() }
    }

    pub fn add(&mut self, cx: &mut InferenceContext, value: TypedExpr) -> Result<()> {
        let is_first = self.is_never;
        self.is_never &= cx.solver.table.shallow(&value.ty).head == TyHead::Never;
        let value = match attempt(cx, value, &self.ty, BorrowKind::Mutable)? {
            Ok(value) => value,
            Err(value) if self.is_expected => return Err(cx.mismatch(&self.ty, &value.ty, value.span)),
            // The earlier values may be coerced to this one's type instead: `if c { &string } else { "text" }`.
            Err(value) => {
                // Different functions and closures have a function pointer as their common type.
                let pointer = cx.solver.signature_of(&self.ty).and_then(|_| cx.solver.signature_of(&value.ty));
                let common = pointer
                    .as_ref()
                    .map_or_else(|| value.ty.clone(), |pointer| cx.solver.normalise(pointer, value.span));
                for earlier in std::mem::take(&mut self.values) {
                    let earlier = match earlier.kind {
                        TypedExprKind::Never(inner) => *inner,
                        _ => earlier,
                    };
                    let fitted = attempt(cx, earlier, &common, BorrowKind::Mutable)?;
                    self.values.push(fitted.map_err(|_| cx.mismatch(&self.ty, &value.ty, value.span))?);
                }
                self.ty = common;
                if pointer.is_some() { coerce(cx, value, &self.ty)? } else { value }
            }
        };
        // If a later value has to be reborrowed, the common type gets a lifetime of its own.
        if !is_first && value.is_implicit && matches!(value.kind, TypedExprKind::Borrow(BorrowKind::Shared, _)) {
            self.ty = value.ty.args[0].reference(false, cx.solver.table.fresh_lifetime());
        }
        self.values.push(value);
        Ok(())
    }

    pub fn merged(&self) -> Ty {
        if self.is_never { TyHead::Never.into() } else { self.ty.clone() }
    }
}
