//! Parses a whole text: a file, or statements that were pasted without their `fn main`.

use super::ast::Item;
use super::items::ItemCollector;
use super::spans::{span_of, syntax_error};
use super::{attributes, nesting};
use crate::edition::Edition;
use crate::limits::MOST_BYTES;
use crate::source::{SourcePosition, Span};
use faultline_base::number::grouped;
use faultline_base::{Error, Result};
use proc_macro2::{LexError, TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};

pub fn parse(text: &str, edition: Edition) -> Result<Vec<Item>> {
    if text.len() > MOST_BYTES {
        let size = grouped(text.len() as u64);
        let most = grouped(MOST_BYTES as u64);
        return Err(Error::too_large(format!("the program has {size} bytes, and the limit is {most}")));
    }
    parse_text(text, edition, false)
}

pub fn parse_library(text: &str) -> Result<Vec<Item>> {
    parse_text(text, Edition::default(), true)
}

fn parse_text(text: &str, edition: Edition, is_library: bool) -> Result<Vec<Item>> {
    let items = items(text, edition, is_library);
    // The lexer would otherwise keep every text that it was ever given.
    proc_macro2::extra::invalidate_current_thread_spans();
    items
}

fn items(text: &str, edition: Edition, is_library: bool) -> Result<Vec<Item>> {
    let lines = text.trim_end().lines().count() as u32;
    let last = text.trim_end().lines().next_back().unwrap_or_default();
    let end = SourcePosition { line: lines.max(1), column: last.chars().count() as u32 + 1 };
    let whole = Span { start: SourcePosition { line: 1, column: 0 }, end };
    let tokens: TokenStream = text.parse().map_err(|error| unreadable(&error, text))?;
    nesting::depth(tokens.clone(), 0)?;
    if edition >= Edition::Rust2024
        && let Some(span) = find_gen(tokens.clone())
    {
        return Err(span.mistake("gen is a reserved word in edition 2024; choose another name, or write r#gen"));
    }
    let collector = ItemCollector::new(is_library, whole);
    if is_library || has_main(tokens.clone()) {
        let file: syn::File = syn::parse2(tokens).map_err(|error| syntax_error(&error, whole))?;
        attributes::check(&file.attrs)?;
        return collector.of_file(file.items);
    }
    let body = |input: ParseStream| Ok((syn::Attribute::parse_inner(input)?, syn::Block::parse_within(input)?));
    let (marks, statements) = body.parse2(tokens).map_err(|error| syntax_error(&error, whole))?;
    attributes::check(&marks)?;
    collector.of_statements(statements, whole)
}

fn has_main(tokens: TokenStream) -> bool {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    tokens.windows(2).any(|pair| matches!(pair, [TokenTree::Ident(a), TokenTree::Ident(b)] if a == "fn" && b == "main"))
}

/// Finds the word `gen`, which `syn` takes for a name in every edition.
fn find_gen(tokens: TokenStream) -> Option<Span> {
    tokens.into_iter().find_map(|token| match token {
        TokenTree::Ident(word) if word == "gen" => Some(span_of(word.span())),
        TokenTree::Group(group) => find_gen(group.stream()),
        _ => None,
    })
}

/// Words an error of the lexer, which only says where it stopped, by looking at the character there.
fn unreadable(error: &LexError, text: &str) -> Error {
    let span = span_of(error.span());
    let line = text.lines().nth((span.line() as usize).saturating_sub(1)).unwrap_or_default();
    let cause = match line.chars().nth(span.start.column as usize).unwrap_or(' ') {
        sign @ ('(' | '[' | '{') => format!("this {sign} is never closed"),
        sign @ (')' | ']' | '}') => format!("this {sign} does not match the last bracket that was opened"),
        '"' => "this string has no closing \", or has a \\ that means nothing".into(),
        '\'' => "single quotes hold one character; a string needs double quotes".into(),
        '/' => "this comment is never closed".into(),
        sign @ ('“' | '”' | '‘' | '’') => format!("{sign} is a curly quote, and Rust needs a straight one"),
        sign => format!("Rust does not know the character {sign} (U+{:04X}) here", u32::from(sign)),
    };
    span.mistake(format!("syntax error: {cause}"))
}
