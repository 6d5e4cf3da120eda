//! The sheets of a workbook, each of which is read as a text of its own.

use super::options::ReadOptions;
use super::read::read_text;
use super::reading::Reading;
use faultline_base::{Draft, Error, Result};
use faultline_unpack::workbook::Worksheet;
use faultline_unpack::workbook::formulas::{REMEDY, UNCALCULATED};

pub fn read(sheets: &[Worksheet], options: &ReadOptions) -> Result<Reading> {
    Reading::joined(sheets.iter().map(|sheet| (sheet.name.clone(), read_sheet(sheet, options))).collect(), "sheet")
}

/// A formula without a value does no harm outside the input, as in a row of totals. If the sheet cannot be read, the
/// missing values are the likeliest cause, and all of them have the same remedy.
fn read_sheet(sheet: &Worksheet, options: &ReadOptions) -> Result<Reading> {
    let reading = read_text(&sheet.csv, options).map(|reading| reading.with_warnings(sheet.warnings.clone()));
    let Some(first) = &sheet.first_uncalculated else { return reading };
    let reading = reading.map_err(|_| refusal(first))?;
    if let Some(cell) = reading.scenes.iter().find_map(|scene| uncalculated_cell_in(&scene.input)) {
        return Err(refusal(&cell));
    }
    Ok(reading.with_warnings([format!(
        "Cell {first} holds a formula that was never calculated. It was not used; if it should be, {REMEDY}."
    )]))
}

/// Finds the first marker of a missing value that has become part of an input, and gives the address of its cell.
fn uncalculated_cell_in(input: &Draft) -> Option<String> {
    let json = input.to_string().to_ascii_uppercase();
    let (_, rest) = json.split_once(&UNCALCULATED.to_ascii_uppercase())?;
    let address: String = rest.chars().take_while(char::is_ascii_alphanumeric).collect();
    address.ends_with(|c: char| c.is_ascii_digit()).then_some(address)
}

fn refusal(cell: &str) -> Error {
    Error::unreadable(format!(
        "cell {cell} holds a formula that was never calculated, so the file does not have its value; {REMEDY}"
    ))
}
