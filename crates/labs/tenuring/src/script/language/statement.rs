//! Reads one statement, in the plain spelling or as it is written in Java.

use super::tokens::{Clause, Ending, Token, is_in_a_word};
use super::{Action, FieldName, NameId, Path, Source, USUAL_SIZE};
use faultline_base::words::clipped;
use faultline_base::{Error, Result};
use faultline_core::text::cell::read_size;
use std::collections::{HashMap, HashSet};

const MINOR_COLLECTIONS: [&str; 4] = ["gc", "gc ( )", "minor gc", "young gc"];
const FULL_COLLECTIONS: [&str; 4] = ["full gc", "major gc", "system . gc ( )", "runtime . getruntime ( ) . gc ( )"];
const MODIFIERS: [&str; 9] = ["var", "let", "mut", "const", "final", "static", "public", "private", "protected"];
/// What other languages call `null`. Each is that, unless the program has a variable of this name.
const OTHER_NULLS: [&str; 4] = ["None", "nil", "NULL", "nullptr"];
/// The bytes in an element of an array. Any other element is an `int`, a `float` or a compressed pointer, and takes 4.
const ELEMENT_SIZES: [(&str, u64); 6] =
    [("byte", 1), ("boolean", 1), ("char", 2), ("short", 2), ("long", 8), ("double", 8)];

#[derive(Default)]
pub struct StatementReader<'t> {
    pub names: Vec<String>,
    numbers: HashMap<&'t str, NameId>,
    assigned: HashSet<NameId>,
    /// The variables that were declared in the blocks that are still open, and outside all blocks.
    pub declared: Vec<NameId>,
}

/// Reads digits, which Java may group with `_`. A number past any limit is read as the largest.
pub fn whole_number(text: &str) -> Option<u64> {
    let mut digits = text.chars().filter(|&sign| sign != '_');
    let add = |number: u64, digit: char| Some(number.saturating_mul(10).saturating_add(digit.to_digit(10)?.into()));
    digits.try_fold(0, add).filter(|_| text.starts_with(|first: char| first.is_ascii_digit()))
}

fn is_a_name(token: &Token) -> bool {
    token.text.starts_with(|first: char| is_in_a_word(first) && !first.is_ascii_digit())
}

fn spelt<'t>(text: &'t str, tokens: &[Token]) -> &'t str {
    tokens.first().zip(tokens.last()).map_or("", |(first, last)| &text[first.offset..last.offset + last.text.len()])
}

fn mistake(text: &str, tokens: &[Token], cause: &str) -> Error {
    Error::invalid(format!("“{}” {cause}", clipped(spelt(text, tokens), 40)))
}

/// Counts the tokens of the type at the start, such as `java.util.Map<String, int[]>`. That is 0 if there is none.
fn length_of_type(tokens: &[Token]) -> usize {
    let text_at = |index: usize| tokens.get(index).map_or("", |token| token.text);
    let mut length = usize::from(text_at(0).starts_with(is_in_a_word));
    while length > 0 && text_at(length) == "." && tokens.get(length + 1).is_some_and(is_a_name) {
        length += 2;
    }
    if length > 0 && text_at(length) == "<" {
        let mut depth = 0;
        let closes = |token: &Token| {
            depth += i32::from(token.text == "<") - i32::from(token.text == ">");
            depth == 0
        };
        length += tokens[length..].iter().position(closes).map_or(0, |end| end + 1);
    }
    while length > 0 && (text_at(length), text_at(length + 1)) == ("[", "]") {
        length += 2;
    }
    length
}

/// Takes off the words before a variable that declare it.
fn without_declaration<'a, 't>(mut tokens: &'a [Token<'t>]) -> &'a [Token<'t>] {
    while let [first, second, ..] = tokens
        && MODIFIERS.contains(&first.text)
        && is_a_name(second)
    {
        tokens = &tokens[1..];
    }
    let after_the_type = &tokens[length_of_type(tokens)..];
    if after_the_type.first().is_some_and(is_a_name) { after_the_type } else { tokens }
}

impl<'t> StatementReader<'t> {
    /// Returns None for a clause that does nothing, such as Java's `import` or `Node next;`.
    pub fn read(&mut self, text: &'t str, clause: &Clause<'t>) -> Result<Option<Action>> {
        let tokens = &clause.tokens[..];
        if matches!(tokens, [system, _, stream, ..] if system.text == "System" && ["out", "err"].contains(&stream.text))
            && !tokens.iter().any(|token| ["=", "new"].contains(&token.text))
        {
            return Ok(None);
        }
        if matches!(tokens, [word, bracket, ..] if word.text == "for" && bracket.text == "(") {
            return Err(mistake(
                text,
                tokens,
                "is no loop; write “for (int i = 0; i < 3; i++) { … }”, with the braces",
            ));
        }
        if let Some(index) =
            tokens.windows(3).find(|three| three[0].text == "[" && is_a_name(&three[1]) && three[2].text == "]")
        {
            return Err(mistake(
                text,
                index,
                "needs a number in its brackets; to fill a list in a loop, write “list.add(x)”",
            ));
        }
        if let Some(sign) = tokens.iter().position(|token| token.text == "=") {
            let (left, right) = (&tokens[..sign], &tokens[sign + 1..]);
            if left.is_empty() || right.is_empty() {
                return Err(mistake(text, tokens, "needs something on both sides of the ="));
            }
            let source = self.source(text, right)?;
            let target = self.path(without_declaration(left));
            let target = target.ok_or_else(|| mistake(text, left, "is no variable or field, such as a or a.next"))?;
            let is_declared = without_declaration(left).len() < left.len();
            if target.fields.is_empty() && self.assigned.insert(target.variable) && is_declared {
                self.declared.push(target.variable);
            }
            return Ok(Some(Action::Assign(target, source)));
        }
        if let Some(action) = self.addition(text, tokens) {
            return action.map(Some);
        }
        let words = tokens.iter().take(12).map(|token| token.text).collect::<Vec<_>>().join(" ").to_lowercase();
        let is_a_declaration = tokens.len() > 1 && without_declaration(tokens).len() == 1;
        let is_java = clause.ending == Ending::Semicolon && (is_a_declaration || words.starts_with("import "));
        match &*words {
            words if MINOR_COLLECTIONS.contains(&words) => Ok(Some(Action::MinorCollection)),
            words if FULL_COLLECTIONS.contains(&words) => Ok(Some(Action::FullCollection)),
            words if words.starts_with("repeat") => Err(mistake(text, tokens, "is no loop; write “repeat 3 { … }”")),
            words if words.is_empty() || is_java => Ok(None),
            _ => Err(mistake(text, tokens, "is no statement; write one like “a = new Node”, “a.next = b” or “gc”")),
        }
    }

