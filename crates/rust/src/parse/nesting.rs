//! Refuses deep nesting from the tokens alone, since `syn` and all later stages recurse.

use super::spans::span_of;
use crate::limits::{MOST_BRANCHES, MOST_DEPTH, MOST_NESTING};
use faultline_base::Result;
use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

/// The words after which a whole expression, pattern or type may follow without brackets.
const OPENING_WORDS: [&str; 12] =
    ["if", "match", "while", "for", "return", "break", "yield", "become", "as", "box", "dyn", "impl"];

/// Counts the operators since the last `;` or `,`.
#[derive(Default)]
struct OperatorChain {
    operators: usize,
    /// The number of `<` that are still open. A comma between generic arguments does not end the chain.
    open_angles: usize,
    /// Whether a `|` is still open. A comma between a closure's parameters does not end the chain either.
    has_open_bar: bool,
    deepest_bracket: usize,
    /// The number of `else` so far. Each starts the count of operators again, but adds one level.
    branches: usize,
    /// The number of operators before the latest `if`.
    around_if: usize,
}

/// Returns how deeply the tokens nest. `brackets` is the number of brackets that are open around them.
pub fn depth(tokens: TokenStream, brackets: usize) -> Result<usize> {
    let mut chain = OperatorChain::default();
    let mut deepest = 0;
    let mut before = [None, None];
    for token in tokens {
        let span = || span_of(token.span());
        match &token {
            TokenTree::Group(_) if brackets == MOST_NESTING => {
                return Err(span().too_large(format!("brackets are nested more than {MOST_NESTING} levels deep")));
            }
            TokenTree::Group(group) => {
                chain.deepest_bracket = chain.deepest_bracket.max(1 + depth(group.stream(), brackets + 1)?);
                let is_applied = matches!(before[1], Some(TokenTree::Group(_))) && !is_braces(Some(&token));
                chain.operators += usize::from(is_applied);
            }
            TokenTree::Ident(word) if word == "else" => {
                // The operators before the first `if` lie around the whole chain, so they go on counting.
                let around = chain.around_if.min(chain.operators);
                chain = OperatorChain {
                    operators: around,
                    around_if: around,
                    branches: chain.branches + 1,
                    ..OperatorChain::default()
                };
                if chain.branches >= MOST_BRANCHES {
                    return Err(
                        span().too_large(format!("this if has more than {MOST_BRANCHES} branches; use a match"))
                    );
                }
            }
            TokenTree::Ident(word) => {
                if is_braces(before[1].as_ref()) && !["as", "in"].iter().any(|joining| word == joining) {
                    chain = OperatorChain::default();
                }
                if word == "if" {
                    chain.around_if = chain.operators;
                }
                chain.operators += usize::from(OPENING_WORDS.iter().any(|opening| word == opening));
            }
            TokenTree::Punct(sign) => add_sign(&mut chain, sign.as_char(), &before),
            TokenTree::Literal(_) => {}
        }
        deepest = deepest.max(chain.operators + chain.branches + chain.deepest_bracket);
        if chain.operators > MOST_NESTING {
            return Err(span().too_large(format!("operators are nested more than {MOST_NESTING} levels deep")));
        } else if deepest > MOST_DEPTH {
            let cause = format!("brackets and operators together are nested more than {MOST_DEPTH} levels deep");
            return Err(span().too_large(cause));
        }
        before = [before[1].take(), Some(token)];
    }
    Ok(deepest)
}

fn is_braces(token: Option<&TokenTree>) -> bool {
    matches!(token, Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace)
}

/// Counts a punctuation character. `before` holds the two tokens before it, the nearer one last.
fn add_sign(chain: &mut OperatorChain, sign: char, before: &[Option<TokenTree>; 2]) {
    let joined_to = match &before[1] {
        Some(TokenTree::Punct(first)) if first.spacing() == Spacing::Joint => Some(first.as_char()),
        _ => None,
    };
    match (joined_to, sign) {
        (_, ';') | (Some('='), '>') => *chain = OperatorChain::default(),
        (_, ',') => {
            let operators = if chain.open_angles > 0 || chain.has_open_bar { chain.operators } else { 0 };
            *chain = OperatorChain {
                operators,
                deepest_bracket: 0,
                branches: if operators > 0 { chain.branches } else { 0 },
                ..*chain
            };
        }
        (_, ':' | '\'') | (Some('-'), '>') => {}
        // An attribute or a doc comment starts an item or a statement, or stands before a field.
        (_, '#') if is_braces(before[1].as_ref()) => *chain = OperatorChain::default(),
        (_, '#') if before[1].is_none() || matches!(before[1], Some(TokenTree::Group(_))) => {}
        (Some('#'), '!') => {}
        _ => {
            chain.open_angles = match (joined_to, sign) {
                (_, '<') => chain.open_angles + 1,
                (_, '>') | (Some('<'), '=') => chain.open_angles.saturating_sub(1),
                _ => chain.open_angles,
            };
            // `||` and the two ends of a closure's parameters come in pairs.
            chain.has_open_bar ^= sign == '|';
            let ends_a_pair = joined_to.is_some() && !matches!(before[0], None | Some(TokenTree::Punct(_)));
            chain.operators += usize::from(!ends_a_pair);
        }
    }
}
