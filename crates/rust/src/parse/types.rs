//! Converts types, paths and generics. An error about something without a span of its own points at `near`.

use super::ast::{Generics, Ident, Path, PathSegment, TypeExpr};
use super::spans::{lifetime, name, span_of};
use crate::source::Span;
use faultline_base::Result;

pub fn path(path: &syn::Path, near: Span) -> Result<Path> {
    let ends = [path.segments.first(), path.segments.last()];
    let [first, last] = ends.map(|segment| segment.map_or(near, |segment| span_of(segment.ident.span())));
    let segment = |syn::PathSegment { ident, arguments }: &_| match arguments {
        syn::PathArguments::None => segment(ident, None),
        syn::PathArguments::AngleBracketed(arguments) => segment(ident, Some(arguments)),
        syn::PathArguments::Parenthesized(_) => Err(first.unsupported(format!("the closure trait {ident}"))),
    };
    let segments = path.segments.iter().map(segment).collect::<Result<_>>()?;
    Ok(Path { segments, is_generated: false, span: first.to(last) })
}

pub fn unqualified_path(qualifier: &Option<syn::QSelf>, rest: &syn::Path, near: Span) -> Result<Path> {
    match qualifier {
        Some(qualifier) => Err(span_of(qualifier.lt_token.span).unsupported("a path that starts with <Type>")),
        None => path(rest, near),
    }
}

pub fn segment(word: &syn::Ident, arguments: Option<&syn::AngleBracketedGenericArguments>) -> Result<PathSegment> {
    let Ident { text, span } = name(word);
    let mut segment = PathSegment { name: text, lifetimes: Vec::new(), types: Vec::new(), bindings: Vec::new() };
    for argument in arguments.iter().flat_map(|arguments| &arguments.args) {
        match argument {
            syn::GenericArgument::Lifetime(_) if !segment.types.is_empty() => {
                return Err(span.mistake("lifetimes must come before types"));
            }
            syn::GenericArgument::Lifetime(given) => segment.lifetimes.push(lifetime(given)),
            syn::GenericArgument::Type(given) => segment.types.push(ty(given, span)?),
            syn::GenericArgument::AssocType(given) => {
                segment.bindings.push((name(&given.ident).text, ty(&given.ty, span)?));
            }
            _ => return Err(span.unsupported("this kind of generic argument")),
        }
    }
    Ok(segment)
}

pub fn ty(given: &syn::Type, near: Span) -> Result<TypeExpr> {
    let boxed = |inner| ty(inner, near).map(Box::new);
    Ok(match given {
        syn::Type::Path(given) => TypeExpr::Path(unqualified_path(&given.qself, &given.path, near)?),
        syn::Type::Reference(given) => TypeExpr::Reference {
            lifetime: given.lifetime.as_ref().map(lifetime),
            is_mutable: given.mutability.is_some(),
            target: boxed(&given.elem)?,
            span: span_of(given.and_token.span),
        },
        syn::Type::Tuple(given) => {
            TypeExpr::Tuple(given.elems.iter().map(|part| ty(part, near)).collect::<Result<_>>()?)
        }
        syn::Type::Array(given) => TypeExpr::Array(boxed(&given.elem)?, Box::new(length(&given.len, near)?)),
        syn::Type::Slice(given) => TypeExpr::Slice(boxed(&given.elem)?),
        syn::Type::Paren(given) => ty(&given.elem, near)?,
        syn::Type::Infer(given) => TypeExpr::Hole(span_of(given.underscore_token.span)),
        syn::Type::ImplTrait(given) => return Err(span_of(given.impl_token.span).unsupported("an impl Trait type")),
        syn::Type::TraitObject(given) => {
            return Err(given
                .dyn_token
                .as_ref()
                .map_or(near, |word| span_of(word.span))
                .unsupported("a trait object (dyn)"));
        }
        syn::Type::FnPtr(given) => return Err(span_of(given.fn_token.span).unsupported("a function pointer")),
        syn::Type::Ptr(given) => return Err(span_of(given.star_token.span).unsupported("a raw pointer (unsafe code)")),
        _ => return Err(near.unsupported("this kind of type")),
    })
}

pub fn length(given: &syn::Expr, near: Span) -> Result<TypeExpr> {
    let length = match given {
        syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Int(digits), .. }) if ["", "usize"].contains(&digits.suffix()) => {
            digits.base10_parse().ok().map(TypeExpr::Length)
        }
        syn::Expr::Path(given) => Some(TypeExpr::Path(unqualified_path(&given.qself, &given.path, near)?)),
        _ => None,
    };
    length.ok_or_else(|| near.unsupported("an array length that is neither a number nor a constant"))
}

pub fn generics(given: &syn::Generics, near: Span, is_library: bool) -> Result<Generics> {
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
            syn::GenericParam::Type(given) if is_library || given.default.is_none() => {
                let name = name(&given.ident);
                add_bounds(&mut generics, &TypeExpr::Path(Path::of(&name.text, name.span)), &given.bounds, name.span)?;
                generics.types.push((name, given.default.as_ref().map(|(_, default)| ty(default, near)).transpose()?));
            }
            syn::GenericParam::Const(given) if is_library => generics.types.push((name(&given.ident), None)),
            syn::GenericParam::Type(_) => return Err(near.unsupported("a default for a type parameter")),
            syn::GenericParam::Const(_) => return Err(near.unsupported("a const generic")),
        }
    }
    for predicate in given.where_clause.iter().flat_map(|clause| &clause.predicates) {
        match predicate {
            syn::WherePredicate::Lifetime(given) => {
                generics.outlives.extend(given.bounds.iter().map(|bound| (lifetime(&given.lifetime), lifetime(bound))));
            }
            syn::WherePredicate::Type(given) if given.lifetimes.is_none() => {
                add_bounds(&mut generics, &ty(&given.bounded_ty, near)?, &given.bounds, near)?;
            }
            _ => return Err(near.unsupported("a for<'a> bound")),
        }
    }
    if !is_library && !generics.may_be_unsized.is_empty() {
        return Err(near.unsupported("a ?Sized bound"));
    }
    Ok(generics)
}

pub fn add_bounds<'a>(
    generics: &mut Generics,
    bounded: &TypeExpr,
    bounds: impl IntoIterator<Item = &'a syn::TypeParamBound>,
    near: Span,
) -> Result<()> {
    for bound in bounds {
        match (bound, bounded) {
            (syn::TypeParamBound::Lifetime(bound), _) => {
                generics.type_outlives.push((bounded.clone(), lifetime(bound)));
            }
            (syn::TypeParamBound::Trait(bound), TypeExpr::Path(parameter)) if bound.maybe.is_some() => {
                generics.may_be_unsized.push(parameter.text());
            }
            (syn::TypeParamBound::Trait(bound), _) if bound.lifetimes.is_none() && bound.maybe.is_none() => {
                generics.bounds.push((bounded.clone(), path(&bound.path, near)?));
            }
            _ => return Err(near.unsupported("this kind of bound")),
        }
    }
    Ok(())
}
