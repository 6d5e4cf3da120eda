//! Converts functions and constants, and the impls and traits that hold some of them.

use super::ast::{
    Bounds, Function, FunctionKind, Ident, Impl, Path, PatternKind, Trait, TypeExpr, TypeParameter, VisibilityExpr,
};
use super::attributes::{self, Attributes, Reading, Target};
use super::converter::Converter;
use super::generics::{bounds, generics};
use super::spans::{lifetime, name, span_of};
use super::{patterns, types};
use crate::purpose::Purpose;
use crate::source::Span;
use faultline_base::Result;

const WITH_PARAMETERS: &str = "an associated type with parameters or a default";

impl Converter {
    pub fn function(
        &mut self,
        given: &syn::Signature,
        mut body: Option<syn::Block>,
        attributes: &Attributes,
    ) -> Result<Function> {
        let span = span_of(given.fn_token.span);
        let qualifiers = [
            (given.asyncness.is_some(), "an async function"),
            (!matches!(given.safety, syn::Safety::Default), "an unsafe function"),
            (given.abi.is_some() || given.variadic.is_some(), "an extern function"),
        ];
        if let Some((_, construct)) = qualifiers.iter().find(|(is_given, _)| *is_given) {
            return Err(span.unsupported(construct));
        }
        let generics = generics(&given.generics, span)?;
        let mut parameters = Vec::new();
        for parameter in &given.inputs {
            parameters.push(match parameter {
                syn::FnArg::Typed(typed) => {
                    attributes::check(&typed.attrs)?;
                    (patterns::pattern(&typed.pat, span)?, types::ty(&typed.ty, span)?)
                }
                syn::FnArg::Receiver(given) => {
                    let span = span_of(given.self_token.span);
                    (PatternKind::variable("self", given.mutability.is_some()).at(span), receiver_type(given, span)?)
                }
            });
        }
        let is_plain = |kind: &PatternKind| {
            matches!(
                kind,
                PatternKind::Wild | PatternKind::Name { is_mutable: false, by_reference: None, inner: None, .. }
            )
        };
        if body.is_none() && !parameters.iter().all(|(pattern, _)| is_plain(&pattern.kind)) {
            return Err(span.mistake("in a function without a body, each parameter must be a plain name"));
        }
        let output = types::output(&given.output, span)?;
        self.near = span;
        if let Some(body) = body.as_mut().filter(|_| self.reading == Reading::Library(Purpose::Checking)) {
            body.stmts.clear();
        }
        let body = body.map(|body| self.block(body, None)).transpose()?;
        Ok(Function {
            generics,
            has_self: matches!(given.inputs.first(), Some(syn::FnArg::Receiver(_))),
            is_const: given.constness.is_some(),
            marks: attributes.marks.clone(),
            visibility: if attributes.has("running") { VisibilityExpr::Library } else { VisibilityExpr::Private },
            parameters,
            span: body.as_ref().map_or(span, |body| span.to(body.span)),
            ..Function::plain(name(&given.ident), FunctionKind::Function, output, body)
        })
    }

    pub fn constant(&mut self, word: &syn::Ident, ty: &syn::Type, value: Option<syn::Expr>) -> Result<Function> {
        let name = name(word);
        let output = types::ty(ty, name.span)?;
        let body = value.map(|value| self.expr(value)).transpose()?;
        Ok(Function::plain(name, FunctionKind::Constant, output, body))
    }

    /// Reads the attributes of something in an impl or a trait. Returns None if it is no part of the program.
    fn if_kept(&self, attributes: &[syn::Attribute]) -> Result<Option<Attributes>> {
        Ok(Some(attributes::read(attributes, Target::Method, self.reading)?).filter(|read| !read.is_left_out))
    }

