//! Spells out the short ways in which exercises and programs list operations: `P R I O *`, and a loop over some keys.

use faultline_base::limits;
use faultline_base::number::parse_number;
use std::borrow::Cow;

/// A line of text after its number. All the operations that a line stands for keep its number.
pub type Line<'a> = (usize, Cow<'a, str>);

pub fn spelt_out(text: &str) -> Vec<Line<'_>> {
    let mut lines: Vec<Line> = Vec::new();
    let mut rest = (1..).zip(text.lines()).peekable();
    while let Some((number, line)) = rest.next() {
        // One more line than the limit is enough for the text to be refused.
        let room = (limits::ITEMS + 1).saturating_sub(lines.len());
        if let Some(operations) = keys_and_stars(line) {
            lines.extend(operations.into_iter().take(room.max(1)).map(|operation| (number, operation.into())));
        } else if let Some((variable, values, on_this_line)) = loop_header(line, &mut lines, room) {
            let mut body = vec![(number, on_this_line)];
            body.extend(std::iter::from_fn(|| rest.next_if(|(_, next)| indent(next) > indent(line))));
            body.retain(|(_, line)| !line.trim().is_empty());
            let rounds = values
                .iter()
                .flat_map(|value| body.iter().map(move |(number, line)| (*number, with_value(line, variable, value))));
            lines.extend(rounds.take(room.max(1)).map(|(number, line)| (number, line.into())));
        } else {
            lines.push((number, line.into()));
        }
    }
    lines
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

fn is_one_letter(word: &str) -> bool {
    word.chars().count() == 1 && word.chars().all(char::is_alphabetic)
}

/// Reads a line in which a key is inserted and a star extracts, as in Sedgewick's exercises.
pub fn keys_and_stars(line: &str) -> Option<Vec<String>> {
    let line = line.trim();
    // A line that starts with its only star is an item of a list, and a line of nothing but stars is a rule.
    if !line.trim_start_matches(['*', ' ']).contains('*') {
        return None;
    }
    let words: Vec<&str> = match line.chars().all(|sign| sign == '*' || sign == ' ' || sign.is_uppercase()) {
        true => line.matches(|sign| sign != ' ').collect(),
        false => line.split([' ', '\t', ',']).filter(|word| !word.is_empty()).collect(),
    };
    let operation = |word: &str| match word {
        "*" => Some("extract".into()),
        key => (is_one_letter(key) || parse_number(key).is_some()).then(|| format!("insert {key}")),
    };
    words.into_iter().map(operation).collect()
}

/// Reads `for key in [6, 2, 9]:`. Gives the variable, its values, and what follows the colon. If the loop names a list that
/// an earlier line has made, that line is taken out, since it is not the heap.
fn loop_header<'a>(line: &'a str, earlier: &mut Vec<Line>, most: usize) -> Option<(&'a str, Vec<String>, &'a str)> {
    let (variable, rest) = line.trim_start().strip_prefix("for ")?.split_once(" in ")?;
    let (over, body) = rest.split_once(':')?;
    let over = over.trim();
    let values = if let Some(bounds) = over.strip_prefix("range") {
        let bounds: Vec<i64> = items(bounds)?.iter().map(|bound| bound.parse().ok()).collect::<Option<_>>()?;
        let (from, to, step) = match bounds[..] {
            [to] => (0, to, 1),
            [from, to] => (from, to, 1),
            [from, to, step] if step != 0 => (from, to, step),
            _ => return None,
        };
        let numbers = std::iter::successors(Some(from), |number| number.checked_add(step));
        numbers
            .take_while(|number| if step > 0 { *number < to } else { *number > to })
            .take(most)
            .map(|number| number.to_string())
            .collect()
    } else if let Some(values) = items(over) {
        values
    } else {
        let made = |(_, line): &Line| items(line.trim().strip_prefix(over)?.trim_start().strip_prefix('=')?);
        // A list that a loop goes over stands near the top, before any operation.
        let (place, values) =
            earlier.iter().take(20).enumerate().find_map(|(place, line)| Some((place, made(line)?)))?;
        earlier.remove(place);
        values
    };
    Some((variable.trim(), values, body))
}

fn items(list: &str) -> Option<Vec<String>> {
    let inside = list.trim().strip_prefix(['[', '('])?.strip_suffix([']', ')'])?;
    let items = inside.split(',').map(str::trim).filter(|item| !item.is_empty());
    items.map(|item| (!item.contains(['(', '[', ' '])).then(|| item.into())).collect()
}

/// Puts a value in the place of each word that is the variable's name.
fn with_value(line: &str, variable: &str, value: &str) -> String {
    let is_in_a_name = |sign: char| sign.is_alphanumeric() || sign == '_';
    let replaced = |piece: &str| {
        let word = piece.trim_end_matches(|sign| !is_in_a_name(sign));
        if word == variable { format!("{value}{}", &piece[word.len()..]) } else { piece.into() }
    };
    line.split_inclusive(|sign| !is_in_a_name(sign)).map(replaced).collect()
}
