//! A program as a flat list of tokens, in which the same code looks the same however it is laid out. That is how a line
//! that has to be kept is found again in a student's answer.

use crate::parse::nesting;
use crate::parse::spans::span_of;
use crate::pasted;
use crate::source::Span;
use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// The macros whose first string is a format.
const FORMATTING: [&str; 9] =
    ["print", "println", "eprint", "eprintln", "format", "panic", "write", "writeln", "unreachable"];

#[derive(Clone)]
pub struct Token {
    pub text: String,
    /// All tokens of a macro that formats have the span of the whole call.
    pub span: Span,
}

/// Gives the text that the spans refer to, which lacks what a paste has added, and its tokens. There are no tokens if the
/// text is not Rust.
pub fn tokens_of(text: &str) -> (String, Vec<Token>) {
    let is_clean = !pasted::starts_with_a_line_number(text) && text.parse::<TokenStream>().is_ok();
    let text = if is_clean { text.to_string() } else { pasted::program_in(text) };
    let stream = text.parse::<TokenStream>().ok().filter(|stream| nesting::depth(stream.clone(), 0).is_ok());
    let tokens = flattened(stream.into_iter().flatten().collect());
    // The lexer would otherwise keep every text that it was ever given.
    proc_macro2::extra::invalidate_current_thread_spans();
    (text, tokens)
}

fn is_sign(tree: &TokenTree, sign: char) -> bool {
    matches!(tree, TokenTree::Punct(found) if found.as_char() == sign)
}

fn flattened(trees: Vec<TokenTree>) -> Vec<Token> {
    let mut tokens = Vec::new();
    for (index, tree) in trees.iter().enumerate() {
        let span = span_of(tree.span());
        let TokenTree::Group(group) = tree else {
            // A comma at the end of a list means nothing.
            if index + 1 < trees.len() || !is_sign(tree, ',') {
                tokens.push(Token { text: tree.to_string(), span });
            }
            continue;
        };
        let inner: Vec<TokenTree> = group.stream().into_iter().collect();
        match &trees[..index] {
            [.., TokenTree::Ident(name), sign]
                if is_sign(sign, '!') && FORMATTING.iter().any(|known| name == known) =>
            {
                let span = span_of(name.span()).to(span);
                tokens.truncate(tokens.len() - 2);
                let start = [name.to_string(), "!".into(), "(".into()];
                let call = start.into_iter().chain(formatted(&inner)).chain([")".into()]);
                tokens.extend(call.map(|text| Token { text, span }));
            }
            _ => {
                let [open, close] = match group.delimiter() {
                    Delimiter::Brace => ["{", "}"],
                    Delimiter::Bracket => ["[", "]"],
                    Delimiter::Parenthesis | Delimiter::None => ["(", ")"],
                };
                tokens.push(Token { text: open.into(), span: span_of(group.span_open()) });
                tokens.extend(flattened(inner));
                tokens.push(Token { text: close.into(), span: span_of(group.span_close()) });
            }
        }
    }
    tokens
}

/// Spells the arguments of a macro that formats in one way: `"{x:?}"` becomes `"{:?}", x`.
fn formatted(trees: &[TokenTree]) -> Vec<String> {
    let texts = |trees: &[TokenTree]| -> Vec<String> {
        // A value is printed in the same way through a reference.
        let value = trees.iter().skip_while(|tree| is_sign(tree, '&') || is_sign(tree, '*'));
        flattened(value.cloned().collect()).into_iter().map(|token| token.text).collect()
    };
    let arguments: Vec<Vec<String>> = trees.split(|tree| is_sign(tree, ',')).map(texts).collect();
    let is_a_string = |argument: &Vec<String>| matches!(&argument[..], [only] if only.starts_with('"'));
    let Some(place) = arguments.iter().position(is_a_string) else { return arguments.concat() };
    let (format, names) = placeholders(&arguments[place][0]);
    let values = &arguments[place + 1..];

    let mut spelt = arguments[..place].concat();
    spelt.push(format);
    let mut unnamed = 0..;
    for name in names {
        let index = if name.is_empty() { unnamed.next() } else { name.parse().ok() };
        let named = || values.iter().find_map(|value| value.strip_prefix(&[name.clone(), "=".into()][..]));
        let value = index.and_then(|index| values.get(index)).map(Vec::as_slice).or_else(named);
        spelt.push(",".into());
        spelt.extend(value.map_or(vec![name], Vec::from));
    }
    spelt
}

/// Takes the name or the number out of each placeholder of a format. Gives what is left, and those names.
fn placeholders(format: &str) -> (String, Vec<String>) {
    let (mut bare, mut names, mut rest) = (String::new(), Vec::new(), format);
    while let Some((before, after)) = rest.split_once('{') {
        bare.extend([before, "{"]);
        if let Some(after) = after.strip_prefix('{') {
            bare.push('{');
            rest = after;
        } else if before.ends_with("\\u") {
            rest = after;
        } else {
            let (name, after) = after.split_at(after.find([':', '}']).unwrap_or(0));
            names.push(name.trim().into());
            rest = after;
        }
    }
    (bare + rest, names)
}
