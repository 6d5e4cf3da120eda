//! An array of numbers as books, reports and programs write it: bare, in any brackets, declared, or under its indexes.

use super::{cell, python};
use crate::base::words::clipped;
use crate::base::{Error, Result, Value, limits};
use crate::draft::Kind;

const OPENERS: [char; 7] = ['(', '[', '{', '<', '⟨', '〈', '‹'];
const CLOSERS: [char; 7] = [')', ']', '}', '>', '⟩', '〉', '›'];
/// What stands at index 0 of an array that is counted from 1.
const UNUSED: [&str; 10] = ["-", "–", "—", "_", "·", "∅", "None", "null", "nil", "NULL"];
/// In bytes: of a declaration or a label before the numbers.
const LONGEST_LABEL: usize = 120;

/// More single letters than this are no array from a book.
const MOST_LETTERS: usize = 100;

const INDEX_LABELS: [&str; 12] =
    ["i", "j", "k", "n", "idx", "index", "indexes", "indices", "pos", "position", "slot", "node"];

const INDEX_ROW: &str = "One of the two rows counts up, so it was taken as the indexes and not as keys.";
const UNUSED_FIRST: &str = "The first place of the array is unused, and was left out. Indexes count from 0 here.";

pub struct Array {
    pub numbers: Vec<Value>,
    pub warnings: Vec<String>,
}

/// None unless the text is one array. Rows of two or three numbers are left to the tables, except that a row
/// `1 2 3` counts as indexes if an array `is_expected`.
pub fn read(text: &str, is_expected: bool) -> Option<Result<Array>> {
    if let Some(array) = beside_indexes(text, is_expected).or_else(|| one_index_a_line(text, is_expected).map(Ok)) {
        return Some(array);
    }
    let statement = without_comments(text);
    let marked_out = in_brackets(statement).or_else(|| after_label(statement));
    numbers_in(marked_out.or_else(|| (!is_table(text)).then_some(statement))?)
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, ';' | '|' | '，' | '、')
}

fn number(word: &str) -> Option<f64> {
    // Java and C end a number with a letter for its type.
    let digits = word.strip_suffix(['L', 'f']).unwrap_or(word);
    cell::bare(&digits.replace('–', "-"), Kind::Number).number()
}

fn numbers_in(text: &str) -> Option<Result<Array>> {
    // Slashes are the edges of a tree that is drawn level by level, or LaTeX's spaces.
    let is_filled = |word: &&str| !word.trim_matches(['/', '\\', ',']).is_empty() && *word != "and";
    let words = text.split(is_gap).filter(is_filled).map(|word| word.trim_matches([',', '\\']));
    let mut parts = words.clone().flat_map(|word| word.split(',')).take(limits::ITEMS + 2).peekable();
    if (3..=MOST_LETTERS).contains(&parts.clone().count()) && parts.clone().all(is_letter) {
        return Some(Err(Error::unreadable("these keys are letters, and keys must be numbers")));
    }
    let warnings = parts.next_if(|first| UNUSED.contains(first)).map(|_| UNUSED_FIRST.into()).into_iter().collect();
    let mut parts: Vec<&str> = parts.collect();
    // An array may have room to spare.
    while parts.pop_if(|last| UNUSED.contains(last)).is_some() {}
    let numbers: Vec<Value> = parts.into_iter().map(|part| number(part).map(Value::from)).collect::<Option<_>>()?;
    numbers.first()?;
    // Among numbers that something else separates, a comma may be a decimal mark.
    let is_one_run = words.clone().count() == 1
        || text.trim().lines().all(|line| !line.trim().contains(is_gap) && line.matches(',').count() > 1);
    let doubtful = words.clone().find(|word| word.contains(',') && !is_one_run);
    Some(limits::at_most(numbers.len(), limits::ITEMS, "or more keys").and_then(|()| match doubtful {
        Some(word) => Err(Error::unreadable(format!(
            "“{}” may be one key or several: write decimals with a point, and put a space between keys",
            clipped(word, 40)
        ))),
        None => Ok(Array { numbers, warnings }),
    }))
}

fn is_letter(word: &str) -> bool {
    let mut letters = word.trim_matches(['\'', '"']).chars();
    letters.next().is_some_and(char::is_alphabetic) && letters.next().is_none()
}

/// Without the lines of comment before the array, and a comment after it.
fn without_comments(text: &str) -> &str {
    let code = python::after_comments(text).trim_end();
    let last_line = code.rfind('\n').unwrap_or(0);
    let comment = ["//", "#"].iter().filter_map(|mark| code[last_line..].find(mark)).min();
    comment.map_or(code, |at| &code[..last_line + at])
}

/// What the innermost brackets hold, as in `int a[] = {…};`, `np.array([…])` or `$A = \langle … \rangle$`.
fn in_brackets(text: &str) -> Option<&str> {
    let (before, inside, after) = match text.split_once("\\langle") {
        Some((before, rest)) => rest.split_once("\\rangle").map(|(inside, after)| (before, inside, after))?,
        None => {
            let (before, rest) = text.rsplit_once(OPENERS)?;
            rest.split_once(CLOSERS).map(|(inside, after)| (before, inside, after))?
        }
    };
    let after = after.split_once(", dtype").map_or(after, |(after, _)| after);
    let is_ending = |c: char| c.is_whitespace() || CLOSERS.contains(&c) || ";.$\\".contains(c);
    (is_label(before) && after.chars().all(is_ending)).then_some(inside)
}

