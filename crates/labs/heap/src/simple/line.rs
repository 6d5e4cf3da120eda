//! Writes and reads the keys as one line of text. An element keeps its id, and so its operations, while other keys are
//! typed around it.

use super::alignment::origins;
use crate::convention::Convention;
use crate::operation_kind::OperationKind;
use crate::schema::{ELEMENTS, FIELDS, OPS};
use crate::schema_change::{to_script, with_simplest_schema};
use crate::typed::{about_another_base, filler, fit_order, recognises};
use faultline_base::{Draft, Result, Value, limits, list};
use faultline_core::draft::Kind;
use faultline_core::text::array::{self, Array};
use faultline_core::text::cell;
use faultline_core::text::parsed::Parsed;
use std::collections::HashSet;

/// An array with more keys than this is not shown as a line.
pub const MOST_KEYS: usize = 2_000;

pub fn write(draft: &Draft) -> Option<String> {
    let rows = Some(draft.get(ELEMENTS.key).items()).filter(|rows| rows.len() <= MOST_KEYS)?;
    let word = |row: &Value| match row.at(1).text() {
        // A word with any other character is quoted, since it might be read as part of an array's syntax.
        Some(word) if !word.chars().all(char::is_alphabetic) || array::marks_no_key(word) => row.at(1).to_string(),
        _ => cell::write_word(row.at(1), Kind::Key),
    };
    Some(rows.iter().map(word).collect::<Vec<_>>().join(" "))
}

/// Tells whether a text has only keys and comments: no operation, no setting, no table and no JSON.
pub fn has_only_keys(text: &str) -> bool {
    let text = without_comments(text);
    let is_json = text.starts_with('{') && text.contains(':');
    let states_a_field = |line: &str| match cell::words(line)[..] {
        [name, "=" | ":", ..] => FIELDS.iter().any(|field| field.key == name || field.other_spelling == Some(name)),
        _ => false,
    };
    if is_json || text.lines().any(states_a_field) || recognises(&text) {
        return false;
    }
    !text.contains('\n') || array::read(&text, true).is_some()
}

fn without_comments(text: &str) -> String {
    let lines: Vec<&str> = text.lines().map(cell::without_comment).filter(|line| !line.trim().is_empty()).collect();
    lines.join("\n").trim().into()
}

pub fn read(text: &str, before: &Draft) -> Result<Parsed> {
    let Array { keys, first_index, mut warnings } = keys_in(&without_comments(text))?;
    let mut draft = before.clone();
    to_script(&mut draft);
    if first_index != Some(1) {
        // The keys need not be a heap, since every button puts a build before its operation if they are not.
        warnings.extend(filler::doubt(&keys, true));
    }
    let rows = with_ids(keys, &draft);
    let ops = still_possible(draft.get(OPS.key).items(), draft.get(ELEMENTS.key).items(), &rows);
    draft.set(ELEMENTS.key, rows.into());
    draft.set(OPS.key, ops);
    match Convention::chosen_in(before) {
        Some(chosen) => warnings.extend(about_another_base(first_index, Some(chosen))),
        None => {
            Convention { base: first_index.unwrap_or(0), ..Convention::default() }.state_in(&mut draft);
            warnings.extend(fit_order(&mut draft));
        }
    }
    Ok(Parsed { warnings, ..Parsed::new(with_simplest_schema(draft)) })
}

/// Reads keys as an array in any usual notation, or else word by word. Numbers among words are refused later, when the
/// input is checked.
pub fn keys_in(text: &str) -> Result<Array> {
    array::read(text, true).unwrap_or_else(|| {
        // An array that is being typed lacks its closing bracket.
        let inside = text.trim().trim_start_matches(['[', '{', '(']).trim_end_matches([']', '}', ')']);
        let words = cell::split_outside_quotes(inside, |c, _| c.is_whitespace() || c == ',');
        let keys: Vec<Value> = words.map(|word| cell::read(word, Kind::Key)).filter(|key| !key.is_null()).collect();
        limits::at_most(keys.len(), limits::ITEMS, "keys").map(|()| Array::of(keys))
    })
}

/// Makes a row for each key. A key that was there before, or that was typed over one, keeps that element's id.
fn with_ids(keys: Vec<Value>, before: &Draft) -> Vec<Value> {
    let old = before.get(ELEMENTS.key).items();
    let old_keys: Vec<&Value> = old.iter().map(|row| row.at(1)).collect();
    let origins = origins(&old_keys, &keys.iter().collect::<Vec<_>>());
    let mut new_ids = unused_ids(before);
    let row = |(key, origin): (Value, Option<usize>)| match origin {
        Some(index) => list![old[index].at(0), key],
        None => list![new_ids.next(), key],
    };
    keys.into_iter().zip(origins).map(row).collect()
}

/// Returns the operations that are still possible. It drops those on elements that are gone, and those whose key is a
/// number among words or a word among numbers.
fn still_possible(ops: &[Value], old: &[Value], new: &[Value]) -> Value {
    let ids = |rows: &[Value]| rows.iter().map(|row| row.at(0).to_string()).collect::<HashSet<_>>();
    let mut gone = &ids(old) - &ids(new);
    let is_number = |key: &Value| key.number().is_some();
    let is_other_kind =
        |key: &Value| !key.is_null() && !new.is_empty() && new.iter().all(|row| is_number(row.at(1)) != is_number(key));
    let mut is_possible = |op: &&Value| {
        let id = op.at(1).to_string();
        let fits = !is_other_kind(op.at(2));
        match OperationKind::of_row(op) {
            Some(kind) if kind.adds() && fits => _ = gone.remove(&id),
            Some(kind) if kind.adds() => _ = gone.insert(id.clone()),
            _ => {}
        }
        fits && !gone.contains(&id)
    };
    ops.iter().filter(&mut is_possible).collect()
}

/// Iterates over ids for new elements. They are numbers, which the page does not show.
pub fn unused_ids(draft: &Draft) -> impl Iterator<Item = Value> + use<> {
    let column = |key, column| draft.get(key).items().iter().map(move |row: &Value| row.at(column));
    let taken: HashSet<u64> =
        column(ELEMENTS.key, 0).chain(column(OPS.key, 1)).filter_map(Value::number).map(|id| id as u64).collect();
    (1_u64..).filter(move |id| !taken.contains(id)).map(Value::from)
}
