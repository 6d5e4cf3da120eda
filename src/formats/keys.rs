//! A heap given as nothing but its keys.

use super::cell;
use super::options::Options;
use super::reading::Reading;
use crate::engine::form::Kind;
use crate::engine::words::clipped;
use crate::engine::{Error, Result, Scene, Value, limits, list, map};
use crate::labs::heap::HeapErase;

pub const NUMBERED: &str = "The keys have no ids, so they were given the ids 1, 2 and so on.";
const FIRST_SLOT: &str = "No slot to erase is given, so the index is 0.";

pub fn numbered(keys: Vec<Value>) -> Value {
    (1_usize..).zip(keys).map(|(id, key)| list![id, key]).collect()
}

pub fn reading(keys: Vec<Value>) -> Reading {
    let scene = Scene::new(&HeapErase, map! { "slots": numbered(keys), "index": 0_u32 });
    Reading::of(scene, "a list of keys").with_warnings([NUMBERED, FIRST_SLOT].map(String::from))
}

/// None unless the text is all numbers, and not laid out as the rows of a table.
pub fn read(text: &str, options: &Options) -> Option<Result<Reading>> {
    let is_gap = |c: char| c.is_whitespace() || c == ';';
    let width = |line: &str| line.split(|c| is_gap(c) || c == ',').filter(|word| !word.is_empty()).count();
    let widths: Vec<usize> = text.lines().map(width).filter(|width| *width > 0).collect();
    let is_table = matches!(widths[..], [2 | 3, _, ..]) && widths.iter().all(|width| *width == widths[0]);
    if is_table || widths.is_empty() || !options.allows(&HeapErase) {
        return None;
    }
    let words: Vec<&str> =
        text.split(is_gap).map(|word| word.trim_matches(',')).filter(|word| !word.is_empty()).collect();
    let parts = words.iter().flat_map(|word| word.split(',')).take(limits::ITEMS + 1);
    let keys: Vec<Value> =
        parts.map(|part| cell::bare(part, Kind::Number).number().map(Value::from)).collect::<Option<_>>()?;
    if let Err(error) = limits::at_most(keys.len(), limits::ITEMS, "or more keys") {
        return Some(Err(error));
    }
    // Among keys that something else separates, a comma may be a decimal mark.
    let is_one_run = words.len() == 1
        || text.trim().lines().all(|line| !line.trim().contains(is_gap) && line.matches(',').count() > 1);
    Some(match words.iter().find(|word| word.contains(',') && !is_one_run) {
        Some(word) => Err(Error::unreadable(format!(
            "“{}” may be one key or several: write decimals with a point, and put a space between keys",
            clipped(word, 40)
        ))),
        None => Ok(reading(keys)),
    })
}
