//! Heaps as people type them: the notation, or else bare keys and the usual verbs.

mod bare_keys;
mod script;

use super::form::{FIELDS, INDEX, OPS, SLOTS};
use crate::base::{Result, Value, limits, map};
use crate::draft::Kind;
use crate::engine::Guess;
use crate::text::array::Array;
use crate::text::parsed::Parsed;
use crate::text::scan::start_of;
use crate::text::{array, cell, notation};

pub use bare_keys::{NUMBERED, name_bare_keys, numbered};
pub use script::verb_named;

const FIRST_SLOT: &str = "No index to delete is given, so the root, at index 0, is deleted.";

pub fn read_typed(text: &str) -> Result<Parsed> {
    let has_headings = |parsed: &Parsed| parsed.input.has(SLOTS.key) || parsed.input.has(OPS.key);
    let mut parsed = match notation::read(&FIELDS, text) {
        Ok(parsed) if has_headings(&parsed) && !is_one_line_of_keys(parsed.input.get(SLOTS.key)) => parsed,
        as_notation => read_loosely(text).unwrap_or(as_notation)?,
    };
    let named = name_bare_keys(&mut parsed.input);
    parsed.warnings.extend(named);
    Ok(parsed)
}

/// Whether it is a script or names a slot to erase. An array alone is left to the reader of arrays.
pub fn recognises(text: &str) -> bool {
    let first = text.lines().filter(|line| !line.trim().is_empty()).take(8);
    first
        .map(|line| start_of(line, limits::NAME_CHARS))
        .any(|line| script::starts_with_a_verb(line) || index_in(line).is_some())
        && !text.contains(SLOTS.key)
        && read_loosely(text).is_some()
}

pub fn keys_alone(keys: Vec<Value>) -> Guess {
    Guess {
        input: map! { "slots": numbered(keys), "index": 0_u32 },
        warnings: vec![NUMBERED.into(), FIRST_SLOT.into()],
    }
}

fn is_one_line_of_keys(slots: &Value) -> bool {
    matches!(slots.items(), [row] if row.items().len() > 2)
}

/// An array, then `index = 3` or some operations. Either part may be missing.
fn read_loosely(text: &str) -> Option<Result<Parsed>> {
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !script::is_preamble(line));
    let index = lines.clone().find_map(|(_, line)| index_in(line));
    let lines: Vec<(usize, &str)> = lines.filter(|(_, line)| index_in(line).is_none()).collect();
    let (keys, operations) =
        lines.split_at(lines.iter().take_while(|(_, line)| !script::starts_with_a_verb(line)).count());
    let array = match keys {
        [] => None,
        _ => Some(array::read(&keys.iter().map(|(_, line)| *line).collect::<Vec<_>>().join("\n"), true)?),
    };
    let script = if operations.is_empty() { None } else { Some(script::read(operations)?) };
    (array.is_some() || script.is_some()).then(|| {
        let (array, mut parsed) = (array.transpose()?, script.unwrap_or_else(|| Ok(Parsed::new(map! {})))?);
        if let Some(Array { numbers, warnings }) = array {
            parsed.input.entries_mut().insert(0, (SLOTS.key.into(), numbers.into()));
            parsed.warnings.extend(warnings);
        }
        if index.is_none() && !parsed.input.has(OPS.key) {
            parsed.input.set(INDEX.key, 0_u32.into());
            parsed.warnings.push(FIRST_SLOT.into());
        }
        index.into_iter().for_each(|index| parsed.input.set(INDEX.key, index));
        Ok(parsed)
    })
}

fn index_in(line: &str) -> Option<Value> {
    match cell::words(start_of(line, limits::NAME_CHARS))[..] {
        [key, "=", index] if key == INDEX.key || Some(key) == INDEX.other_spelling => {
            Some(cell::read(index, Kind::Number))
        }
        _ => None,
    }
}