    pub fn implementation(&mut self, given: syn::ItemImpl, of_impl: &Attributes) -> Result<Impl> {
        let span = span_of(given.impl_token.span);
        let of_trait = given.trait_.as_ref().map(|(path, _)| types::path(path, span)).transpose()?;
        let is_negative = given.modifiers.polarity.is_some();
        if given.unsafety.is_some() {
            return Err(span.unsupported("an unsafe impl"));
        } else if given.modifiers.defaultness.is_some() || (is_negative && !self.reading.is_library()) {
            return Err(span.unsupported("this kind of impl"));
        }
        let generics = generics(&given.generics, span)?;
        let owner = types::ty(&given.self_ty, span)?;
        let mut types = Vec::new();
        let mut functions = Vec::new();
        for item in given.items {
            let (visibility, function) = match item {
                // A call names the trait's function, so the checker needs none of the library's that implement it.
                syn::ImplItem::Fn(_) if of_trait.is_some() && self.reading == Reading::Library(Purpose::Checking) => {
                    continue;
                }
                syn::ImplItem::Fn(given) => {
                    let Some(attributes) = self.if_kept(&given.attrs)? else { continue };
                    (given.vis, self.function(&given.sig, Some(given.block), &attributes)?)
                }
                syn::ImplItem::Const(given) if self.if_kept(&given.attrs)?.is_some() => {
                    (given.vis, self.constant(&given.ident, &given.ty, Some(given.expr))?)
                }
                syn::ImplItem::Const(_) => continue,
                syn::ImplItem::Type(given)
                    if given.generics.params.is_empty() && given.generics.where_clause.is_none() =>
                {
                    attributes::check(&given.attrs)?;
                    let name = name(&given.ident);
                    if of_trait.is_none() || !matches!(given.vis, syn::Visibility::Inherited) {
                        return Err(name.span.mistake("only an impl of a trait can hold a type, and without pub"));
                    }
                    let ty = types::ty(&given.ty, name.span)?;
                    types.push((name, ty));
                    continue;
                }
                syn::ImplItem::Type(given) => return Err(name(&given.ident).span.unsupported(WITH_PARAMETERS)),
                syn::ImplItem::Macro(given) => {
                    return Err(span_of(given.mac.bang_token.span).unsupported("a macro in an impl"));
                }
                _ => return Err(span.mistake("each function in an impl needs a body")),
            };
            let visibility = types::visibility(&visibility, function.span)?;
            if of_trait.is_some() && (function.is_const || !matches!(visibility, VisibilityExpr::Private)) {
                return Err(function.span.mistake("a function in an impl of a trait cannot be pub or const"));
            }
            let is_only_for_running = of_impl.has("running") || matches!(function.visibility, VisibilityExpr::Library);
            let visibility = if is_only_for_running { VisibilityExpr::Library } else { visibility };
            functions.push(Function { visibility, ..function });
        }
        Ok(Impl { generics, of_trait, is_negative, owner, types, functions, span })
    }

    pub fn declared_trait(&mut self, given: syn::ItemTrait, attributes: &Attributes) -> Result<Trait> {
        let trait_name = name(&given.ident);
        let span = trait_name.span;
        if given.unsafety.is_some() || given.modifiers.auto_token.is_some() {
            return Err(span.unsupported("an unsafe or auto trait"));
        }
        let mut generics = generics(&given.generics, span)?;
        let own = TypeParameter { name: Ident { text: "Self".into(), span }, default: None, is_constant: false };
        generics.types.insert(0, own);
        let supertraits = Bounds { may_be_unsized: true, ..bounds(&given.supertraits, span)? };
        generics.bounds.insert(0, (TypeExpr::Path(Path::of("Self", span)), supertraits));
        let mut types = Vec::new();
        let mut functions = Vec::new();
        for item in given.items {
            match item {
                syn::TraitItem::Fn(given) if given.sig.constness.is_some() => {
                    return Err(span_of(given.sig.fn_token.span).mistake("a function in a trait cannot be const"));
                }
                syn::TraitItem::Fn(given) => {
                    let Some(attributes) = self.if_kept(&given.attrs)? else { continue };
                    functions.push(self.function(&given.sig, given.default, &attributes)?);
                }
                syn::TraitItem::Const(given) if self.if_kept(&given.attrs)?.is_some() => {
                    functions.push(self.constant(&given.ident, &given.ty, given.default.map(|(_, value)| value))?);
                }
                syn::TraitItem::Const(_) => {}
                syn::TraitItem::Type(given) => {
                    attributes::check(&given.attrs)?;
                    let name = name(&given.ident);
                    if given.default.is_some()
                        || given.generics.lt_token.is_some()
                        || given.generics.where_clause.is_some()
                    {
                        return Err(name.span.unsupported(WITH_PARAMETERS));
                    }
                    let bounds = bounds(&given.bounds, name.span)?;
                    types.push((name, bounds));
                }
                _ => return Err(span.unsupported("a trait with more than functions, constants and types")),
            }
        }
        Ok(Trait { name: trait_name, generics, is_complete: attributes.has("complete"), types, functions })
    }
}

fn receiver_type(given: &syn::Receiver, span: Span) -> Result<TypeExpr> {
    let own = TypeExpr::Path(Path::of("Self", span));
    match &given.kind {
        syn::ReceiverKind::Value => Ok(own),
        syn::ReceiverKind::Reference(_, named, mutable) => {
            let lifetime = named.as_ref().map(lifetime);
            let is_mutable = mutable.is_some();
            Ok(TypeExpr::Reference { lifetime, is_mutable, target: Box::new(own), span })
        }
        syn::ReceiverKind::Typed(_, ty) => types::ty(ty, span),
        _ => Err(span.unsupported("this kind of self")),
    }
}
