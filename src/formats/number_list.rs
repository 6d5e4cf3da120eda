//! A text that holds nothing but an array of numbers.

use super::options::ReadOptions;
use super::reading::Reading;
use crate::base::Result;
use crate::labs::LabId;
use crate::text::array;
use crate::text::array::Array;
use crate::text::table::numbers::is_number;

/// As the input of the first of these labs that takes bare numbers.
pub fn reading(array: Array, mut labs: impl Iterator<Item = LabId>) -> Option<Reading> {
    let (lab, guess) = labs.find_map(|lab| Some((lab, lab.importers().bare_numbers?)))?;
    Some(Reading::of_guess(lab, guess(array.numbers), "a list of keys").with_warnings(array.warnings))
}

pub fn read(text: &str, options: &ReadOptions) -> Option<Result<Reading>> {
    let takes_numbers = |lab: &LabId| lab.importers().bare_numbers.is_some();
    let labs = options.labs();
    labs.iter().find(|lab| takes_numbers(lab))?;
    let is_a_column = text.trim().lines().count() > 1 && text.trim().lines().all(|line| is_number(line.trim()));
    let array = array::read(text, takes_numbers(&labs[0]))?;
    let reading = array.map(|array| reading(array, labs.into_iter())).transpose()?;
    Some(reading.map(|reading| reading.with_lab_guessed(is_a_column)))
}