/// The numbers of `A = 1, 6, 2` or `Keys: 1 6 2`. One number alone is more likely a setting.
fn after_label(text: &str) -> Option<&str> {
    let (label, rest) = text.split_once(['=', ':'])?;
    let is_list = rest.trim().contains(|c| is_gap(c) || c == ',') && !is_table(rest);
    (label.starts_with(char::is_alphabetic) && is_label(label) && is_list).then(|| rest.trim_end_matches('.'))
}

/// Commas, quotes and a second statement belong to something that is more than an array.
fn is_label(text: &str) -> bool {
    text.len() <= LONGEST_LABEL && !text.trim().contains([',', '"', '\'', '’', '‘', '\n'])
}

/// The cells of a drawn row, without its label and its borders.
fn cells(line: &str) -> Vec<&str> {
    let words = line.split(|c| is_gap(c) || ",&│".contains(c)).map(|word| word.trim_matches(['[', ']', '\\']));
    let is_label = |word: &&str| number(word).is_none() && !UNUSED.contains(word);
    words.filter(|word| !word.is_empty()).take(limits::ITEMS).skip_while(is_label).collect()
}

/// The first of some indexes, if they count up from 0 or from 1.
fn first_index(indexes: &[&str]) -> Option<f64> {
    let first = number(indexes.first()?).filter(|first| [0.0, 1.0].contains(first))?;
    indexes.iter().zip(0_u32..).all(|(index, place)| number(index) == Some(first + f64::from(place))).then_some(first)
}

/// Two rows, of which one counts up.
fn beside_indexes(text: &str, is_expected: bool) -> Option<Result<Array>> {
    let is_border = |line: &&str| !line.contains(|c: char| c.is_ascii_digit());
    let lines: Vec<&str> = text.lines().filter(|line| !is_border(line)).take(3).collect();
    match lines[..] {
        [upper, lower] => under_indexes(upper, lower, is_expected)
            .or_else(|| under_indexes(lower, upper, false).filter(|_| cells(lower).len() > 3))
            .map(Ok),
        [upper, lower, _] if cells(upper).len() > 3 && first_index(&cells(upper)) == Some(0.0) => {
            under_indexes(upper, lower, false).map(|_| {
                Err(Error::unreadable(
                    "the first row is indexes, and several arrays stand under it; give one at a time",
                ))
            })
        }
        _ => None,
    }
}

fn under_indexes(index_row: &str, key_row: &str, is_expected: bool) -> Option<Array> {
    let mut labels = index_row.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).peekable();
    let is_labelled = labels.peek().is_some();
    let is_index_row = !is_labelled || labels.any(|word| INDEX_LABELS.contains(&&*word.to_lowercase()));
    let (indexes, mut keys) = (cells(index_row), cells(key_row));
    let is_from_0 = first_index(&indexes).filter(|_| is_index_row)? == 0.0;
    let is_no_table = indexes.len() > 3 || indexes.len() == 3 && (is_expected || is_labelled || is_from_0);
    // Counted from 1 and with no label, a longer first row is more likely keys that run over two lines.
    let fits = keys.len() == indexes.len() || keys.len() < indexes.len() && (is_from_0 || is_labelled);
    while keys.pop_if(|last| UNUSED.contains(last)).is_some() {}
    let is_first_unused = UNUSED.contains(keys.first().filter(|_| is_no_table && fits)?);
    let numbers =
        keys[usize::from(is_first_unused)..].iter().map(|key| number(key).map(Value::from)).collect::<Option<_>>()?;
    let warnings = [INDEX_ROW].into_iter().chain(is_first_unused.then_some(UNUSED_FIRST));
    Some(Array { numbers, warnings: warnings.map(String::from).collect() })
}

/// Lines such as `a[0] = 10`, or `0: 10` if an array `is_expected`.
fn one_index_a_line(text: &str, is_expected: bool) -> Option<Array> {
    let lines = text.lines().filter(|line| !line.trim().is_empty()).take(limits::ITEMS + 1);
    let (indexes, numbers): (Vec<&str>, Vec<Value>) = lines
        .map(|line| {
            let (place, key) = line.split_once(['=', ':'])?;
            let in_brackets = place.trim().strip_suffix(']').and_then(|place| place.split_once('['));
            let index = in_brackets.map(|(_, index)| index).or(is_expected.then_some(place))?;
            Some((index.trim(), Value::from(number(key.trim().trim_end_matches([';', ',']))?)))
        })
        .collect::<Option<_>>()?;
    first_index(&indexes).map(|_| Array { numbers, warnings: Vec::new() })
}

/// Several rows, all of two cells or all of three.
fn is_table(text: &str) -> bool {
    let width = |line: &str| line.split(|c| is_gap(c) || c == ',').filter(|word| !word.is_empty()).take(4).count();
    let mut widths = text.lines().map(width).filter(|width| *width > 0).peekable();
    let Some(first @ (2 | 3)) = widths.next() else { return false };
    widths.peek().is_some() && widths.all(|width| width == first)
}
