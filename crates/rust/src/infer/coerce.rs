//! What Rust does silently to make a value fit: it follows references, reborrows, and turns arrays into slices.

use super::context::Context;
use super::tree::{BorrowKind, Expr, ExprKind};
use crate::parse::ast;
use crate::types::solver::Sort;
use crate::types::ty::{Head, Ty};
use faultline_base::Result;

/// The type, and then what `*` gives, for as long as it gives anything.
pub fn deref_steps(cx: &mut Context, ty: &Ty) -> Result<Vec<Ty>> {
    let (mut steps, mut next) = (Vec::new(), Some(cx.known_so_far(ty)?));
    while let Some(ty) = next.filter(|_| !cx.solver.table.has_overflowed.get()) {
        next = match ty.head {
            _ if is_pointer(cx, &ty) => Some(ty.args[0].clone()),
            Head::Adt(_) | Head::Parameter(_) => {
                cx.solver.associated("Deref", &ty).filter(|target| !steps.contains(target))
            }
            _ => None,
        };
        steps.push(ty);
    }
    Ok(steps)
}

fn is_pointer(cx: &Context, ty: &Ty) -> bool {
    matches!(ty.head, Head::Reference(_)) || cx.declarations.is_box(ty)
}

/// Dereferences a value of the first type until it has the last.
pub fn dereferenced(cx: &Context, value: Expr, steps: &[Ty]) -> Expr {
    steps.windows(2).fold(value, |value, pair| {
        let make = if is_pointer(cx, &pair[0]) { ExprKind::Deref } else { |base| ExprKind::Overloaded(base, None) };
        value.adjusted(pair[1].clone(), make)
    })
}

pub fn as_slice(reference: Expr, array: &Ty, is_mutable: bool) -> Expr {
    reference.adjusted(Ty::of(Head::Slice, vec![array.args[0].clone()]).borrowed(is_mutable), ExprKind::Unsize)
}

/// Gives the value back as it was if it cannot be made to fit. `mutable` is the kind of a mutable reborrow.
fn attempt(cx: &mut Context, value: Expr, target: &Ty, mutable: BorrowKind) -> Result<std::result::Result<Expr, Expr>> {
    let (source, target) = (cx.known_so_far(&value.ty)?, cx.solver.table.resolve(target));
    let is_mutable = match (source.head, target.head) {
        (Head::Never, _) => {
            cx.defaulted.extend((cx.solver.table.open_sort(&target) == Some(Sort::Any)).then(|| target.clone()));
            return Ok(Ok(value.adjusted(target, ExprKind::Never)));
        }
        (Head::Reference(may_write), Head::Reference(is_mutable)) if may_write || !is_mutable => is_mutable,
        _ => return Ok(if cx.solver.try_unify(&source, &target) { Ok(value) } else { Err(value) }),
    };
    let (steps, wanted) = (deref_steps(cx, &source)?, &target.args[0]);
    if let (Some(array), Head::Slice) = (steps.get(1).filter(|ty| ty.head == Head::Array), wanted.head)
        && cx.solver.try_unify(&array.args[0], &wanted.args[0])
    {
        return Ok(Ok(as_slice(
            dereferenced(cx, value, &steps[..2]).borrowed(BorrowKind::of(is_mutable)),
            array,
            is_mutable,
        )));
    }
    // rustc reborrows a shared reference unless it has the very lifetime that is wanted. That decides which line it blames.
    let keeps_its_lifetime = match value.kind {
        ExprKind::Variable(variable) => variable < cx.parameters,
        _ => matches!(value.kind, ExprKind::Block(..) | ExprKind::If(..) | ExprKind::Match(..) | ExprKind::Loop(..)),
    };
    let fits_as_it_is = keeps_its_lifetime && source.head == Head::Reference(false) && source.regions == target.regions;
    Ok(match (1..steps.len()).find(|&step| cx.solver.try_unify(&steps[step], wanted)) {
        Some(1) if fits_as_it_is => Ok(value),
        Some(last) => {
            Ok(dereferenced(cx, value, &steps[..=last]).borrowed(if is_mutable { mutable } else { BorrowKind::Shared }))
        }
        None => Err(value),
    })
}

fn demand(cx: &mut Context, value: Expr, target: &Ty, mutable: BorrowKind) -> Result<Expr> {
    attempt(cx, value, target, mutable)?.map_err(|value| cx.mismatch(target, &value.ty, value.span))
}

pub fn coerce(cx: &mut Context, value: Expr, target: &Ty) -> Result<Expr> {
    demand(cx, value, target, BorrowKind::Mutable)
}

pub fn coerce_argument(cx: &mut Context, value: Expr, target: &Ty) -> Result<Expr> {
    demand(cx, value, target, BorrowKind::TwoPhase)
}

pub fn infer_as(cx: &mut Context, given: &ast::Expr, target: &Ty) -> Result<Expr> {
    let value = cx.infer(given, Some(target))?;
    coerce(cx, value, target)
}

/// The values of several branches, or an array's elements, which must come to one type.
pub struct Merge {
    pub ty: Ty,
    pub values: Vec<Expr>,
    /// None of the values so far can be reached.
    pub is_never: bool,
    is_expected: bool,
}

impl Merge {
    pub fn new(cx: &mut Context, expected: Option<&Ty>) -> Self {
        let ty = expected.cloned().unwrap_or_else(|| cx.solver.table.fresh(Sort::Any));
        Self { ty, values: Vec::new(), is_never: true, is_expected: expected.is_some() }
    }

    pub fn add(&mut self, cx: &mut Context, value: Expr) -> Result<()> {
        let is_first = self.is_never;
        self.is_never &= cx.solver.table.shallow(&value.ty).head == Head::Never;
        let value = match attempt(cx, value, &self.ty, BorrowKind::Mutable)? {
            Ok(value) => value,
            Err(value) if self.is_expected => return Err(cx.mismatch(&self.ty, &value.ty, value.span)),
            // The earlier ones may give way instead: `if c { &string } else { "text" }`.
            Err(value) => {
                for earlier in std::mem::take(&mut self.values) {
                    let earlier = match earlier.kind {
                        ExprKind::Never(inner) => *inner,
                        _ => earlier,
                    };
                    let fitted = attempt(cx, earlier, &value.ty, BorrowKind::Mutable)?;
                    self.values.push(fitted.map_err(|_| cx.mismatch(&self.ty, &value.ty, value.span))?);
                }
                self.ty = value.ty.clone();
                value
            }
        };
        // Where a later value has to be reborrowed, the whole gets a lifetime of its own.
        if let (false, true, ExprKind::Borrow(BorrowKind::Shared, _)) = (is_first, value.is_implicit, &value.kind) {
            self.ty = value.ty.args[0].reference(false, cx.solver.table.fresh_region());
        }
        self.values.push(value);
        Ok(())
    }

    pub fn merged(&self) -> Ty {
        if self.is_never { Head::Never.into() } else { self.ty.clone() }
    }
}
