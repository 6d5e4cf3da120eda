//! Converts types and paths. An error about something without a span of its own points at `near`.

use super::ast::{Ident, Path, PathSegment, Qualifier, TypeExpr, VisibilityExpr};
use super::generics::{binder, bounds};
use super::spans::{lifetime, name, span_of};
use crate::source::Span;
use faultline_base::Result;

pub fn path(path: &syn::Path, near: Span) -> Result<Path> {
    let ends = [path.segments.first(), path.segments.last()];
    let [first, last] = ends.map(|segment| segment.map_or(near, |segment| span_of(segment.ident.span())));
    let segment = |syn::PathSegment { ident, arguments }: &_| match arguments {
        syn::PathArguments::None => segment(ident, None),
        syn::PathArguments::AngleBracketed(arguments) => segment(ident, Some(arguments)),
        syn::PathArguments::Parenthesized(arguments) => Ok(PathSegment {
            types: vec![TypeExpr::Tuple(inputs(&arguments.inputs, first)?)],
            bindings: vec![("Output".into(), output(&arguments.output, first)?)],
            is_like_a_call: true,
            ..PathSegment::named(name(ident).text)
        }),
    };
    Ok(Path::new(path.segments.iter().map(segment).collect::<Result<_>>()?, first.to(last)))
}

/// Converts a path that may start with `<Type>` or `<Type as Trait>`.
pub fn qualified_path(qualifier: &Option<syn::QSelf>, rest: &syn::Path, near: Span) -> Result<Path> {
    if let (None, Some(_), Some(root)) = (qualifier, &rest.leading_colon, rest.segments.first()) {
        check_crate(&root.ident)?;
    }
    let mut whole = path(rest, near)?;
    let Some(given) = qualifier else { return Ok(whole) };
    let span = span_of(given.lt_token.span).to(whole.span);
    let members = whole.segments.split_off(given.position.min(whole.segments.len()));
    let of_trait = Some(whole).filter(|of_trait| !of_trait.segments.is_empty());
    Ok(Path { qualifier: Some(Box::new(Qualifier { ty: ty(&given.ty, span)?, of_trait })), ..Path::new(members, span) })
}

pub fn visibility(given: &syn::Visibility, near: Span) -> Result<VisibilityExpr> {
    Ok(match given {
        syn::Visibility::Inherited => VisibilityExpr::Private,
        syn::Visibility::Public(_) => VisibilityExpr::Public,
        syn::Visibility::Restricted(given) => VisibilityExpr::Within(path(&given.path, near)?),
    })
}

fn inputs<'a>(given: impl IntoIterator<Item = &'a syn::NamedArg>, near: Span) -> Result<Vec<TypeExpr>> {
    given.into_iter().map(|input| ty(&input.ty, near)).collect()
}

/// Converts what follows a `->`, which is the one place where `!` is a type.
pub fn output(given: &syn::ReturnType, near: Span) -> Result<TypeExpr> {
    match given {
        syn::ReturnType::Default => Ok(TypeExpr::Tuple(Vec::new())),
        syn::ReturnType::Type(_, output) if matches!(**output, syn::Type::Never(_)) => Ok(TypeExpr::Never),
        syn::ReturnType::Type(_, output) => ty(output, near),
    }
}

pub fn segment(word: &syn::Ident, arguments: Option<&syn::AngleBracketedGenericArguments>) -> Result<PathSegment> {
    let Ident { text, span } = name(word);
    let mut segment = PathSegment::named(text);
    for argument in arguments.iter().flat_map(|arguments| &arguments.args) {
        match argument {
            syn::GenericArgument::Lifetime(_) if !segment.types.is_empty() => {
                return Err(span.mistake("lifetimes must come before types"));
            }
            syn::GenericArgument::Lifetime(given) => segment.lifetimes.push(lifetime(given)),
            syn::GenericArgument::Type(given) => segment.types.push(ty(given, span)?),
            syn::GenericArgument::Const(given) => segment.types.push(length(given, span)?),
            syn::GenericArgument::AssocType(given) if given.generics.is_none() => {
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
        syn::Type::Path(given) => TypeExpr::Path(qualified_path(&given.qself, &given.path, near)?),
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
        syn::Type::ImplTrait(given) => {
            let span = span_of(given.impl_token.span);
            TypeExpr::Impl(bounds(&given.bounds, span)?, span)
        }
        syn::Type::TraitObject(given) => {
            let word = given.dyn_token.as_ref().ok_or_else(|| near.mistake("a trait object needs dyn before it"))?;
            TypeExpr::Dyn(bounds(&given.bounds, span_of(word.span))?, span_of(word.span))
        }
        syn::Type::FnPtr(given) => {
            let span = span_of(given.fn_token.span);
            if given.unsafety.is_some() || given.abi.is_some() || given.variadic.is_some() {
                return Err(span.unsupported("a pointer to an unsafe or extern function"));
            }
            let output = Box::new(output(&given.output, span)?);
            TypeExpr::Function { binder: binder(&given.lifetimes, span)?, inputs: inputs(&given.inputs, span)?, output }
        }
        syn::Type::Ptr(given) => return Err(span_of(given.star_token.span).unsupported("a raw pointer (unsafe code)")),
        _ => return Err(near.unsupported("this kind of type")),
    })
}

pub fn length(given: &syn::Expr, near: Span) -> Result<TypeExpr> {
    let length = match given {
        syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Int(digits), .. }) if ["", "usize"].contains(&digits.suffix()) => {
            digits.base10_parse().ok().map(TypeExpr::Length)
        }
        syn::Expr::Path(given) => Some(TypeExpr::Path(qualified_path(&given.qself, &given.path, near)?)),
        _ => None,
    };
    length.ok_or_else(|| near.unsupported("an array length that is neither a number nor a constant"))
}

/// Checks the name after a leading `::`, which is always that of a crate.
pub fn check_crate(root: &syn::Ident) -> Result<()> {
    if ["std", "core"].iter().any(|known| root == known) {
        return Ok(());
    }
    Err(span_of(root.span()).unsupported(format!("the outside crate {root}")))
}