    /// Forgets the variables that were declared after the first `kept`, and returns them.
    pub fn end_scope(&mut self, kept: usize) -> Vec<NameId> {
        let ended = self.declared.split_off(kept);
        for variable in &ended {
            self.assigned.remove(variable);
        }
        ended
    }

    /// Reads `list.add(x)`. Returns None if the tokens do not have that shape.
    fn addition(&mut self, text: &'t str, tokens: &[Token<'t>]) -> Option<Result<Action>> {
        let bracket = tokens.iter().position(|token| token.text == "(")?;
        let ([list @ .., dot, method], [_, argument @ .., closing]) = tokens.split_at(bracket) else { return None };
        let is_one = (dot.text, closing.text) == (".", ")") && ["add", "append", "push"].contains(&method.text);
        let list = self.path(list).filter(|_| is_one && !argument.is_empty())?;
        Some(self.source(text, argument).map(|source| Action::Append(list, source)))
    }

    fn number(&mut self, name: &'t str) -> NameId {
        *self.numbers.entry(name).or_insert_with(|| {
            self.names.push(name.into());
            self.names.len() as NameId - 1
        })
    }

    fn path(&mut self, tokens: &[Token<'t>]) -> Option<Path> {
        let (variable, mut rest) = tokens.split_first().filter(|(first, _)| is_a_name(first))?;
        let mut path = Path { variable: self.number(variable.text), fields: Vec::new() };
        while !rest.is_empty() {
            let (field, after) = match rest {
                [dot, name, after @ ..] if dot.text == "." && is_a_name(name) => {
                    (FieldName::Named(self.number(name.text)), after)
                }
                [opening, index, closing, after @ ..] if (opening.text, closing.text) == ("[", "]") => {
                    (FieldName::Element(i32::try_from(whole_number(index.text)?).ok()? as u32), after)
                }
                _ => return None,
            };
            path.fields.push(field);
            rest = after;
        }
        Some(path)
    }

    fn source(&mut self, text: &'t str, tokens: &[Token<'t>]) -> Result<Source> {
        match tokens {
            [only] if only.text == "null" => return Ok(Source::Null),
            [first, rest @ ..] if first.text == "new" && rest.first().is_none_or(|next| next.text != ".") => {
                return self.new_object(text, rest);
            }
            _ => {}
        }
        let cause = "is no pointer; write “new Node”, “null”, or a variable or field such as a.next";
        let path = self.path(tokens).ok_or_else(|| mistake(text, tokens, cause))?;
        let is_null = tokens.len() == 1 && OTHER_NULLS.contains(&tokens[0].text);
        Ok(if is_null && !self.assigned.contains(&path.variable) { Source::Null } else { Source::Read(path) })
    }

    /// Reads what follows the word `new`.
    fn new_object(&mut self, text: &'t str, tokens: &[Token<'t>]) -> Result<Source> {
        let (ty, rest) = tokens.split_at(length_of_type(tokens));
        let qualified = ty.iter().take_while(|token| !matches!(token.text, "<" | "["));
        let class = qualified.last().map_or("Object", |token| token.text);
        let size = match rest {
            [] => Some(USUAL_SIZE),
            [opening, inside @ .., closing] => match (opening.text, inside, closing.text) {
                ("(", [], ")") => Some(USUAL_SIZE),
                ("(", [quoted], ")") if quoted.text.starts_with('"') => Some(USUAL_SIZE),
                ("(", _, ")") => size_in(spelt(text, inside)),
                ("[", _, "]") => {
                    let element = ELEMENT_SIZES.iter().find(|(name, _)| *name == class).map_or(4, |(_, size)| *size);
                    size_in(spelt(text, inside)).map(|length| length.saturating_mul(element))
                }
                _ => None,
            },
            _ => None,
        };
        let cause = "is no size, such as (20), (2 kB) or [20]; a field is set on a line of its own";
        Ok(Source::New { size: size.ok_or_else(|| mistake(text, rest, cause))?, class: self.number(class) })
    }
}

/// Reads a size such as `20`, `2 kB` or `4 * 1024`.
fn size_in(text: &str) -> Option<u64> {
    let factor = |text: &str| {
        whole_number(text)
            .or_else(|| read_size(text).filter(|size| *size >= 0.0 && size.fract() == 0.0).map(|size| size as u64))
    };
    text.split('*').try_fold(1_u64, |product, part| Some(product.saturating_mul(factor(part.trim())?)))
}
