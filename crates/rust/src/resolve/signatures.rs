//! Resolves a function's signature, by the rules of lifetime elision.

use super::resolved::LifetimeSite;
use super::scope::{Elision, ImplTrait, TypeScope};
use crate::ids::ids_in;
use crate::parse::ast::{self, FunctionKind, VisibilityExpr};
use crate::source::Span;
use crate::types::declarations::{Container, FunctionDef, Inherited, OpaqueDef};
use crate::types::scopes::Visibility;
use crate::types::ty::{LifetimeRef, Ty, TyHead};
use faultline_base::Result;

pub struct Signature {
    pub function: FunctionDef,
    /// Each `impl Trait` in the output, in the order of their ids.
    pub opaques: Vec<OpaqueDef>,
    /// The first lifetime that is missing, if there is one.
    pub missing: Option<(Span, LifetimeSite)>,
}

/// Resolves a signature in the scope of its impl or trait.
pub fn signature(mut scope: TypeScope, given: &ast::Function, container: Container) -> Result<Signature> {
    let inherited = Inherited::all_of(&scope.generics);
    if given.generics.types.iter().any(|parameter| parameter.default.is_some()) {
        return Err(given.span.mistake("a function's type parameter cannot have a default"));
    }
    scope.add_parameters(&given.generics)?;
    scope.add_bounds(&given.generics)?;
    scope.add_sized(&given.generics);
    let named_types = scope.generics.types.len();

    scope.elision = Elision::Fresh;
    scope.impl_trait = ImplTrait::Parameter;
    let (inputs, input_lifetimes) = scope.inputs(given.parameters.iter().map(|(_, ty)| ty))?;
    let borrowed_self = inputs.first().filter(|_| given.has_self).and_then(lifetime_of_self);
    scope.elision = match (borrowed_self, &input_lifetimes[..]) {
        _ if given.kind != FunctionKind::Function => Elision::Fixed(LifetimeRef::Static),
        (Some(lifetime), _) | (None, &[lifetime]) => Elision::Fixed(lifetime),
        _ => Elision::Missing,
    };
    scope.impl_trait = match (given.kind, &container) {
        (FunctionKind::Function, Container::Plain) => ImplTrait::Opaque,
        (FunctionKind::Function, _) => ImplTrait::InTrait,
        _ => ImplTrait::Forbidden,
    };
    let output = scope.ty(&given.output)?;
    if given.kind != FunctionKind::Function && inherited.lifetimes > 0 && output.has_lifetimes() {
        return Err(given.span.unsupported("a constant that holds a reference, in an impl with a lifetime,"));
    }

    let visibility = match (&container, &given.visibility) {
        (Container::Plain, _) | (_, VisibilityExpr::Library) => scope.names.visibility(&given.visibility)?,
        _ => Visibility::Everywhere,
    };
    let first_opaque = scope.names.declarations.opaques.len();
    let TypeScope { generics, owner, missing, opaques, .. } = scope;
    let function = FunctionDef {
        name: given.name.text.clone(),
        kind: given.kind,
        visibility,
        anonymous_types: generics.types.len() - named_types,
        generics,
        owner,
        container,
        inherited,
        has_self: given.has_self,
        has_body: given.body.is_some(),
        is_const: given.is_const,
        inputs,
        output,
        opaques: ids_in(first_opaque..first_opaque + opaques.len()).collect(),
        lacks_lifetime: !missing.is_empty(),
    };
    let site = if input_lifetimes.is_empty() { LifetimeSite::ResultOfNone } else { LifetimeSite::ResultOfSeveral };
    Ok(Signature { function, opaques, missing: missing.first().map(|&span| (span, site)) })
}

fn lifetime_of_self(receiver: &Ty) -> Option<LifetimeRef> {
    matches!(receiver.head, TyHead::Reference(_)).then(|| receiver.lifetimes[0])
}
