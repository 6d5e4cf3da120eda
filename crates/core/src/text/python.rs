//! Reads JSON, JSON Lines and Python literals. The last two are first rewritten as JSON, so that one parser serves all.

use super::json;
use faultline_base::{Result, Value, limits};

/// Tells whether the text starts as a literal does, perhaps after comments, `name =` or the name of a call.
pub fn recognises(text: &str) -> bool {
    let code = after_comments(text);
    // A log's line may start with its time in brackets.
    let is_log_line = code.strip_prefix('[').and_then(|rest| rest.split_once(']')).is_some_and(|(stamp, rest)| {
        !stamp.contains(['[', '"', '\'', '\n'])
            && rest.trim_start_matches(' ').starts_with(|c: char| c.is_alphabetic() || c == '[')
    });
    after_name(code).starts_with(['{', '[', '(']) && !is_log_line || code.starts_with("/*")
}

/// Reads a literal. Several values, on their own lines or between commas, are given as a list.
pub fn parse(text: &str) -> Result<Value> {
    json::parse(text).or_else(|error| {
        let code = after_comments(text);
        let literal = after_name(code).trim_end().trim_end_matches(';');
        // What is skipped becomes blanks, so that an error has the right line and column.
        let skipped = &text[..text.len() - after_name(code).len()];
        let mut speller = Speller { json: skipped.chars().map(blank).collect(), ..Speller::default() };
        speller.respell(literal)?;
        let json: String = speller.json.into_iter().collect();
        let json = if speller.values > 1 { format!("[{json}\n]") } else { json };
        if json == text.trim_end() { Err(error) } else { json::parse(&json) }
    })
}

fn blank(c: char) -> char {
    if c == '\n' { c } else { ' ' }
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '.'
}

pub fn after_comments(text: &str) -> &str {
    let mut rest = text.trim_start();
    while rest.starts_with('#') || rest.starts_with("//") {
        rest = rest.split_once('\n').map_or("", |(_, rest)| rest).trim_start();
    }
    rest
}

/// Passes over `test =` and the `solve` of `solve(…)`.
fn after_name(code: &str) -> &str {
    let assigned = code.trim_start_matches(is_in_word).trim_start_matches(' ').strip_prefix('=');
    let code = assigned.map_or(code, str::trim_start);
    Some(code.trim_start_matches(is_in_word)).filter(|rest| rest.starts_with('(')).unwrap_or(code)
}

struct Bracket {
    opener: char,
    at: usize,
    has_keys: bool,
    is_empty: bool,
    /// Whether these are the round brackets of a call such as `set([1])`, which add no level of nesting.
    is_conversion: bool,
}

#[derive(Default)]
struct Speller {
    json: Vec<char>,
    open: Vec<Bracket>,
    /// How many values stand outside all brackets.
    values: usize,
    needs_comma: bool,
}

impl Speller {
    fn respell(&mut self, mut rest: &str) -> Result<()> {
        let mut converts = false;
        while let Some(first) = rest.chars().next() {
            let (token, after) = rest.split_at(token_length(rest, first));
            rest = after;
            if first.is_whitespace() || first == '#' || token.starts_with("//") || token.starts_with("/*") {
                self.json.extend(token.chars().map(blank));
                continue;
            }
            if !matches!(first, ')' | ']' | '}') {
                self.note(first);
            }
            match token {
                "(" | "[" | "{" if self.open.len() == limits::NESTING => return Err(limits::too_deep()),
                "(" | "[" | "{" => self.open(first, std::mem::take(&mut converts)),
                ")" | "]" | "}" => self.close(first),
                "set" | "frozenset" | "list" | "tuple" | "dict" if rest.starts_with('(') => {
                    converts = token != "dict";
                    self.json.extend(token.chars().map(blank));
                }
                "=" => self.json.push(':'),
                "−" => self.json.push('-'),
                "True" | "False" => self.json.extend(token.to_lowercase().chars()),
                "None" => self.json.extend("null".chars()),
                _ if first.is_ascii_digit() => self.json.extend(token.chars().filter(|c| *c != '_')),
                _ if first == '“' => {
                    self.json.extend(token.chars().map(|c| if matches!(c, '“' | '”') { '"' } else { c }))
                }
                _ => self.json.extend(token.chars()),
            }
        }
        Ok(())
    }

    fn note(&mut self, first: char) {
        if let Some(bracket) = self.open.last_mut() {
            bracket.is_empty = false;
            bracket.has_keys |= matches!((bracket.opener, first), ('{', ':') | ('(', '='));
        } else if first == ',' {
            self.needs_comma = false;
        } else {
            self.values += 1;
            if self.needs_comma && first == '{' {
                self.json.push(',');
            }
            self.needs_comma = false;
        }
    }

    fn open(&mut self, opener: char, is_conversion: bool) {
        self.open.push(Bracket { opener, at: self.json.len(), has_keys: false, is_empty: true, is_conversion });
        self.json.push(if opener == '(' { '[' } else { opener });
    }

    fn close(&mut self, closer: char) {
        let matching = |bracket: &mut Bracket| matches!((bracket.opener, closer), ('(', ')') | ('[', ']') | ('{', '}'));
        let Some(bracket) = self.open.pop_if(matching) else { return self.json.push(closer) };
        let (opener, closer) = match bracket {
            Bracket { is_conversion: true, is_empty: false, .. } => (' ', ' '),
            Bracket { has_keys: true, .. } | Bracket { opener: '{', is_empty: true, .. } => ('{', '}'),
            _ => ('[', ']'),
        };
        self.json[bracket.at] = opener;
        self.json.push(closer);
        self.needs_comma = self.open.is_empty();
    }
}

/// Splits code into tokens. A string, a comment, a word or a number is one token, and so is any other character.
pub fn tokens(mut code: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let token;
        (token, code) = code.split_at(token_length(code, code.chars().next()?));
        Some(token)
    })
}

/// Gives the code from the bracket that it starts with to the one that closes it.
pub fn first_brackets(code: &str) -> Option<&str> {
    let (mut depth, mut length) = (0_usize, 0);
    for token in tokens(code) {
        length += token.len();
        match token {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" if depth == 1 => return Some(&code[..length]),
            ")" | "]" | "}" => depth = depth.checked_sub(1)?,
            _ if depth == 0 => return None,
            _ => {}
        }
    }
    None
}

fn token_length(text: &str, first: char) -> usize {
    let through = |end: Option<usize>, closer: usize| end.map_or(text.len(), |end| end + closer);
    match first {
        '"' | '\'' | '“' => {
            let (closer, mut escaped) = (if first == '“' { '”' } else { first }, true);
            let closes = |c| {
                !std::mem::take(&mut escaped) && {
                    escaped = c == '\\';
                    c == closer
                }
            };
            through(text.find(closes), closer.len_utf8())
        }
        _ if first == '#' || text.starts_with("//") => through(text.find('\n'), 0),
        _ if text.starts_with("/*") => through(text.find("*/"), 2),
        _ if is_in_word(first) => through(text.find(|c| !is_in_word(c)), 0),
        _ => first.len_utf8(),
    }
}
