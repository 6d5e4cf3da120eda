//! Makes a lab's input of the tables and parameters in a file.

use super::input_rows;
use super::table_file::TableFile;
use super::vocabulary::{KnownTable, needed_columns};
use crate::formats::options::ReadOptions;
use crate::formats::reading::Reading;
use faultline_base::Draft;
use faultline_base::words::clipped;
use faultline_base::{Error, Place, Result, Value, limits};
use faultline_core::draft::Kind;
use faultline_core::text::cell;
use faultline_core::text::parsed::Parsed;
use faultline_core::text::table::numbers::{Numbers, is_number};
use faultline_core::text::table::title::listed_titles;
use faultline_core::text::table::{Content, RowReader, Separator, Table, grid};
use faultline_scene::LabId;

pub fn build(file: TableFile, separator: Separator, options: &ReadOptions) -> Result<Reading> {
    let Some(&KnownTable { lab, kind }) = file.kinds.first() else {
        return Err(Error::unreadable(format!("the table has no known columns; {}", needed_columns())));
    };
    limits::at_most(file.tables.iter().map(|table| table.rows.len()).sum(), limits::TABLE_ROWS, "or more rows")?;
    for table in &file.tables {
        check_widths(table)?;
    }
    let mut numbers = Numbers::new(separator == Separator::COMMA, file.numeric_cells());
    let mut parsed = Parsed::new(Draft::empty());
    match kind.reader {
        RowReader::Custom(read) => read(&file.tables, &mut parsed, &mut numbers.warnings)?,
        RowReader::Records => {
            for (known, table) in file.kinds.iter().zip(&file.tables) {
                input_rows::add(known.kind, table, &mut numbers, &mut parsed)?;
            }
        }
    }
    add_parameters(&file, lab, &mut numbers, &mut parsed)?;

    let unused: Vec<&str> = file.tables.iter().flat_map(|table| table.header.unused()).collect();
    let unused = (!unused.is_empty()).then(|| format!("Columns that were not used: {}.", listed_titles(&unused)));
    let warnings = file.warnings.iter().cloned().chain(unused).chain(numbers.warnings);
    let mut reading = Reading::completed(lab, parsed, "a table", options).with_warnings(warnings);
    match file
        .code
        .map(|code| lab.about().code_template.compile(&code).and_then(|_| lab.about().code_template.checked(&code)))
    {
        Some(Ok(code)) => (reading.scenes[0].code, reading.states_code) = (code, true),
        Some(Err(error)) => reading.warnings.push(format!("The code in this file was left out: {error}.")),
        None => {}
    }
    Ok(reading)
}

/// A cell too many is most often half of a number, cut at its comma.
fn check_widths(table: &Table) -> Result<()> {
    let width = grid::width(&table.header.titles);
    for row in &table.rows {
        let Some(stray) = row.cells.iter().skip(width).find(|cell| !cell.is_empty()) else { continue };
        if row.cells.len() > table.header.titles.len() || is_number(stray) {
            return Err(row.error(format!(
                "“{}” stands in a column without a title; put quotes around a cell that holds the separator, or give the column a title",
                clipped(stray, 40)
            )));
        }
    }
    Ok(())
}

fn add_parameters(file: &TableFile, lab: LabId, numbers: &mut Numbers, parsed: &mut Parsed) -> Result<()> {
    let form = lab.about().schema(&parsed.input);
    for parameter in &file.parameters {
        let key = parameter.heading.name;
        let place = format!("line {}", parameter.line);
        if !form.iter().any(|field| field.key == key) {
            numbers.warnings.push(format!("Skipped {place}: this input has no {key}."));
            continue;
        }
        let fail = |cause| Error::unreadable(cause).within(key).within(&place);
        let value: Value = match parameter.heading.content {
            Content::OneOf(_) => cell::read(&parameter.cell.to_lowercase(), Kind::Key),
            _ => numbers.read(&parameter.cell, parameter.quantity()).map_err(fail)?.into(),
        };
        match Some(parsed.input.get(key)).filter(|earlier| !earlier.is_null()) {
            Some(earlier) if *earlier != value => return Err(fail(format!("is {value} here, but {earlier} above"))),
            Some(_) => {}
            None => {
                parsed.lines.push((Place::field(key), parameter.line));
                parsed.input.set(key, value);
            }
        }
    }
    Ok(())
}
