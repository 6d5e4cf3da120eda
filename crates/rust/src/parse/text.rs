//! Parses a whole text: a file, or statements that were pasted without their `fn main`.

use super::ast::Program;
use super::attributes::Reading;
use super::converter::Converter;
use super::spans::{span_of, syntax_error};
use super::{attributes, nesting};
use crate::edition::Edition;
use crate::limits::MOST_BYTES;
use crate::pasted;
use crate::purpose::Purpose;
use crate::source::{SourcePosition, Span};
use faultline_base::number::grouped;
use faultline_base::{Error, Result};
use proc_macro2::{LexError, TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};

/// Parses a program as `rustc --test` does, which is how it is checked.
pub fn parse(text: &str, edition: Edition) -> Result<Program> {
    parse_as(text, edition, Reading::WithTests)
}

/// Parses a program as it is compiled for its `main` to be run.
pub fn parse_without_tests(text: &str, edition: Edition) -> Result<Program> {
    parse_as(text, edition, Reading::WithoutTests)
}

fn parse_as(text: &str, edition: Edition, reading: Reading) -> Result<Program> {
    if text.len() > MOST_BYTES {
        let size = grouped(text.len() as u64);
        let most = grouped(MOST_BYTES as u64);
        return Err(Error::too_large(format!("the program has {size} bytes, and the limit is {most}")));
    }
    if pasted::starts_with_a_line_number(text) {
        return convert(syntax_tree(&pasted::program_in(text), edition), reading);
    }
    // A valid program is never cleaned, since a string in it may hold anything.
    let tree = syntax_tree(text, edition).or_else(|error| match pasted::program_in(text) {
        cleaned if cleaned == text || cleaned.trim().is_empty() => Err(error),
        cleaned => syntax_tree(&cleaned, edition),
    });
    convert(tree, reading)
}

pub fn parse_library(text: &str, purpose: Purpose) -> Result<Program> {
    convert(syntax_tree(text, Edition::default()), Reading::Library(purpose))
}

/// A text as `syn` reads it.
struct SyntaxTree {
    attributes: Vec<syn::Attribute>,
    statements: Vec<syn::Stmt>,
    whole: Span,
}

fn convert(tree: Result<SyntaxTree>, reading: Reading) -> Result<Program> {
    let program = tree.and_then(|tree| program(tree, reading));
    // The lexer would otherwise keep every text that it was ever given.
    proc_macro2::extra::invalidate_current_thread_spans();
    program
}

/// A text of nothing but items is a program or a library. Any other is the body of a `main`.
fn program(SyntaxTree { attributes, statements, whole }: SyntaxTree, reading: Reading) -> Result<Program> {
    attributes::check(&attributes)?;
    let mut converter = Converter::new(reading, whole);
    if statements.is_empty() || !statements.iter().all(|statement| matches!(statement, syn::Stmt::Item(_))) {
        converter.add_main(statements, whole)?;
        return Ok(converter.program);
    }
    for statement in statements {
        if let syn::Stmt::Item(item) = statement {
            converter.add_item(item)?;
        }
    }
    Ok(converter.program)
}

fn syntax_tree(text: &str, edition: Edition) -> Result<SyntaxTree> {
    let lines = text.trim_end().lines().count() as u32;
    let last = text.trim_end().lines().next_back().unwrap_or_default();
    let end = SourcePosition { line: lines.max(1), column: last.chars().count() as u32 + 1 };
    let whole = Span { start: SourcePosition { line: 1, column: 0 }, end };
    let tokens: TokenStream = text.parse().map_err(|error| unreadable(&error, text))?;
    nesting::depth(tokens.clone(), 0)?;
    if edition >= Edition::Rust2024
        && text.contains("gen")
        && let Some(span) = find_gen(tokens.clone())
    {
        return Err(span.mistake("gen is a reserved word in edition 2024; choose another name, or write r#gen"));
    }
    let is_a_file = has_main(tokens.clone());
    let read = |input: ParseStream| {
        let attributes = syn::Attribute::parse_inner(input)?;
        let mut statements = Vec::new();
        while is_a_file && !input.is_empty() {
            statements.push(syn::Stmt::Item(input.parse()?));
        }
        statements.extend(syn::Block::parse_within(input)?);
        Ok(SyntaxTree { attributes, statements, whole })
    };
    read.parse2(tokens.clone())
        .map_err(|error| missing_semicolon(&error, tokens).unwrap_or_else(|| syntax_error(&error, whole)))
}

/// `syn` notices a missing semicolon at the next token, which is usually a line later. This blames the token before it.
fn missing_semicolon(error: &syn::Error, tokens: TokenStream) -> Option<Error> {
    let is_missing = error.to_string().ends_with("expected `;`");
    let before = last_token_before(tokens, span_of(error.span()).start).filter(|_| is_missing)?;
    Some(before.last().mistake("syntax error: a ; is missing here"))
}

fn last_token_before(tokens: TokenStream, position: SourcePosition) -> Option<Span> {
    match tokens.into_iter().take_while(|token| span_of(token.span()).start < position).last()? {
        TokenTree::Group(group) if span_of(group.span()).end > position => last_token_before(group.stream(), position),
        token => Some(span_of(token.span())),
    }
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
    let span = left_open_before(span, text).unwrap_or(span);
    let cause = match character_at(span, text) {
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

fn character_at(span: Span, text: &str) -> char {
    let line = text.lines().nth((span.line() as usize).saturating_sub(1)).unwrap_or_default();
    line.chars().nth(span.start.column as usize).unwrap_or(' ')
}

/// If the lexer has stopped at a `}`, finds the `(` or `[` of an earlier line that is still open there, which is the
/// likelier mistake.
fn left_open_before(closing: Span, text: &str) -> Option<Span> {
    let lines = closing.line().checked_sub(1).filter(|_| character_at(closing, text) == '}')?;
    let before: String = text.split_inclusive('\n').take(lines as usize).collect();
    let opening = span_of(before.parse::<TokenStream>().err()?.span());
    matches!(character_at(opening, text), '(' | '[').then_some(opening)
}
