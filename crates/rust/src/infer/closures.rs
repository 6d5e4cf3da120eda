//! Infers a closure's signature and body. The next stage finds out what it captures, and so how it may be called.

use super::coerce::infer_as;
use super::context::InferenceContext;
use super::patterns::parameters;
use super::tree::{TypedClosure, TypedExpr, TypedExprKind};
use crate::parse::ast;
use crate::source::Span;
use crate::types::declarations::{BuiltInTrait, CallKind, TraitBound};
use crate::types::ty::{LifetimeRef, Ty, TyHead};
use faultline_base::Result;
use faultline_base::words::count;
use std::cell::OnceCell;

/// What the place in which a closure is written demands of it.
#[derive(Default)]
struct Expectation {
    /// The inputs and the output, as a function pointer.
    signature: Option<Ty>,
    kind: Option<CallKind>,
}

fn expectation(cx: &InferenceContext, expected: &Ty) -> Expectation {
    let bounds: Vec<TraitBound> = match expected.head {
        TyHead::FnPointer => return Expectation { signature: Some(expected.clone()), kind: Some(CallKind::Fn) },
        TyHead::Dyn(_) => cx.solver.promised_bounds(expected),
        _ => cx.declarations.with_supertraits(cx.solver.pending_bounds(expected)),
    };
    let mut found = Expectation::default();
    for bound in bounds {
        let Some(BuiltInTrait::Callable(kind)) = cx.declarations.traits[bound.of_trait].built_in else { continue };
        if found.kind.is_none_or(|known| kind < known) {
            found.kind = Some(kind);
        }
        let inputs = cx.solver.table.shallow(&bound.args[1]);
        if let (TyHead::Tuple, Some((_, output)), None) = (inputs.head, bound.bindings.first(), &found.signature) {
            found.signature = Some(Ty::of(TyHead::FnPointer, inputs.args.iter().chain([output]).cloned().collect()));
        }
    }
    found
}

pub fn closure(
    cx: &mut InferenceContext,
    given: &ast::Closure,
    expected: Option<&Ty>,
    span: Span,
) -> Result<TypedExpr> {
    let head = given.head;
    let expected = expected.map(|ty| expectation(cx, ty)).unwrap_or_default();
    let written = cx.scope.closure_signature(given)?;
    let own = cx.instantiate_written(&written, head)?;
    let signature = expected.signature.unwrap_or_else(|| own.clone());
    if signature.args.len() != own.args.len() {
        let needed = count(signature.args.len() - 1, "parameter");
        return Err(head.mistake(format!("this closure must have {needed}, not {}", given.parameters.len())));
    }
    let opened = signature.opened(|| LifetimeRef::Erased);
    for (needed, written) in opened.args.iter().zip(&own.opened(|| LifetimeRef::Erased).args) {
        cx.demand(needed, written, head)?;
    }
    let (inputs, output) = opened.inputs_and_output();

    // No `return` or `break` leads out of a closure.
    let outer_output = std::mem::replace(&mut cx.output, output.clone());
    let outer_targets = std::mem::take(&mut cx.targets);
    let outer_is_const = std::mem::take(&mut cx.is_const);
    let (parameters, body) = cx.scoped(|cx| -> Result<_> {
        let parameters = parameters(cx, &given.parameters, inputs)?;
        Ok((parameters, infer_as(cx, &given.body, output)?))
    })?;
    (cx.output, cx.targets, cx.is_const, cx.diverges) = (outer_output, outer_targets, outer_is_const, false);

    let kind = expected.kind.map_or_else(|| cx.solver.fresh(), |kind| cx.declarations.marker_of(kind));
    let ty = Ty::of(TyHead::Closure(head.start), vec![kind, signature, cx.solver.fresh()]);
    let typed = TypedClosure {
        only_named: OnceCell::new(),
        ty: ty.clone(),
        is_move: given.is_move,
        written,
        parameters,
        body,
        head,
        span,
    };
    Ok(TypedExprKind::Closure(cx.closures.push(typed)).typed(ty, span))
}
