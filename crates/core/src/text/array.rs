//! An array of keys as books, reports and programs write it: bare, in any brackets, declared, or under its indexes.

use super::{cell, python};
use crate::draft::Kind;
use faultline_base::words::clipped;
use faultline_base::{Error, Result, Value, limits};

const OPENERS: [char; 7] = ['(', '[', '{', '<', '⟨', '〈', '‹'];
const CLOSERS: [char; 7] = [')', ']', '}', '>', '⟩', '〉', '›'];
/// What stands at index 0 of an array that is counted from 1.
const UNUSED: [&str; 10] = ["-", "–", "—", "_", "·", "∅", "None", "null", "nil", "NULL"];
/// The most bytes of a declaration or a label that stands before the numbers.
const LONGEST_LABEL: usize = 120;

const INDEX_LABELS: [&str; 12] =
    ["i", "j", "k", "n", "idx", "index", "indexes", "indices", "pos", "position", "slot", "node"];

const INDEX_ROW: &str = "One of the two rows counts up, so it was taken as the indexes and not as keys.";
const UNUSED_FIRST: &str = "The first place of the array is unused, so its keys start at index 1.";

pub struct Array {
    /// The keys are either all numbers or all words.
    pub keys: Vec<Value>,
    /// The index of the first key, if the text shows it.
    pub first_index: Option<usize>,
    pub warnings: Vec<String>,
}

impl Array {
    pub fn of(keys: Vec<Value>) -> Self {
        Self { keys, first_index: None, warnings: Vec::new() }
    }

    fn after_an_unused_place(mut self, is_so: bool) -> Self {
        if is_so {
            self.first_index = Some(1);
            self.warnings.push(UNUSED_FIRST.into());
        }
        self
    }
}

/// Reads a text that is one array, and returns None for any other. Rows of two or three numbers are left to be read as
/// a table, except that a row `1 2 3` counts as indexes if an array `is_expected`.
pub fn read(text: &str, is_expected: bool) -> Option<Result<Array>> {
    let indexed = || one_index_a_line(text, is_expected).or_else(|| words_under_indexes(text)).map(Ok);
    if let Some(array) = beside_indexes(text, is_expected).or_else(indexed) {
        return Some(array);
    }
    let statement = without_comments(text);
    let (bracketed, labelled) = (in_brackets(statement), after_label(statement));
    let list = bracketed.or(labelled).or_else(|| (!is_table(text)).then_some(statement))?;
    // Parentheses also hold the arguments of a call, and a label also starts a message.
    let is_surely_a_list =
        if bracketed.is_some() { !statement.contains('(') } else { is_expected && labelled.is_none() };
    numbers_in(list).or_else(|| words_in(list, is_surely_a_list)).or_else(|| no_number_in(list).map(Err))
}

/// Tells whether a word is what programs print for a value that is not a finite number.
pub fn is_no_finite_number(word: &str) -> bool {
    let word = word.trim_start_matches(['-', '+', '−']).to_lowercase();
    ["nan", "na", "n/a", "inf", "infinity", "∞", "int_min", "int_max"].contains(&&*word)
}

/// Gives the error for a list that would be all numbers, but for a word such as `NaN`.
fn no_number_in(text: &str) -> Option<Error> {
    let words = text.split(|c| is_gap(c) || c == ',').filter(|word| !word.is_empty()).take(limits::ITEMS);
    let (place, word) = (1..).zip(words.clone()).find(|(_, word)| number(word).is_none())?;
    let is_a_list = words.clone().all(|word| number(word).is_some() || is_no_finite_number(word))
        && words.clone().any(|word| number(word).is_some());
    let remedy = if place == 1 { "; if it only fills an unused index 0, write None in its place" } else { "" };
    is_a_list.then(|| Error::invalid(format!("key {place}, “{word}”, is not a finite number{remedy}")))
}

/// Tells whether a word that is not in quotes stands for an unused place.
pub fn marks_no_key(word: &str) -> bool {
    UNUSED.contains(&word)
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
    let is_first_unused = parts.next_if(|first| UNUSED.contains(first)).is_some();
    let mut parts: Vec<&str> = parts.collect();
    // Unused places at the end are the array's spare room, and are dropped.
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
        None => Ok(Array::of(numbers).after_an_unused_place(is_first_unused)),
    }))
}

/// Reads keys that are words. A sentence is a list of words too, so the keys have to be single letters, quoted or
/// between commas, unless the text `is_surely_a_list`.
fn words_in(text: &str, is_surely_a_list: bool) -> Option<Result<Array>> {
    let pieces = cell::split_outside_quotes(text, |c, _| is_gap(c) || c == ',').filter(|piece| !piece.is_empty());
    let pieces: Vec<&str> = pieces.take(limits::ITEMS + 2).collect();
    let is_first_unused = UNUSED.contains(pieces.first()?);
    let pieces = without_spare_room(&pieces[usize::from(is_first_unused)..]);
    let keys: Vec<Value> = pieces.iter().map(|piece| word(piece)).collect::<Option<_>>()?;
    let is_marked = |piece: &&str| piece.chars().nth(1).is_none() || piece.starts_with(['"', '\'']);
    let stands_out = pieces.iter().all(is_marked) || text.matches(',').count() + 1 >= keys.len();
    let is_one_row = text.trim().lines().count() == 1 || text.trim().lines().count() == keys.len();
    let is_a_list = keys.len() >= 3 && stands_out || keys.len() >= 2 && is_surely_a_list && is_one_row;
    let within_limit = limits::at_most(keys.len(), limits::ITEMS, "or more keys");
    is_a_list.then(|| within_limit.map(|()| Array::of(keys).after_an_unused_place(is_first_unused)))
}

