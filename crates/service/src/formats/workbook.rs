//! The sheets of a workbook, each of which is read as a text of its own.

use super::options::ReadOptions;
use super::read::read_text;
use super::reading::Reading;
use faultline_base::{Error, Result};
use faultline_unpack::workbook::Sheet;
use faultline_unpack::workbook::formulas::{REMEDY, UNCALCULATED};

pub fn read(sheets: &[Sheet], options: &ReadOptions) -> Result<Reading> {
    Reading::joined(sheets.iter().map(|sheet| (sheet.name.clone(), read_sheet(sheet, options))).collect(), "sheet")
}

/// A formula without a value does no harm outside the input, as in a row of totals.
fn read_sheet(sheet: &Sheet, options: &ReadOptions) -> Result<Reading> {
    let reading = read_text(&sheet.csv, options).map(|reading| reading.with_warnings(sheet.warnings.clone()));
    let Some(first) = &sheet.first_uncalculated else { return reading };
    let reading = reading.map_err(|error| refusal(cell_named_in(&error.to_string()).as_ref().unwrap_or(first)))?;
    if let Some(cell) = reading.scenes.iter().find_map(|scene| cell_named_in(&scene.input.to_string())) {
        return Err(refusal(&cell));
    }
    Ok(reading.with_warnings([format!(
        "Cell {first} holds a formula that was never calculated. It was not used; if it should be, {REMEDY}."
    )]))
}

/// The address of the first cell without a value that some text quotes.
fn cell_named_in(text: &str) -> Option<String> {
    let start = text.to_ascii_lowercase().find(&UNCALCULATED.to_ascii_lowercase())? + UNCALCULATED.len();
    let address: String = text[start..].chars().take_while(char::is_ascii_alphanumeric).collect();
    address.ends_with(|c: char| c.is_ascii_digit()).then(|| address.to_ascii_uppercase())
}

fn refusal(cell: &str) -> Error {
    Error::unreadable(format!(
        "cell {cell} holds a formula that was never calculated, so the file does not have its value; {REMEDY}"
    ))
}
