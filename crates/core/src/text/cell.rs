//! One value as people type it. Double quotes make text of anything.

use super::json;
use super::table::numbers::unit;
use crate::draft::Kind;
use faultline_base::number::{is_whole, number, parse_number, round_size};
use faultline_base::value::quoted;
use faultline_base::{Error, Name, Value};

/// The apostrophe, and what phones and word processors put in its place.
pub const APOSTROPHES: [char; 8] = ['\'', '`', '’', '‘', 'ʼ', '′', '´', '＇'];
/// Text copied from web pages and chats has these around its words.
const INVISIBLE: [char; 6] = ['\u{200b}', '\u{200e}', '\u{200f}', '\u{2060}', '\u{feff}', '\u{ad}'];

/// Gives the value that a text without quotes stands for, in a cell of this kind.
pub fn bare(text: &str, kind: Kind) -> Value {
    let number = match kind {
        _ if text.is_empty() => return Value::Null,
        Kind::Number | Kind::Whole(_) | Kind::Key => parse_number(&text.replace('−', "-")),
        Kind::Name => Name::number_in(text),
        Kind::Bytes(_) => read_size(&text.replace('−', "-")),
        Kind::Text | Kind::Lines | Kind::Verb(_) => None,
    };
    number.map_or_else(|| text.into(), Value::Number)
}

/// Reads a number of bytes, which may have a unit, as in `20`, `2 kB` or `1.5M`.
pub fn read_size(text: &str) -> Option<f64> {
    let digits = text.trim_end_matches(char::is_alphabetic);
    let number = parse_number(digits.trim_end())?;
    match &text[digits.len()..] {
        "" => Some(number),
        word => unit(word).map(|bytes| if bytes > 1.0 { (number * bytes).round() } else { number }),
    }
}

/// Writes a value for a text field of its own, where a size can have its unit.
pub fn write_with_unit(value: &Value, kind: Kind) -> String {
    match (value.number(), kind) {
        (Some(bytes), Kind::Bytes(_)) if bytes >= 0.0 && is_whole(bytes) => {
            round_size(bytes as u64).unwrap_or_else(|| format!("{} B", number(bytes)))
        }
        _ => write(value, kind),
    }
}

pub fn read(text: &str, kind: Kind) -> Value {
    let text = text.trim_matches(|c: char| c.is_whitespace() || INVISIBLE.contains(&c));
    let text = without_markup(text);
    let quoted = text.starts_with('"').then(|| json::parse(text).ok()).flatten();
    let lifetime = text.strip_prefix(APOSTROPHES).filter(|_| kind == Kind::Text).map(|name| format!("'{name}").into());
    quoted.or(lifetime).unwrap_or_else(|| bare(text, kind))
}

/// Drops the marks that Markdown puts around code or bold type.
pub fn without_markup(text: &str) -> &str {
    let inside = |mark: &str| {
        text.strip_prefix(mark)?.strip_suffix(mark).filter(|inside| !inside.is_empty() && !inside.contains(mark))
    };
    inside("`").or_else(|| inside("**")).unwrap_or(text)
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

/// Words that a lab may read as part of a statement.
const CONNECTIVES: [&str; 6] = ["and", "where", "outlives", "contains", "live", "is"];

fn ends_word(c: char) -> bool {
    c.is_whitespace() || c == ',' || SIGNS.contains(&c)
}

/// Writes a value as one word among others, in quotes if it would otherwise be misread.
pub fn write_word(value: &Value, kind: Kind) -> String {
    match value.text() {
        Some(text)
            if text.contains(ends_word)
                || text.starts_with(['#', '"', '{', '[', '(', '-', '*', '•', '⊇', '>', '`']) =>
        {
            quoted(text)
        }
        Some(text)
            if text.contains([';', '@', '：', '"', '{'])
                || text.ends_with(['.', '/'])
                || CONNECTIVES.contains(&text) =>
        {
            quoted(text)
        }
        _ => write(value, kind),
    }
}

/// Splits a line at spaces and commas. `:`, `=` and `+` are words of their own, and `#` starts a comment.
pub fn words(line: &str) -> Vec<&str> {
    std::iter::successors(first_word(line), |(_, rest)| first_word(rest)).map(|(word, _)| word).collect()
}

/// Gives the first of a line's `words`, and the text after it.
pub fn first_word(line: &str) -> Option<(&str, &str)> {
    let rest = line.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
    let length = match rest.chars().next().filter(|first| *first != '#')? {
        '"' => closing_quote(rest).map_or(rest.len(), |end| end + 1),
        sign if SIGNS.contains(&sign) => 1,
        _ => unquoted_length(rest),
    };
    Some(rest.split_at(length))
}

/// Measures the unquoted word at the start of a text. The plus sign of a number such as `1.00E+02` does not end it.
fn unquoted_length(text: &str) -> usize {
    let end_after = |start: usize| text[start..].find(ends_word).map_or(text.len(), |length| start + length);
    let mut end = end_after(0);
    // Several numbers may stand in one word, between semicolons or in braces.
    while let Some(mantissa) = text[..end].strip_suffix(['e', 'E'])
        && mantissa.rsplit([';', '|', '{', '[']).next().is_some_and(|digits| parse_number(digits).is_some())
        && text[end..].strip_prefix('+').is_some_and(|exponent| exponent.starts_with(|c: char| c.is_ascii_digit()))
    {
        end = end_after(end + 1);
    }
    end
}

pub fn without_comment(line: &str) -> &str {
    let rest = std::iter::successors(Some(line), |rest| first_word(rest).map(|(_, rest)| rest)).last();
    &line[..line.len() - rest.map_or(0, str::len)]
}

/// Splits a text at separators that are not in double quotes. `is_separator` is given a character, and the text after
/// it.
pub fn split_outside_quotes(text: &str, is_separator: impl Fn(char, &str) -> bool) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let (piece, mut at) = (rest.take()?, 0);
        while let Some(c) = piece[at..].chars().next() {
            let after = &piece[at + c.len_utf8()..];
            if is_separator(c, after) {
                rest = Some(after);
                break;
            }
            at += if c == '"' {
                closing_quote(&piece[at..]).map_or(piece.len() - at, |end| end + 1)
            } else {
                c.len_utf8()
            };
        }
        Some(&piece[..at])
    })
}

pub fn stray_sign(sign: &str) -> Error {
    Error::unreadable(format!("“{sign}” does not belong here; put a name that holds it in double quotes"))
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