fn without_spare_room<'a>(pieces: &'a [&'a str]) -> &'a [&'a str] {
    &pieces[..pieces.iter().rposition(|piece| !UNUSED.contains(piece)).map_or(0, |last| last + 1)]
}

fn word(text: &str) -> Option<Value> {
    let is_plain = text.starts_with(char::is_alphabetic) && text.chars().all(|c| c.is_alphanumeric() || c == '-');
    match text.strip_prefix('\'').and_then(|inside| inside.strip_suffix('\'')) {
        Some(inside) => Some(inside.into()),
        None => (is_plain || text.len() > 2 && text.starts_with('"') && text.ends_with('"'))
            .then(|| cell::read(text, Kind::Key)),
    }
}

/// Drops the lines of comment before the array, and a comment after it.
fn without_comments(text: &str) -> &str {
    let code = python::after_comments(text).trim_end();
    let last_line = code.rfind('\n').unwrap_or(0);
    let comment = ["//", "#"].iter().filter_map(|mark| code[last_line..].find(mark)).min();
    comment.map_or(code, |at| &code[..last_line + at])
}

/// Gives what the innermost brackets hold, as in `int a[] = {…};`, `np.array([…])` or `$A = \langle … \rangle$`.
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

/// Gives the numbers of `A = 1, 6, 2` or `Keys: 1 6 2`. One number alone is more likely a setting, so it is not taken.
fn after_label(text: &str) -> Option<&str> {
    let (label, rest) = text.split_once(['=', ':'])?;
    let is_list = rest.trim().contains(|c| is_gap(c) || c == ',') && !is_table(rest);
    (label.starts_with(char::is_alphabetic) && is_label(label) && is_list).then(|| rest.trim_end_matches('.'))
}

/// Tells whether a text could be an array's label. Commas, quotes and a second statement belong to something that is
/// more than an array.
fn is_label(text: &str) -> bool {
    text.len() <= LONGEST_LABEL && !text.trim().contains([',', '"', '\'', '’', '‘', '\n'])
}

/// Lists what stands between the borders of a row that is drawn as a table.
fn pieces_of(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split(|c| is_gap(c) || ",&│".contains(c)).map(|word| word.trim_matches(['[', ']', '\\']));
    words.filter(|word| !word.is_empty())
}

/// Gives the cells of a row of numbers, without its label.
fn cells(line: &str) -> Vec<&str> {
    let is_label = |word: &&str| number(word).is_none() && !UNUSED.contains(word);
    pieces_of(line).take(limits::ITEMS).skip_while(is_label).collect()
}

/// Gives the first of these indexes, if they count up from 0 or from 1.
fn first_index(indexes: &[&str]) -> Option<f64> {
    let first = number(indexes.first()?).filter(|first| [0.0, 1.0].contains(first))?;
    indexes.iter().zip(0_u32..).all(|(index, place)| number(index) == Some(first + f64::from(place))).then_some(first)
}

/// Reads two rows, of which one counts up and so holds the indexes.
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
    // If the first row counts from 1, has no label and is the longer one, the text is more likely keys that run over
    // two lines.
    let fits = keys.len() == indexes.len() || keys.len() < indexes.len() && (is_from_0 || is_labelled);
    while keys.pop_if(|last| UNUSED.contains(last)).is_some() {}
    let is_first_unused = UNUSED.contains(keys.first().filter(|_| is_no_table && fits)?);
    let numbers =
        keys[usize::from(is_first_unused)..].iter().map(|key| number(key).map(Value::from)).collect::<Option<_>>()?;
    Some(with_index_row(numbers, is_from_0, is_first_unused))
}

fn with_index_row(keys: Vec<Value>, is_from_0: bool, is_first_unused: bool) -> Array {
    let array = Array { keys, first_index: Some(usize::from(!is_from_0)), warnings: vec![INDEX_ROW.into()] };
    array.after_an_unused_place(is_first_unused)
}

/// Reads keys that are words, under a row of indexes. A label cannot be told from a key, so the keys are the last words
/// of the row, one for each index.
fn words_under_indexes(text: &str) -> Option<Array> {
    let lines: Vec<&str> = text.lines().filter(|line| line.contains(char::is_alphanumeric)).take(3).collect();
    let [index_row, key_row] = lines[..] else { return None };
    let (indexes, pieces): (_, Vec<&str>) = (cells(index_row), pieces_of(key_row).take(limits::ITEMS).collect());
    let is_from_0 = first_index(&indexes).filter(|_| indexes.len() > 3)? == 0.0;
    let labels = pieces.len().checked_sub(indexes.len()).filter(|labels| *labels <= 1)?;
    let is_first_unused = UNUSED.contains(&pieces[labels]);
    let used = without_spare_room(&pieces[labels + usize::from(is_first_unused)..]);
    let keys = used.iter().map(|piece| word(piece)).collect::<Option<_>>()?;
    Some(with_index_row(keys, is_from_0, is_first_unused))
}

/// Reads lines such as `a[0] = 10`, or such as `0: 10` if an array `is_expected`.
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
    first_index(&indexes).map(|first| Array { first_index: Some(first as usize), ..Array::of(numbers) })
}

/// Tells whether the text has several rows, which all have two cells or all have three.
fn is_table(text: &str) -> bool {
    let width = |line: &str| line.split(|c| is_gap(c) || c == ',').filter(|word| !word.is_empty()).take(4).count();
    let mut widths = text.lines().map(width).filter(|width| *width > 0).peekable();
    let Some(first @ (2 | 3)) = widths.next() else { return false };
    widths.peek().is_some() && widths.all(|width| width == first)
}
