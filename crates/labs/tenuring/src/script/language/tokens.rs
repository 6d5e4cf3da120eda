//! Cuts a program's text into clauses, each of which is a statement or the head of a block.

use super::on_line;
use faultline_base::{Error, Result};

/// A word, a number, a text in quotes, or one sign.
#[derive(Clone, Copy)]
pub struct Token<'t> {
    pub text: &'t str,
    pub offset: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Line,
    Semicolon,
    OpeningBrace,
    ClosingBrace,
}

pub struct Clause<'t> {
    pub tokens: Vec<Token<'t>>,
    pub line: u32,
    pub ending: Ending,
}

pub fn is_in_a_word(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '$')
}

pub struct Clauses<'t> {
    text: &'t str,
    at: usize,
    line: u32,
}

impl<'t> Clauses<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { text, at: 0, line: 1 }
    }

    /// Returns the next token, which may be a line break. Spaces and comments are passed over.
    fn token(&mut self) -> Result<Option<Token<'t>>> {
        loop {
            let rest = &self.text[self.at..];
            let Some(first) = rest.chars().next() else { return Ok(None) };
            let unclosed = |what: &str| on_line(self.line, Error::invalid(format!("this {what} is never closed")));
            let (length, is_token) = match first {
                '\n' => (1, true),
                // Text that is copied from a web page has invisible characters around its words.
                _ if first.is_whitespace() || matches!(first, '\u{feff}' | '\u{200b}') => (first.len_utf8(), false),
                _ if first == '#' || rest.starts_with("//") => (rest.find('\n').unwrap_or(rest.len()), false),
                '/' if rest.starts_with("/*") => (rest[2..].find("*/").ok_or_else(|| unclosed("comment"))? + 4, false),
                '"' => {
                    let end = rest[1..].find(['"', '\n']).filter(|&end| rest[1 + end..].starts_with('"'));
                    (end.ok_or_else(|| unclosed("quotation mark"))? + 2, true)
                }
                _ if is_in_a_word(first) => (rest.find(|letter| !is_in_a_word(letter)).unwrap_or(rest.len()), true),
                _ => (first.len_utf8(), true),
            };
            let token = Token { text: &rest[..length], offset: self.at };
            self.at += length;
            if is_token {
                return Ok(Some(token));
            }
            self.line += token.text.matches('\n').count() as u32;
        }
    }

    /// Returns None at the end of the text. A clause may have no tokens, as a lone `}` has none.
    pub fn next_clause(&mut self) -> Result<Option<Clause<'t>>> {
        let (mut tokens, mut line) = (Vec::<Token>::new(), self.line);
        while let Some(token) = self.token()? {
            if tokens.is_empty() {
                line = self.line;
            }
            let is_in_a_for = matches!(tokens[..], [word, bracket, ..] if word.text == "for" && bracket.text == "(");
            let ending = match token.text {
                "\n" => Ending::Line,
                ";" if !is_in_a_for => Ending::Semicolon,
                "{" => Ending::OpeningBrace,
                "}" => Ending::ClosingBrace,
                _ => {
                    tokens.push(token);
                    continue;
                }
            };
            self.line += u32::from(ending == Ending::Line);
            if ending != Ending::Line || !tokens.is_empty() {
                return Ok(Some(Clause { tokens, line, ending }));
            }
        }
        Ok((!tokens.is_empty()).then_some(Clause { tokens, line, ending: Ending::Line }))
    }
}
