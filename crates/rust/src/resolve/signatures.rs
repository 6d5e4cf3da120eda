//! A function's signature, with the rules for the lifetimes that it leaves out.

use super::resolved::LifetimeSite;
use super::scope::{Elision, Scope};
use crate::parse::ast::{self, FunctionKind};
use crate::source::Span;
use crate::types::declarations::Function;
use crate::types::ty::{Head, Region};
use faultline_base::Result;

/// `scope` is that of its impl or trait. Also gives the place of a lifetime that is missing.
pub fn signature(mut scope: Scope, given: &ast::Function) -> Result<(Function, Option<(Span, LifetimeSite)>)> {
    let inherited = (scope.generics.regions.len(), scope.generics.types.len());
    scope.add_parameters(&given.generics)?;
    scope.add_bounds(&given.generics)?;
    let sized = given
        .generics
        .types
        .iter()
        .enumerate()
        .filter(|(_, (name, _))| !given.generics.may_be_unsized.contains(&name.text));
    for (index, _) in sized {
        let parameter = Head::Parameter((inherited.1 + index) as u32).into();
        scope.generics.bounds.push(scope.declarations.bound("Sized", vec![parameter]));
    }

    scope.elision = Elision::Fresh;
    let (mut inputs, mut lenders) = (Vec::new(), Vec::new());
    for (_, ty) in &given.parameters {
        scope.seen.clear();
        inputs.push(scope.ty(ty)?);
        scope.seen.dedup();
        lenders.extend(&scope.seen);
    }
    let borrowed_self = inputs.first().filter(|first| given.has_self && matches!(first.head, Head::Reference(_)));
    scope.elision = match (borrowed_self, &lenders[..]) {
        _ if given.kind != FunctionKind::Function => Elision::Fixed(Region::Static),
        (Some(receiver), _) => Elision::Fixed(receiver.regions[0]),
        (None, &[only]) => Elision::Fixed(only),
        _ => Elision::Missing,
    };
    let output = scope.ty(&given.output)?;
    if given.kind != FunctionKind::Function && inherited.0 > 0 && output.has_regions() {
        return Err(given.span.unsupported("a constant that holds a reference, in an impl with a lifetime,"));
    }

    let Scope { generics, owner, own_trait, missing, .. } = scope;
    let function = Function {
        name: given.name.text.clone(),
        kind: given.kind,
        generics,
        owner,
        of_trait: own_trait.map(|bound| bound.of_trait),
        inherited,
        has_self: given.has_self,
        inputs,
        output,
        is_flawed: !missing.is_empty(),
    };
    let site = if lenders.is_empty() { LifetimeSite::ResultOfNone } else { LifetimeSite::ResultOfSeveral };
    Ok((function, missing.first().map(|&span| (span, site))))
}
