use super::expression::Operator;
use super::syntax_error::SyntaxError;
use faultline_base::number::EXACT;
use std::ops::Range;

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Number(f64),
    Truth(bool),
    Word(String),
    Operator(Operator),
    /// `not`, which binds loosely.
    Not,
    /// `!`, which binds tightly.
    Bang,
    Open,
    Close,
    Comma,
    End,
}

/// Longer spellings come first, so that `<=` is not read as `<`.
const OPERATORS: [(&str, Operator); 18] = [
    ("//", Operator::Divide),
    ("<=", Operator::AtMost),
    (">=", Operator::AtLeast),
    ("==", Operator::Equal),
    ("!=", Operator::Unequal),
    ("&&", Operator::And),
    ("||", Operator::Or),
    ("+", Operator::Add),
    ("-", Operator::Subtract),
    ("−", Operator::Subtract),
    ("*", Operator::Multiply),
    ("/", Operator::Divide),
    ("%", Operator::Remainder),
    ("<", Operator::Less),
    (">", Operator::Greater),
    ("≤", Operator::AtMost),
    ("≥", Operator::AtLeast),
    ("≠", Operator::Unequal),
];

/// Common misspellings of operators, each with what was meant. They are looked for before the operators that they start
/// with.
const SLIPS: [(&str, &str); 5] = [("===", "=="), ("!==", "!="), ("=<", "<="), ("=>", ">="), ("<>", "!=")];

/// Splits a condition into tokens, each with its span in characters. The last token is always `End`.
pub fn tokenize(source: &str) -> Result<Vec<(Token, Range<usize>)>, SyntaxError> {
    let (mut tokens, mut rest) = (Vec::new(), source.trim_start());
    let position = |rest: &str| source[..source.len() - rest.len()].chars().count();
    while let Some(first) = rest.chars().next() {
        let (text, token) = next_token(rest, first);
        let span = position(rest)..position(&rest[text.len()..]);
        tokens.push((token.map_err(|cause| SyntaxError::new(span.clone(), cause))?, span));
        rest = rest[text.len()..].trim_start();
    }
    let end = source.trim_end().chars().count();
    tokens.push((Token::End, end..end));
    Ok(tokens)
}

fn next_token(rest: &str, first: char) -> (&str, Result<Token, String>) {
    let in_word = |c: char| c.is_alphanumeric() || c == '_' || c == '.';
    if in_word(first) {
        let text = rest.split(|c| !in_word(c)).next().unwrap_or(rest);
        return (text, if first.is_ascii_digit() || first == '.' { whole_number(text) } else { Ok(word(text)) });
    }
    if let Some((slip, meant)) = SLIPS.iter().find(|(slip, _)| rest.starts_with(slip)) {
        return (slip, Err(format!("write “{meant}”, not “{slip}”")));
    }
    if let Some((text, operator)) = OPERATORS.iter().find(|(text, _)| rest.starts_with(text)) {
        return (text, Ok(Token::Operator(*operator)));
    }
    let token = match first {
        '(' => Ok(Token::Open),
        ')' => Ok(Token::Close),
        ',' => Ok(Token::Comma),
        '!' => Ok(Token::Bang),
        '=' => Err("to compare, write “==”, not “=”".into()),
        '&' => Err("write “and”, not “&”".into()),
        '|' => Err("write “or”, not “|”".into()),
        other => Err(format!("“{other}” has no meaning in a condition")),
    };
    (&rest[..first.len_utf8()], token)
}

fn whole_number(text: &str) -> Result<Token, String> {
    if !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(format!("“{text}” is not a whole number; for a half, say, write “x // 2”"));
    }
    let value = text.parse::<u64>().ok().filter(|value| *value <= EXACT as u64);
    value.map(|value| Token::Number(value as f64)).ok_or_else(|| "this number is past 2^53".into())
}

fn word(text: &str) -> Token {
    match text {
        "true" | "True" => Token::Truth(true),
        "false" | "False" => Token::Truth(false),
        "and" => Token::Operator(Operator::And),
        "or" => Token::Operator(Operator::Or),
        "not" => Token::Not,
        _ => Token::Word(text.into()),
    }
}
