//! Patterns and literals.

use super::ast::{Literal, Pattern, PatternKind};
use super::spans::{member, name, span_of};
use super::types::qualified_path;
use crate::source::Span;
use faultline_base::Result;

pub fn literal(given: &syn::Lit) -> Result<Literal> {
    let span = span_of(given.span());
    Ok(match given {
        syn::Lit::Int(digits) if digits.suffix().starts_with('f') => float(&digits.to_string(), digits.suffix(), span)?,
        syn::Lit::Int(digits) => {
            let value = digits.base10_parse().map_err(|_| span.unsupported("a number of this size"))?;
            Literal::Integer(value, digits.suffix().into())
        }
        syn::Lit::Float(digits) => float(&digits.to_string(), digits.suffix(), span)?,
        _ if !given.suffix().is_empty() => return Err(span.mistake("only a number can have a suffix")),
        syn::Lit::Bool(truth) => Literal::Bool(truth.value),
        syn::Lit::Char(letter) => Literal::Char(letter.value()),
        syn::Lit::Byte(byte) => Literal::Integer(byte.value().into(), "u8".into()),
        syn::Lit::Str(text) => Literal::Text(text.value().into()),
        syn::Lit::ByteStr(bytes) => Literal::Bytes(bytes.value().into()),
        _ => return Err(span.unsupported("this kind of literal")),
    })
}

/// Reads a float. Its type is not known yet, so one that may be too large is declined by the count of its digits.
fn float(text: &str, suffix: &str, span: Span) -> Result<Literal> {
    if text.starts_with("0b") || text.starts_with("0o") {
        return Err(span.mistake("a float must be written in decimal"));
    }
    let text = text.trim_end_matches(suffix).replace('_', "");
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
    let whole_digits = digits.chars().take_while(char::is_ascii_digit).count() as i64;
    let most_digits = if suffix == "f64" { f64::MAX_10_EXP } else { f32::MAX_10_EXP };
    match exponent.parse::<i32>() {
        Ok(exponent) if whole_digits + i64::from(exponent) <= most_digits.into() => {
            Ok(Literal::Float(text, suffix.into()))
        }
        _ => Err(span.unsupported("a float of this size")),
    }
}

pub fn pattern(given: &syn::Pat, near: Span) -> Result<Pattern> {
    Ok(match given {
        syn::Pat::Wild(given) => PatternKind::Wild.at(span_of(given.underscore_token.span)),
        syn::Pat::Rest(given) => PatternKind::Rest.at(span_of(given.dot2_token.spans[0])),
        syn::Pat::Ident(given) => {
            let name = name(&given.ident);
            let is_mutable = given.mutability.is_some();
            let inner = given.subpat.as_ref().map(|(_, inner)| pattern(inner, near).map(Box::new)).transpose()?;
            let by_reference = given.by_ref.as_ref().map(|_| is_mutable);
            let is_mutable = is_mutable && by_reference.is_none();
            PatternKind::Name { name: name.text, is_mutable, by_reference, inner }.at(name.span)
        }
        syn::Pat::Lit(given) => PatternKind::Literal(literal(&given.lit)?).at(span_of(given.lit.span())),
        syn::Pat::Range(given) => range(given)?,
        syn::Pat::Reference(given) => {
            let inner = pattern(&given.pat, near)?;
            let span = span_of(given.and_token.span).to(inner.span);
            PatternKind::Reference(given.mutability.is_some(), Box::new(inner)).at(span)
        }
        syn::Pat::Paren(given) => pattern(&given.pat, near)?,
        syn::Pat::Tuple(given) => {
            PatternKind::Tuple(all(&given.elems, near)?).at(span_of(given.paren_token.span.join()))
        }
        syn::Pat::Slice(given) => {
            PatternKind::Slice(all(&given.elems, near)?).at(span_of(given.bracket_token.span.join()))
        }
        syn::Pat::Path(given) => {
            let path = qualified_path(&given.qself, &given.path, near)?;
            Pattern { span: path.span, kind: PatternKind::Path(path) }
        }
        syn::Pat::TupleStruct(given) => {
            let path = qualified_path(&given.qself, &given.path, near)?;
            Pattern { span: path.span, kind: PatternKind::TupleStruct(path, all(&given.elems, near)?) }
        }
        syn::Pat::Struct(given) => {
            let path = qualified_path(&given.qself, &given.path, near)?;
            let field = |field: &syn::FieldPat| Ok((member(&field.member).text, pattern(&field.pat, near)?));
            let fields = given.fields.iter().map(field).collect::<Result<_>>()?;
            Pattern { span: path.span, kind: PatternKind::Struct { path, fields, has_rest: given.rest.is_some() } }
        }
        syn::Pat::Or(given) => {
            let cases = all(&given.cases, near)?;
            Pattern { span: cases.first().map_or(near, |first| first.span), kind: PatternKind::Or(cases) }
        }
        _ => return Err(near.unsupported("this kind of pattern")),
    })
}

fn all<'a>(given: impl IntoIterator<Item = &'a syn::Pat>, near: Span) -> Result<Vec<Pattern>> {
    given.into_iter().map(|one| pattern(one, near)).collect()
}

fn range(given: &syn::PatRange) -> Result<Pattern> {
    let (span, is_closed) = match &given.limits {
        syn::RangeLimits::HalfOpen(dots) => (span_of(dots.spans[0]), false),
        syn::RangeLimits::Closed(dots) => (span_of(dots.spans[0]), true),
    };
    let end = |end: &Option<Box<syn::Expr>>| match end.as_deref() {
        None => Ok(None),
        Some(syn::Expr::Lit(given)) => literal(&given.lit).map(Some),
        Some(_) => Err(span.unsupported("a range pattern that ends in a constant")),
    };
    Ok(PatternKind::Range { low: end(&given.start)?, high: end(&given.end)?, is_closed }.at(span))
}
