//! A text that holds nothing but numbers.

use super::options::ReadOptions;
use super::reading::Reading;
use crate::base::words::clipped;
use crate::base::{Error, Result, Value, limits};
use crate::draft::Kind;
use crate::labs::LabId;
use crate::text::cell;

/// As the input of the first of these labs that takes bare numbers.
pub fn reading(numbers: Vec<Value>, mut labs: impl Iterator<Item = LabId>) -> Option<Reading> {
    let (lab, guess) = labs.find_map(|lab| Some((lab, lab.importers().bare_numbers?)))?;
    Some(Reading::of_guess(lab, guess(numbers), "a list of keys"))
}

/// None unless the text is all numbers, and not laid out as the rows of a table.
pub fn read(text: &str, options: &ReadOptions) -> Option<Result<Reading>> {
    let words = text.split(is_gap).map(|word| word.trim_matches(',')).filter(|word| !word.is_empty());
    let parts = words.clone().flat_map(|word| word.split(',')).take(limits::ITEMS + 1);
    let numbers: Vec<Value> =
        parts.map(|part| cell::bare(part, Kind::Number).number().map(Value::from)).collect::<Option<_>>()?;
    if numbers.is_empty() || is_table(text) {
        return None;
    }
    let within_limit = limits::at_most(numbers.len(), limits::ITEMS, "or more keys");
    let reading = reading(numbers, options.labs().into_iter())?;
    // Among numbers that something else separates, a comma may be a decimal mark.
    let is_one_run = words.clone().count() == 1
        || text.trim().lines().all(|line| !line.trim().contains(is_gap) && line.matches(',').count() > 1);
    Some(within_limit.and_then(|()| match words.clone().find(|word| word.contains(',') && !is_one_run) {
        Some(word) => Err(Error::unreadable(format!(
            "“{}” may be one key or several: write decimals with a point, and put a space between keys",
            clipped(word, 40)
        ))),
        None => Ok(reading),
    }))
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
