//! Heaps as people type them: the notation, or else bare keys and the usual verbs.

mod bare_keys;
mod script;
mod tidy;

use super::convention::{BASE, Convention, ORDER};
use super::form::{FIELDS, INDEX, OPS, SLOTS, verbs_in};
use super::form_change::set_erase;
use super::keys::starts_as_a_heap;
use crate::base::{Draft, Result, Value, limits, list, map};
use crate::draft::Field;
use crate::engine::Guess;
use crate::text::array::Array;
use crate::text::parsed::Parsed;
use crate::text::scan::start_of;
use crate::text::{array, cell, notation};

pub use script::verb_named;
pub use tidy::{fit_order, tidy};

const ROOT_IS_DELETED: &str = "No operation is given, so the root is deleted.";
const BUILT_FIRST: &str = "The keys are not a heap, so a build was put before the sort.";

pub fn read_typed(text: &str) -> Result<Parsed> {
    let has_headings = |parsed: &Parsed| parsed.input.has(SLOTS.key) || parsed.input.has(OPS.key);
    match notation::read(&FIELDS, text) {
        Ok(parsed) if has_headings(&parsed) && !is_one_line_of_keys(parsed.input.get(SLOTS.key)) => Ok(tidied(parsed)),
        as_notation => read_loosely(text).unwrap_or_else(|| as_notation.map(tidied)),
    }
}

fn tidied(mut parsed: Parsed) -> Parsed {
    parsed.warnings.extend(tidy(&mut parsed.input));
    parsed
}

/// Whether it is a script or has a setting, such as the index to delete. An array alone is left to the reader of arrays.
pub fn recognises(text: &str) -> bool {
    let first = text.lines().filter(|line| !line.trim().is_empty()).take(8);
    first
        .map(|line| start_of(line, limits::NAME_CHARS))
        .any(|line| script::starts_with_a_verb(line) || setting_in(line).is_some())
        && !text.contains(SLOTS.key)
        && read_loosely(text).is_some()
}

/// In the convention of the input that is open, as far as the array does not show its own.
pub fn keys_alone(Array { keys, first_index, mut warnings }: Array, current: &Draft) -> Guess {
    let (mut input, convention) =
        (map! { "slots": Value::from(keys), "index": 0_u32 }, Convention::or_default(current));
    Convention { base: first_index.unwrap_or(convention.base), ..convention }.state_in(&mut input);
    warnings.extend(tidy(&mut input));
    warnings.extend(fit_order(&mut input));
    warnings.extend(choose_an_operation(&mut input));
    Guess { input, warnings }
}

/// For keys that come with none. An array that is not a heap gets none, and waits for a build. Gives a warning.
fn choose_an_operation(draft: &mut Draft) -> Option<String> {
    if is_no_heap(draft) {
        draft.set(INDEX.key, Value::Null);
        draft.set(OPS.key, list![]);
        return None;
    }
    set_erase(draft, 0);
    Some(ROOT_IS_DELETED.into())
}

fn is_no_heap(draft: &Draft) -> bool {
    starts_as_a_heap(draft, Convention::or_default(draft).order) == Some(false)
}

fn is_one_line_of_keys(slots: &Value) -> bool {
    matches!(slots.items(), [row] if row.items().len() > 2)
}

/// An array, then `index = 3` or some operations. Either part may be missing, and a convention may stand anywhere.
fn read_loosely(text: &str) -> Option<Result<Parsed>> {
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !script::is_preamble(line));
    let settings: Vec<(&Field, Value)> = lines.clone().filter_map(|(_, line)| setting_in(line)).collect();
    let lines: Vec<(usize, &str)> = lines.filter(|(_, line)| setting_in(line).is_none()).collect();
    let (keys, operations) =
        lines.split_at(lines.iter().take_while(|(_, line)| !script::starts_with_a_verb(line)).count());
    let array = match keys {
        [] => None,
        _ => Some(array::read(&keys.iter().map(|(_, line)| *line).collect::<Vec<_>>().join("\n"), true)?),
    };
    let script = if operations.is_empty() { None } else { Some(script::read(operations)?) };
    (array.is_some() || script.is_some()).then(|| {
        let (array, mut parsed) = (array.transpose()?, script.unwrap_or_else(|| Ok(Parsed::new(map! {})))?);
        if let Some(Array { keys, first_index, warnings }) = array {
            parsed.input.entries_mut().insert(0, (SLOTS.key.into(), keys.into()));
            parsed.input.set(BASE.key, first_index.filter(|first| *first > 0).into());
            parsed.warnings.extend(warnings);
        }
        // The first of two settings counts.
        settings.into_iter().rev().for_each(|(field, value)| parsed.input.set(field.key, value));
        Ok(completed(tidied(parsed)))
    })
}

fn completed(mut parsed: Parsed) -> Parsed {
    let input = &mut parsed.input;
    if !input.has(INDEX.key) && !input.has(OPS.key) {
        parsed.warnings.extend(choose_an_operation(input));
    } else if verbs_in(input).next() == Some("sort") && is_no_heap(input) {
        input.entry(OPS.key).items_mut().insert(0, list!["build"]);
        parsed.lines.iter_mut().for_each(|(place, _)| place.row += 1);
        parsed.warnings.push(BUILT_FIRST.into());
    }
    // The default order was stated only so that no other would be guessed.
    if input.get(ORDER.key).text() == Some("min") && !is_no_heap(input) {
        input.set(ORDER.key, Value::Null);
    }
    parsed
}

fn setting_in(line: &str) -> Option<(&'static Field, Value)> {
    let [key, "=", value] = cell::words(start_of(line, limits::NAME_CHARS))[..] else { return None };
    let field =
        [&INDEX, &ORDER, &BASE].into_iter().find(|field| field.key == key || field.other_spelling == Some(key))?;
    Some((field, cell::read(value, field.kind(0))))
}
