//! Formulas whose values the file does not hold. A program that writes a workbook does not calculate it, and stores
//! nothing or a zero in each such cell.

use calamine::Data;
use quick_xml::events::Event;
use std::io::{BufReader, Cursor};

/// This marker stands in the CSV in place of a value that is missing, before the address of its cell. It is one word, so that it
/// comes through any reader whole.
pub const UNCALCULATED: &str = "Uncalculated_formula_in_";

pub const REMEDY: &str =
    "open the file in a spreadsheet, recalculate it (in LibreOffice, press Ctrl+Shift+F9) and save it";

/// What the formulas of one sheet have shown so far.
#[derive(Default)]
pub struct Formulas {
    /// The address of the first formula that has no value.
    pub first_uncalculated: Option<String>,
    /// The address of the first formula whose value is zero or empty.
    first_blank: Option<String>,
    has_a_true_value: bool,
}

impl Formulas {
    /// Gives what is to stand in the cell. `is_missing` says that the stored value is known to be none.
    pub fn note(&mut self, position: (u32, u32), value: Data, is_missing: bool) -> Data {
        if is_missing {
            self.first_uncalculated.get_or_insert_with(|| address(position));
            return Data::String(format!("{UNCALCULATED}{}", address(position)));
        }
        if is_blank(&value) {
            self.first_blank.get_or_insert_with(|| address(position));
        } else {
            self.has_a_true_value = true;
        }
        value
    }

    /// Warns if every formula has the value zero. One zero may be a true value, but hardly all of them.
    pub fn warning(&self) -> Option<String> {
        let cell = self.first_blank.as_ref().filter(|_| !self.has_a_true_value)?;
        Some(format!(
            "Every formula in this sheet, such as that in cell {cell}, has 0 or nothing as its value. If they were \
             never calculated, {REMEDY}."
        ))
    }
}

pub fn is_blank(value: &Data) -> bool {
    match value {
        Data::Empty | Data::Int(0) | Data::Bool(false) => true,
        Data::Float(number) => *number == 0.0,
        Data::String(text) => text.is_empty() || text == "0",
        _ => false,
    }
}

/// Tells whether an `.xlsx` file asks to be calculated when it is opened. A spreadsheet that has done so removes the request.
pub fn awaits_calculation(archive: &mut zip::ZipArchive<Cursor<&[u8]>>) -> bool {
    let Ok(file) = archive.by_name("xl/workbook.xml") else { return false };
    let (mut xml, mut buffer) = (quick_xml::Reader::from_reader(BufReader::new(file)), Vec::new());
    loop {
        match xml.read_event_into(&mut buffer) {
            Ok(Event::Start(tag) | Event::Empty(tag)) if tag.local_name().as_ref() == "calcPr" => {
                let request = tag.try_get_attribute("fullCalcOnLoad").ok().flatten();
                return request.is_some_and(|request| ["1", "true"].contains(&&*request.value));
            }
            Ok(Event::Eof) | Err(_) => return false,
            Ok(_) => buffer.clear(),
        }
    }
}

/// Spells a position as a spreadsheet does, for example `D2`.
fn address((row, column): (u32, u32)) -> String {
    let mut letters = String::new();
    let mut rest = u64::from(column) + 1;
    while rest > 0 {
        letters.insert(0, char::from(b'A' + ((rest - 1) % 26) as u8));
        rest = (rest - 1) / 26;
    }
    format!("{letters}{}", u64::from(row) + 1)
}
