//! The coercions that hide a value's exact type: to a slice, to a trait object, and to a function pointer.

use super::context::InferenceContext;
use crate::source::Span;
use crate::types::properties::unsized_parts;
use crate::types::ty::{LifetimeRef, Ty, TyHead};

/// Returns whether a pointer of the type `source` becomes one of the type `target` by hiding what it points at. If so,
/// this requires all that is needed for that.
pub fn unsizes(cx: &mut InferenceContext, source: &Ty, target: &Ty, span: Span) -> bool {
    let Some((from, to)) = unsized_parts(cx.declarations, source, target) else { return false };
    match (from.head, to.head) {
        (TyHead::Array, TyHead::Slice) => cx.solver.try_unify(&from.args[0], &to.args[0]),
        (TyHead::Dyn(_), TyHead::Dyn(_)) => {
            // The new object may have fewer traits, or a supertrait in place of the old one.
            let known = cx.solver.promised_bounds(from);
            let needed = cx.declarations.object_bounds(to, from);
            let fits = needed.iter().all(|bound| known.iter().any(|known| known.of_trait == bound.of_trait));
            for bound in needed.iter().filter(|_| fits) {
                cx.solver.require_as_written(bound, span);
            }
            fits
        }
        (_, TyHead::Dyn(_)) if !cx.solver.is_unknown(from) => {
            cx.require("Sized", from, span);
            for bound in cx.declarations.object_bounds(to, from) {
                cx.solver.require_as_written(&bound, span);
            }
            true
        }
        _ => false,
    }
}

/// Returns whether a function or a closure of this type can become the function pointer.
pub fn becomes_pointer(cx: &mut InferenceContext, source: &Ty, pointer: &Ty, span: Span) -> bool {
    let Some(signature) = cx.solver.signature_of(source) else { return false };
    let signature = cx.solver.normalise(&signature.opened(|| LifetimeRef::Erased), span);
    // Only a closure that captures nothing can do so. The next stage finds out whether this one does.
    cx.solver.try_unify(&signature, &pointer.opened(|| LifetimeRef::Erased))
        && source.closure_parts().is_none_or(|closure| cx.solver.try_unify(closure.captures, &Ty::unit()))
}
