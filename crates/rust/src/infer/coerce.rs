//! Coercions, with which Rust makes a value fit a type: it follows references, reborrows, and turns arrays into slices.

use super::context::InferenceContext;
use super::tree::{BorrowKind, TypedExpr, TypedExprKind};
use crate::parse::ast;
use crate::types::solver::TypeVariableKind;
use crate::types::ty::{Ty, TyHead};
use faultline_base::Result;

/// Returns the type, followed by each type that repeated dereferencing gives.
pub fn deref_steps(cx: &mut InferenceContext, ty: &Ty) -> Result<Vec<Ty>> {
    let mut steps = Vec::new();
    let mut next = Some(cx.known_so_far(ty)?);
    while let Some(ty) = next.filter(|_| !cx.solver.table.has_overflowed.get()) {
        next = match ty.head {
            _ if is_pointer(cx, &ty) => Some(ty.args[0].clone()),
            TyHead::Adt(_) | TyHead::Parameter(_) => {
                cx.solver.associated("Deref", &ty).filter(|target| !steps.contains(target))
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

pub fn as_slice(reference: TypedExpr, array: &Ty, is_mutable: bool) -> TypedExpr {
    reference.adjusted(Ty::of(TyHead::Slice, vec![array.args[0].clone()]).borrowed(is_mutable), TypedExprKind::Unsize)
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
        _ => return Ok(if cx.solver.try_unify(&source, &target) { Ok(value) } else { Err(value) }),
    };
    let steps = deref_steps(cx, &source)?;
    let wanted = &target.args[0];
    if let (Some(array), TyHead::Slice) = (steps.get(1).filter(|ty| ty.head == TyHead::Array), wanted.head)
        && cx.solver.try_unify(&array.args[0], &wanted.args[0])
    {
        return Ok(Ok(as_slice(
            dereferenced(cx, value, &steps[..2]).borrowed(BorrowKind::of(is_mutable)),
            array,
            is_mutable,
        )));
    }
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
                for earlier in std::mem::take(&mut self.values) {
                    let earlier = match earlier.kind {
                        TypedExprKind::Never(inner) => *inner,
                        _ => earlier,
                    };
                    let fitted = attempt(cx, earlier, &value.ty, BorrowKind::Mutable)?;
                    self.values.push(fitted.map_err(|_| cx.mismatch(&self.ty, &value.ty, value.span))?);
                }
                self.ty = value.ty.clone();
                value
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
