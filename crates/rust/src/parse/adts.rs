//! Converts structs and enums.

use super::ast::{Adt, Field, Ident, Variant, VariantShape, VisibilityExpr};
use super::attributes::{self, Attributes, Reading, Target};
use super::generics::generics;
use super::spans::{name, span_of};
use super::types;
use faultline_base::Result;
use proc_macro2::TokenTree;

const NO_PUB: &str = "pub is not allowed in an enum, whose variants are as public as the enum itself";

pub fn structure(given: &syn::ItemStruct, attributes: Attributes) -> Result<Adt> {
    let name = name(&given.ident);
    if attributes::is_packed(&given.attrs) {
        return Err(name.span.unsupported("a packed struct"));
    }
    let mut only = variant(&given.ident, &given.fields)?;
    if let Some(held) = attributes.holds {
        let field =
            |(index, ty): (usize, _)| Field { name: index.to_string(), ty, visibility: VisibilityExpr::Private };
        only.fields = held.into_iter().enumerate().map(field).collect();
    }
    let variants = vec![only];
    let generics = generics(&given.generics, name.span)?;
    Ok(Adt { name, is_enum: false, generics, variants, derives: attributes.derives, marks: attributes.marks })
}

pub fn enumeration(given: &syn::ItemEnum, attributes: Attributes, reading: Reading) -> Result<Adt> {
    let name = name(&given.ident);
    let mut fields = given.variants.iter().flat_map(|variant| &variant.fields);
    if has_public_variant(given) || fields.any(|field| !matches!(field.vis, syn::Visibility::Inherited)) {
        return Err(name.span.mistake(NO_PUB));
    }
    check_numbers(given, attributes.has("repr"))?;
    let mut variants = Vec::<Variant>::new();
    for given in &given.variants {
        let attributes = attributes::read(&given.attrs, Target::Variant, reading)?;
        if !attributes.is_left_out {
            let written = given.discriminant.as_ref().and_then(|(_, value)| plain_number(value));
            let number = written.unwrap_or_else(|| variants.last().map_or(0, |last| last.number + 1));
            variants.push(Variant {
                is_default: attributes.has("default"),
                number,
                ..variant(&given.ident, &given.fields)?
            });
        }
    }
    let generics = generics(&given.generics, name.span)?;
    Ok(Adt { name, is_enum: true, generics, variants, derives: attributes.derives, marks: attributes.marks })
}

/// `syn` accepts a `pub` before a variant and then discards it, so this looks for one in the enum's tokens.
fn has_public_variant(given: &syn::ItemEnum) -> bool {
    let text = given.brace_token.span.join().source_text().filter(|text| text.contains("pub")).unwrap_or_default();
    let braces = syn::parse_str::<proc_macro2::Group>(&text);
    braces.is_ok_and(|braces| {
        braces.stream().into_iter().any(|token| matches!(token, TokenTree::Ident(word) if word == "pub"))
    })
}

/// Checks the numbers that variants are given, as in `Red = 1`. With a `repr`, only those that fit any type are taken.
fn check_numbers(given: &syn::ItemEnum, has_repr: bool) -> Result<()> {
    let Some((sign, _)) = given.variants.iter().find_map(|variant| variant.discriminant.as_ref()) else {
        return Ok(());
    };
    let span = span_of(sign.span);
    let allowed = if has_repr { 0..=i8::MAX.into() } else { i64::from(i32::MIN)..=i32::MAX.into() };
    let mut taken = Vec::new();
    for variant in &given.variants {
        let number = match &variant.discriminant {
            Some((_, value)) => plain_number(value),
            None => Some(taken.last().map_or(0, |last| last + 1)),
        };
        match number.filter(|number| allowed.contains(number) && variant.fields.is_empty()) {
            Some(number) if taken.contains(&number) => {
                return Err(name(&variant.ident).span.mistake(format!("two variants have the number {number}")));
            }
            Some(number) => taken.push(number),
            None => return Err(span.unsupported("an enum whose variants are given anything but small, plain numbers")),
        }
    }
    Ok(())
}

fn plain_number(given: &syn::Expr) -> Option<i64> {
    match given {
        syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Int(digits), .. }) if digits.suffix().is_empty() => {
            digits.base10_parse().ok()
        }
        syn::Expr::Unary(syn::ExprUnary { op: syn::UnOp::Neg(_), expr, .. }) => {
            plain_number(expr).map(|number| -number)
        }
        _ => None,
    }
}

fn variant(word: &syn::Ident, given: &syn::Fields) -> Result<Variant> {
    let shape = match given {
        syn::Fields::Named(_) => VariantShape::Named,
        syn::Fields::Unnamed(_) => VariantShape::Numbered,
        syn::Fields::Unit => VariantShape::Unit,
    };
    let mut fields = Vec::new();
    for (index, field) in given.iter().enumerate() {
        attributes::check(&field.attrs)?;
        let own = field.ident.as_ref().map_or_else(|| Ident { text: index.to_string(), ..name(word) }, name);
        if field.default.is_some() {
            return Err(own.span.unsupported("a default for a field"));
        }
        let visibility = types::visibility(&field.vis, own.span)?;
        fields.push(Field { name: own.text, ty: types::ty(&field.ty, own.span)?, visibility });
    }
    Ok(Variant { name: name(word), shape, fields, is_default: false, number: 0 })
}
