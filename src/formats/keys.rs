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
    let words = text.split(is_gap).map(|word| word.trim_matches(',')).filter(|word| !word.is_empty());
    let parts = words.clone().flat_map(|word| word.split(',')).take(limits::ITEMS + 1);
    let keys: Vec<Value> =
        parts.map(|part| cell::bare(part, Kind::Number).number().map(Value::from)).collect::<Option<_>>()?;
    if keys.is_empty() || is_table(text) || !options.allows(&HeapErase) {
        return None;
    }
    if let Err(error) = limits::at_most(keys.len(), limits::ITEMS, "or more keys") {
        return Some(Err(error));
    }
    // Among keys that something else separates, a comma may be a decimal mark.
    let is_one_run = words.clone().count() == 1
        || text.trim().lines().all(|line| !line.trim().contains(is_gap) && line.matches(',').count() > 1);
    Some(match words.clone().find(|word| word.contains(',') && !is_one_run) {
        Some(word) => Err(Error::unreadable(format!(
            "“{}” may be one key or several: write decimals with a point, and put a space between keys",
            clipped(word, 40)
        ))),
        None => Ok(reading(keys)),
    })
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || c == ';'
}

/// Several rows, all of two cells or all of three.
fn is_table(text: &str) -> bool {
    let width = |line: &str| line.split(|c| is_gap(c) || c == ',').filter(|word| !word.is_empty()).take(4).count();
    let mut widths = text.lines().map(width).filter(|width| *width > 0).peekable();
    let Some(first @ (2 | 3)) = widths.next() else { return false };
    widths.peek().is_some() && widths.all(|width| width == first)
}
