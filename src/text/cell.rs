//! One value as people type it. Double quotes make text of anything.

use super::json;
use crate::base::number::{number, parse_number};
use crate::base::value::quoted;
use crate::base::{Name, Value};
use crate::draft::Kind;

/// The value of unquoted text.
pub fn bare(text: &str, kind: Kind) -> Value {
    let number = match kind {
        _ if text.is_empty() => return Value::Null,
        Kind::Number | Kind::Whole(_) => parse_number(&text.replace('−', "-")),
        Kind::Name => Name::number_in(text),
        Kind::Text | Kind::Verb(_) => None,
    };
    number.map_or_else(|| text.into(), Value::Number)
}

pub fn read(text: &str, kind: Kind) -> Value {
    let text = text.trim();
    let quoted = text.starts_with('"').then(|| json::parse(text).ok()).flatten();
    quoted.unwrap_or_else(|| bare(text, kind))
}

pub fn write(value: &Value, kind: Kind) -> String {
    match value {
        Value::Null => String::new(),
        Value::Number(value) => number(*value),
        Value::Text(text) if text.contains(char::is_control) || read(text, kind) != *value => quoted(text),
        Value::Text(text) => text.to_string(),
        other => other.to_string(),
    }
}

const SIGNS: [char; 3] = [':', '=', '+'];

fn ends_word(c: char) -> bool {
    c.is_whitespace() || c == ',' || SIGNS.contains(&c)
}

/// A value as one word among others.
pub fn write_word(value: &Value, kind: Kind) -> String {
    match value.text() {
        Some(text) if text.contains(ends_word) || text.starts_with(['#', '"', '{', '[', '(']) => quoted(text),
        _ => write(value, kind),
    }
}

/// Splits a line at spaces and commas. `:`, `=` and `+` are words of their own, and `#` starts a comment.
pub fn words(line: &str) -> Vec<&str> {
    let (mut words, mut rest) = (Vec::new(), line);
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
        let length = match rest.chars().next() {
            None | Some('#') => return words,
            Some('"') => closing_quote(rest).map_or(rest.len(), |end| end + 1),
            Some(sign) if SIGNS.contains(&sign) => 1,
            Some(_) => rest.find(ends_word).unwrap_or(rest.len()),
        };
        words.push(&rest[..length]);
        rest = &rest[length..];
    }
}

pub fn is_sign(word: &str) -> bool {
    word.starts_with(SIGNS)
}

fn closing_quote(text: &str) -> Option<usize> {
    let mut escaped = false;
    let closes = |&(_, c): &(usize, char)| {
        let closes = c == '"' && !escaped;
        escaped = c == '\\' && !escaped;
        closes
    };
    text.char_indices().skip(1).find(closes).map(|(index, _)| index)
}
