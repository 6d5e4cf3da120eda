//! Converts generic parameters and bounds.

use super::ast::{BoundExpr, Bounds, Generics, Ident, Path, TypeExpr, TypeParameter};
use super::spans::{lifetime, name};
use super::types::{path, ty};
use crate::source::Span;
use faultline_base::Result;

pub fn generics(given: &syn::Generics, near: Span) -> Result<Generics> {
    let mut generics = Generics::default();
    for parameter in &given.params {
        match parameter {
            syn::GenericParam::Lifetime(_) if !generics.types.is_empty() => {
                return Err(near.mistake("lifetimes must be declared before types"));
            }
            syn::GenericParam::Lifetime(given) => {
                generics.lifetimes.push(lifetime(&given.lifetime));
                generics.outlives.extend(given.bounds.iter().map(|bound| (lifetime(&given.lifetime), lifetime(bound))));
            }
            syn::GenericParam::Type(given) => {
                let name = name(&given.ident);
                generics
                    .bounds
                    .push((TypeExpr::Path(Path::of(&name.text, name.span)), bounds(&given.bounds, name.span)?));
                let default = given.default.as_ref().map(|(_, default)| ty(default, near)).transpose()?;
                generics.types.push(TypeParameter { name, default, is_constant: false });
            }
            syn::GenericParam::Const(given) => {
                let is_usize = matches!(&given.ty, syn::Type::Path(ty) if ty.path.is_ident("usize"));
                if !is_usize || given.default.is_some() {
                    return Err(near.unsupported("a const generic that is not a plain usize"));
                }
                generics.types.push(TypeParameter { name: name(&given.ident), default: None, is_constant: true });
            }
        }
    }
    for predicate in given.where_clause.iter().flat_map(|clause| &clause.predicates) {
        match predicate {
            syn::WherePredicate::Lifetime(given) => {
                generics.outlives.extend(given.bounds.iter().map(|bound| (lifetime(&given.lifetime), lifetime(bound))));
            }
            syn::WherePredicate::Type(given) => {
                let mut listed = bounds(&given.bounds, near)?;
                // In `for<'a> &'a T: A + B`, the binder belongs to each of the traits.
                for bound in &mut listed.traits {
                    bound.binder.extend(binder(&given.lifetimes, near)?);
                }
                generics.bounds.push((ty(&given.bounded_ty, near)?, listed));
            }
            _ => return Err(near.unsupported("this kind of bound")),
        }
    }
    Ok(generics)
}

/// Returns the lifetimes of a `for<…>`.
pub fn binder(given: &Option<syn::BoundLifetimes>, near: Span) -> Result<Vec<Ident>> {
    let declared = |parameter: &syn::GenericParam| match parameter {
        syn::GenericParam::Lifetime(given) if given.bounds.is_empty() => Ok(lifetime(&given.lifetime)),
        _ => Err(near.mistake("for<…> can declare only lifetimes, without bounds")),
    };
    given.iter().flat_map(|binder| &binder.lifetimes).map(declared).collect()
}

pub fn bounds<'a>(given: impl IntoIterator<Item = &'a syn::TypeParamBound>, near: Span) -> Result<Bounds> {
    let mut bounds = Bounds::default();
    for bound in given {
        match bound {
            syn::TypeParamBound::Lifetime(given) => bounds.lifetimes.push(lifetime(given)),
            syn::TypeParamBound::Trait(given) if given.maybe.is_none() => {
                bounds
                    .traits
                    .push(BoundExpr { binder: binder(&given.lifetimes, near)?, path: path(&given.path, near)? });
            }
            syn::TypeParamBound::Trait(given) if given.path.is_ident("Sized") => bounds.may_be_unsized = true,
            syn::TypeParamBound::PreciseCapture(given) => {
                let captured = given.params.iter().filter_map(|parameter| match parameter {
                    syn::CapturedParam::Lifetime(given) => Some(lifetime(given)),
                    syn::CapturedParam::Ident(given) => Some(name(given)),
                    _ => None,
                });
                bounds.captured = Some(captured.collect());
            }
            _ => return Err(near.unsupported("this kind of bound")),
        }
    }
    Ok(bounds)
}
