//! The sheets of an `.xlsx` or `.ods` file, as CSV.

mod bounds;
pub mod formulas;

use bounds::{MOST_SHEETS, damaged};
use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xlsx};
use faultline_base::number::number;
use faultline_base::words::clipped;
use faultline_base::{Result, limits};
use formulas::{Formulas, awaits_calculation, is_blank};
use serde::{Deserialize, Serialize};
use std::io::Cursor;

#[derive(Serialize, Deserialize)]
pub struct Worksheet {
    pub name: String,
    pub csv: String,
    pub warnings: Vec<String>,
    /// The address of the first formula that has no value. In the CSV, each such cell holds `formulas::UNCALCULATED`.
    pub first_uncalculated: Option<String>,
}

/// Reads the sheets that are visible and not empty. Returns None if this is a zip archive but no workbook.
pub fn sheets(bytes: &[u8]) -> Option<Result<Vec<Worksheet>>> {
    let mut archive = match zip::ZipArchive::new(Cursor::new(bytes)) {
        Ok(archive) => archive,
        Err(error) => return Some(Err(damaged(error))),
    };
    let is_xlsx = archive.index_for_name("xl/workbook.xml").is_some();
    let is_ods = bytes.get(..200).unwrap_or(bytes).windows(24).any(|part| part == b"opendocument.spreadsheet");
    (is_xlsx || is_ods).then(|| {
        bounds::check(&mut archive)?;
        let sheets = if is_xlsx { xlsx_sheets(bytes, awaits_calculation(&mut archive)) } else { ods_sheets(bytes) }?;
        Ok(sheets.into_iter().filter(|sheet| !sheet.csv.is_empty()).collect())
    })
}

fn visible(sheets: &[calamine::Sheet]) -> Vec<String> {
    let is_shown =
        |sheet: &&calamine::Sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet;
    sheets.iter().filter(is_shown).take(MOST_SHEETS).map(|sheet| sheet.name.clone()).collect()
}

/// Reads the sheets cell by cell, since a whole range would fill all the room between two cells that lie far apart.
fn xlsx_sheets(bytes: &[u8], awaits_calculation: bool) -> Result<Vec<Worksheet>> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let (names, mut cells) = (visible(workbook.sheets_metadata()), Cells::default());
    let read = |name: String| {
        let mut reader = workbook.worksheet_cells_reader(&name).map_err(damaged)?;
        while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(damaged)? {
            let mut value = Data::from(cell.value);
            if cell.formula.is_some() {
                let is_missing = value == Data::Empty || awaits_calculation && is_blank(&value);
                value = cells.formulas.note(cell.pos, value, is_missing);
            }
            cells.add(cell.pos, &value)?;
        }
        cells.take_sheet(name)
    };
    names.into_iter().map(read).collect()
}

fn ods_sheets(bytes: &[u8]) -> Result<Vec<Worksheet>> {
    let mut workbook = Ods::new(Cursor::new(bytes)).map_err(damaged)?;
    let (names, mut cells) = (visible(workbook.sheets_metadata()), Cells::default());
    let read = |name: String| {
        let range = workbook.worksheet_range(&name).map_err(damaged)?;
        let formulas = workbook.worksheet_formula(&name).map_err(damaged)?;
        let (top, left) = formulas.start().unwrap_or_default();
        for (row, column, formula) in formulas.used_cells() {
            let position = (top + row as u32, left + column as u32);
            let value = range.get_value(position).cloned().unwrap_or_default();
            // LibreOffice stores no value for a formula that gives an empty text, either.
            let is_missing = value == Data::Empty && !formula.contains("\"\"");
            let value = cells.formulas.note(position, value, is_missing);
            if is_missing {
                cells.add(position, &value)?;
            }
        }
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, data) in range.used_cells() {
            cells.add((top + row as u32, left + column as u32), data)?;
        }
        cells.take_sheet(name)
    };
    names.into_iter().map(read).collect()
}

#[derive(Default)]
struct Cells {
    /// The filled cells of the sheet that is being read, each with its row and column.
    filled: Vec<((u32, u32), String)>,
    first_date: Option<(u32, u32)>,
    formulas: Formulas,
    /// The size of the CSV of all sheets so far.
    bytes: usize,
}

impl Cells {
    fn add(&mut self, position: (u32, u32), data: &Data) -> Result<()> {
        let text = match data {
            Data::Empty => return Ok(()),
            Data::Float(value) => unambiguous(*value),
            Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => {
                self.first_date.get_or_insert(position);
                format!("date {data}")
            }
            other => other.to_string(),
        };
        self.count(text.len())?;
        self.filled.push((position, text));
        Ok(())
    }

    fn count(&mut self, bytes: usize) -> Result<()> {
        self.bytes = self.bytes.saturating_add(bytes);
        limits::text_size(self.bytes)
    }

    /// Each row stays on the line of its number, so that errors can name it.
    fn take_sheet(&mut self, name: String) -> Result<Worksheet> {
        let mut filled = std::mem::take(&mut self.filled);
        filled.sort_by_key(|(position, _)| *position);
        let left = filled.iter().map(|((_, column), _)| *column).min().unwrap_or(0);
        let is_one_column = filled.iter().all(|((_, column), _)| *column == left);
        let (mut csv, mut at) = (String::new(), (0, left));
        for ((row, column), text) in filled {
            let (lines, commas) = ((row - at.0) as usize, (column - if row == at.0 { at.1 } else { left }) as usize);
            self.count(lines.saturating_add(commas))?;
            csv.extend(std::iter::repeat_n('\n', lines).chain(std::iter::repeat_n(',', commas)));
            let needs_quotes = text.starts_with('"') || !is_one_column && text.contains([',', '\n', '"']);
            csv += &if needs_quotes { format!("\"{}\"", text.replace('"', "\"\"")) } else { text };
            at = (row, column);
        }
        let about_dates = self.first_date.take().map(|(row, _)| {
            format!(
                "Row {} holds a date. A spreadsheet makes one of text such as 3-4; format such cells as text.",
                u64::from(row) + 1
            )
        });
        let formulas = std::mem::take(&mut self.formulas);
        let warnings = about_dates.into_iter().chain(formulas.warning()).collect();
        Ok(Worksheet { name: clipped(&name, 80), csv, warnings, first_uncalculated: formulas.first_uncalculated })
    }
}

/// Writes a number. If it has exactly three decimals it gets a fourth, or the point could be taken to group thousands.
fn unambiguous(value: f64) -> String {
    let text = number(value);
    if text.rsplit_once('.').is_some_and(|(_, decimals)| decimals.len() == 3) && !text.contains('e') {
        text + "0"
    } else {
        text
    }
}
