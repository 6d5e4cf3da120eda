//! Reads heaps as people type them: in the lab's notation, or else as bare keys and the usual verbs.

mod bare_keys;
mod by_index;
mod exercise;
pub mod filler;
mod script;
mod shorthand;
mod tidy;
mod verbs;

use super::convention::{BASE, Convention, ORDER};
use super::keys::starts_as_a_heap;
use super::operation_kind::OperationKind;
use super::schema::{ELEMENTS, FIELDS, INDEX, OPS, first_operation};
use super::schema_change::set_single_delete;
use by_index::NumberMeaning;
use faultline_base::{Draft, Result, Value, limits, list, map};
use faultline_core::draft::Field;
use faultline_core::lab::Guess;
use faultline_core::text::array::Array;
use faultline_core::text::parsed::Parsed;
use faultline_core::text::scan::start_of;
use faultline_core::text::{array, cell, notation};
use script::Script;
use tidy::tidy_with_indexes;

pub use tidy::{fit_order, tidy};
pub use verbs::verb_named;

const ROOT_IS_DELETED: &str = "No operation is given, so the root is deleted.";
const BUILT_FIRST: &str = "The keys are not a heap, so a build was put before the sort.";

/// Reads a typed heap. `current` is the input that is open, or null. If a convention was chosen for that input, the
/// text is read in it.
pub fn read_typed(text: &str, current: &Draft) -> Result<Parsed> {
    let has_headings = |parsed: &Parsed| parsed.input.has(ELEMENTS.key) || parsed.input.has(OPS.key);
    let tidied = |mut parsed: Parsed| {
        parsed.warnings.extend(tidy(&mut parsed.input, current));
        parsed
    };
    match notation::read(&FIELDS, text) {
        Ok(parsed) if has_headings(&parsed) && !is_one_line_of_keys(parsed.input.get(ELEMENTS.key)) => {
            Ok(tidied(parsed))
        }
        as_notation => read_loosely(text, current).unwrap_or_else(|| as_notation.map(tidied)),
    }
}

/// Tells whether the text is a script, or has a setting such as the index to delete. An array alone is left to the
/// reader of arrays.
pub fn recognises(text: &str) -> bool {
    let filled = text.lines().filter(|line| !line.trim().is_empty()).map(script::without_letter);
    let first: Vec<(usize, &str)> = (1..).zip(filled.take(8).map(|line| start_of(line, limits::NAME_CHARS))).collect();
    let is_a_sign = |(_, line): &(usize, &str)| script::starts_with_a_verb(line) || setting_in(line).is_some();
    let is_shorthand =
        |(_, line): &(usize, &str)| shorthand::keys_and_stars(line).is_some() || line.starts_with("for ");
    (first.iter().any(is_a_sign)
        || first.iter().any(is_shorthand)
        || script::unsupported(&first).is_some()
        || exercise::spelt_out(text).is_some())
        && !text.contains(ELEMENTS.key)
        && read_loosely(text, Draft::NULL).is_some()
}

/// Makes an input of an array alone. It takes the convention that was chosen for the open input or, if none was, the
/// one that the array suggests.
pub fn keys_alone(mut array: Array, current: &Draft) -> Guess {
    let chosen = Convention::chosen_in(current);
    filler::settle(&mut array, chosen.map(|chosen| chosen.order), false);
    let Array { keys, first_index, mut warnings } = array;
    let mut input = Draft(map! { "slots": Value::from(keys), "index": 0_u32 });
    match chosen {
        Some(chosen) => chosen.choose_in(&mut input),
        None => Convention { base: first_index.unwrap_or(0), ..Convention::default() }.state_in(&mut input),
    }
    warnings.extend(about_another_base(first_index, chosen));
    warnings.extend(tidy_with_indexes(&mut input, current, &[]).unwrap_or_default());
    warnings.extend(choose_an_operation(&mut input));
    Guess { input, warnings }
}

/// Warns if an array's indexes start elsewhere than those of the convention that the user chose.
pub fn about_another_base(shown: Option<usize>, chosen: Option<Convention>) -> Option<String> {
    let (shown, chosen) = shown.zip(chosen).filter(|(shown, chosen)| *shown != chosen.base)?;
    Some(format!("The text counts from {shown}, but the heap is shown as you chose, counted from {}.", chosen.base))
}

/// Chooses an operation for keys that come without one. A heap has its root deleted, with a warning that says so. Any
/// other array gets no operation, and waits for a build.
fn choose_an_operation(draft: &mut Draft) -> Option<String> {
    if is_no_heap(draft) {
        draft.set(INDEX.key, Value::Null);
        draft.set(OPS.key, list![]);
        return None;
    }
    set_single_delete(draft, 0);
    Some(ROOT_IS_DELETED.into())
}

fn is_no_heap(draft: &Draft) -> bool {
    starts_as_a_heap(draft, Convention::or_default(draft).order) == Some(false)
}

fn is_one_line_of_keys(array: &Value) -> bool {
    matches!(array.items(), [row] if row.items().len() > 2)
}

