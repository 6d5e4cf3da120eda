//! Resolves a function's signature, by the rules of lifetime elision.

use super::resolved::LifetimeSite;
use super::scope::{Elision, TypeScope};
use crate::ids::TypeParameterId;
use crate::parse::ast::{self, FunctionKind};
use crate::source::Span;
use crate::types::declarations::FunctionDef;
use crate::types::ty::{LifetimeRef, TyHead};
use faultline_base::Result;

/// Resolves a signature in the scope of its impl or trait. Also returns the first missing lifetime, if there is one.
pub fn signature(mut scope: TypeScope, given: &ast::Function) -> Result<(FunctionDef, Option<(Span, LifetimeSite)>)> {
    let inherited_lifetimes = scope.generics.lifetimes.len();
    let inherited_types = scope.generics.types.len();
    scope.add_parameters(&given.generics)?;
    scope.add_bounds(&given.generics)?;
    for (index, (name, _)) in given.generics.types.iter().enumerate() {
        if !given.generics.may_be_unsized.contains(&name.text) {
            let parameter = TyHead::Parameter(TypeParameterId::new(inherited_types + index)).into();
            scope.generics.bounds.push(scope.declarations.bound("Sized", vec![parameter]));
        }
    }

    scope.elision = Elision::Fresh;
    let mut inputs = Vec::new();
    let mut input_lifetimes = Vec::new();
    for (_, ty) in &given.parameters {
        scope.seen.clear();
        inputs.push(scope.ty(ty)?);
        scope.seen.dedup();
        input_lifetimes.extend(&scope.seen);
    }
    let borrowed_self = inputs.first().filter(|first| given.has_self && matches!(first.head, TyHead::Reference(_)));
    scope.elision = match (borrowed_self, &input_lifetimes[..]) {
        _ if given.kind != FunctionKind::Function => Elision::Fixed(LifetimeRef::Static),
        (Some(receiver), _) => Elision::Fixed(receiver.lifetimes[0]),
        (None, &[only]) => Elision::Fixed(only),
        _ => Elision::Missing,
    };
    let output = scope.ty(&given.output)?;
    if given.kind != FunctionKind::Function && inherited_lifetimes > 0 && output.has_lifetimes() {
        return Err(given.span.unsupported("a constant that holds a reference, in an impl with a lifetime,"));
    }

    let TypeScope { generics, owner, own_trait, missing, .. } = scope;
    let function = FunctionDef {
        name: given.name.text.clone(),
        kind: given.kind,
        generics,
        owner,
        of_trait: own_trait.map(|bound| bound.of_trait),
        inherited_lifetimes,
        inherited_types,
        has_self: given.has_self,
        inputs,
        output,
        lacks_lifetime: !missing.is_empty(),
    };
    let site = if input_lifetimes.is_empty() { LifetimeSite::ResultOfNone } else { LifetimeSite::ResultOfSeveral };
    Ok((function, missing.first().map(|&span| (span, site))))
}
