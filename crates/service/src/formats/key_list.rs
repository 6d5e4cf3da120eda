//! A text that holds nothing but an array of keys.

use super::options::ReadOptions;
use super::reading::Reading;
use faultline_base::Result;
use faultline_core::text::array;
use faultline_core::text::array::Array;
use faultline_core::text::table::numbers::is_number;
use faultline_scene::LabId;

/// Reads the keys as the input of the first of these labs that takes bare keys.
pub fn reading(array: Array, mut labs: impl Iterator<Item = LabId>, options: &ReadOptions) -> Option<Reading> {
    let (lab, guess) = labs.find_map(|lab| Some((lab, lab.whole().importing.bare_keys()?)))?;
    let guess = guess(array, options.convention_in(lab));
    Some(Reading::of_guess(lab, guess, "a list of keys"))
}

pub fn read(text: &str, options: &ReadOptions) -> Option<Result<Reading>> {
    let takes_keys = |lab: &LabId| lab.whole().importing.bare_keys().is_some();
    let labs = options.labs();
    labs.iter().find(|lab| takes_keys(lab))?;
    let is_a_column = text.trim().lines().count() > 1 && text.trim().lines().all(|line| is_number(line.trim()));
    let array = array::read(text, takes_keys(&labs[0]))?;
    let reading = array.map(|array| reading(array, labs.into_iter(), options)).transpose()?;
    Some(reading.map(|reading| reading.with_lab_guessed(is_a_column)))
}