/// Reads an array that is followed by `index = 3` or by operations. Either part may be missing, and a convention may
/// stand anywhere.
fn read_loosely(text: &str, current: &Draft) -> Option<Result<Parsed>> {
    let spelt_out = match exercise::spelt_out(text) {
        Some(Ok(lines)) => lines,
        Some(Err(error)) => return Some(Err(error)),
        None => shorthand::spelt_out(text),
    };
    let lines = spelt_out.iter().map(|(number, line)| (*number, script::without_letter(line)));
    let lines = lines.filter(|(_, line)| !script::is_preamble(line));
    let mut settings: Vec<(&Field, Value)> = lines.clone().filter_map(|(_, line)| setting_in(line)).collect();
    let lines: Vec<(usize, &str)> = lines.filter(|(_, line)| setting_in(line).is_none()).collect();
    let Some((array, script)) = array_and_script(&lines) else { return script::unsupported(&lines).map(Err) };
    if text.lines().any(script::declares_a_max_heap) {
        settings.push((&ORDER, "max".into()));
    }
    Some(array.transpose().and_then(|array| joined(array, script?, settings, current)))
}

/// Splits the lines into an array and a script, and reads both. Returns None if they are neither. If there are no
/// operations, the script is empty.
fn array_and_script(lines: &[(usize, &str)]) -> Option<(Option<Result<Array>>, Result<Script>)> {
    let (keys, operations) =
        lines.split_at(lines.iter().take_while(|(_, line)| !script::starts_with_a_verb(line)).count());
    let array = match keys {
        [] => None,
        _ => Some(array::read(&keys.iter().map(|(_, line)| *line).collect::<Vec<_>>().join("\n"), true)?),
    };
    let script = match operations {
        [] => array.as_ref().map(|_| Ok(Script { parsed: Parsed::new(Draft::empty()), index_uses: Vec::new() }))?,
        _ => script::read(operations)?,
    };
    Some((array, script))
}

fn joined(array: Option<Array>, script: Script, settings: Vec<(&Field, Value)>, current: &Draft) -> Result<Parsed> {
    let Script { mut parsed, mut index_uses } = script;
    let chosen = Convention::chosen_in(current);
    let is_order_a_setting = settings.iter().any(|(field, _)| field.key == ORDER.key);
    // If a setting is given twice, the first one counts.
    for (field, value) in settings.into_iter().rev() {
        parsed.input.set(field.key, value);
    }
    let input = &mut parsed.input;
    let mut shown_base = None;
    let stated = Convention::or_default(input);
    if let Some(mut array) = array {
        let order = if input.has(ORDER.key) { Some(stated.order) } else { chosen.map(|chosen| chosen.order) };
        filler::settle(&mut array, order, filler::is_built_first(input));
        parsed.warnings.extend(filler::doubt_about_a_start(&array).filter(|_| input.has(OPS.key)));
        input.entries_mut().insert(0, (ELEMENTS.key.into(), array.keys.into()));
        parsed.warnings.extend(array.warnings);
        shown_base = array.first_index;
    }

    let has_clrs_calls = index_uses.iter().any(|one| one.target == NumberMeaning::ClrsIndex);
    let own_base = if input.has(BASE.key) { Some(stated.base) } else { shown_base.or(has_clrs_calls.then_some(1)) };
    let counted_from = own_base.or(chosen.map(|chosen| chosen.base)).unwrap_or(0);
    for one in index_uses.iter_mut() {
        one.base = counted_from;
    }
    if !input.has(BASE.key) {
        let base = chosen.map_or(counted_from, |chosen| chosen.base);
        input.set(BASE.key, (base > 0).then_some(base).into());
        if let Some(index) = input.get(INDEX.key).number() {
            input.set(INDEX.key, (index - counted_from as f64 + base as f64).into());
        }
        parsed.warnings.extend(about_another_base(own_base, chosen));
    }
    parsed.warnings.extend(tidy_with_indexes(input, current, &index_uses)?);

    let mut parsed = completed(parsed);
    // A verb such as `extract-min` states the default order only so that no other is guessed for these keys.
    let is_chosen = is_order_a_setting || chosen.is_some();
    if !is_chosen && parsed.input.get(ORDER.key).text() == Some("min") && !is_no_heap(&parsed.input) {
        parsed.input.set(ORDER.key, Value::Null);
    }
    Ok(parsed)
}

fn completed(mut parsed: Parsed) -> Parsed {
    let input = &mut parsed.input;
    if !input.has(INDEX.key) && !input.has(OPS.key) {
        parsed.warnings.extend(choose_an_operation(input));
    } else if first_operation(input) == Some(OperationKind::Sort) && is_no_heap(input) {
        input.entry(OPS.key).items_mut().insert(0, list![OperationKind::Build]);
        for (place, _) in &mut parsed.lines {
            place.row += 1;
        }
        parsed.warnings.push(BUILT_FIRST.into());
    }
    parsed
}

fn setting_in(line: &str) -> Option<(&'static Field, Value)> {
    let [key, "=", value] = cell::words(start_of(line, limits::NAME_CHARS))[..] else { return None };
    let field =
        [&INDEX, &ORDER, &BASE].into_iter().find(|field| field.key == key || field.other_spelling == Some(key))?;
    Some((field, cell::read(value, field.kind(0))))
}
