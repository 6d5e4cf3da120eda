//! Converts `syn`'s spans, names and errors to ours.

use super::ast::Ident;
use crate::source::{SourcePosition, Span};
use faultline_base::words::clipped;
use faultline_base::{Error, Result};
use proc_macro2::LineColumn;
use syn::ext::IdentExt;

pub fn span_of(span: proc_macro2::Span) -> Span {
    let position = |LineColumn { line, column }| SourcePosition { line: line as u32, column: column as u32 };
    Span { start: position(span.start()), end: position(span.end()) }
}

pub fn name(word: &syn::Ident) -> Ident {
    Ident { text: word.unraw().to_string(), span: span_of(word.span()) }
}

pub fn lifetime(lifetime: &syn::Lifetime) -> Ident {
    Ident { text: format!("'{}", lifetime.ident), span: span_of(lifetime.apostrophe) }
}

pub fn label(given: Option<syn::Label>) -> Result<Option<String>> {
    match given.map(|given| lifetime(&given.name)) {
        Some(Ident { text, span }) if text == "'static" || text == "'_" => {
            Err(span.mistake(format!("{text} cannot be a label")))
        }
        name => Ok(name.map(|name| name.text)),
    }
}

pub fn member(member: &syn::Member) -> Ident {
    match member {
        syn::Member::Named(word) => name(word),
        syn::Member::Unnamed(index) => {
            // The digits are kept as they were written, since `pair.01` is not `pair.1`.
            let written = index.span.source_text().filter(|text| text.bytes().all(|byte| byte.is_ascii_digit()));
            Ident { text: written.unwrap_or_else(|| index.index.to_string()), span: span_of(index.span) }
        }
    }
}

/// Converts a syntax error. One at the very end of the text has no span, and is put on the last line of `whole`.
pub fn syntax_error(error: &syn::Error, whole: Span) -> Error {
    let span = Some(span_of(error.span())).filter(|span| span.start != span.end).unwrap_or(whole.last());
    let cause = error.to_string();
    let cause = if cause.contains("one of:") { "this does not fit what comes before it" } else { &cause };
    span.mistake(format!("syntax error: {}", clipped(cause, 120)))
}
