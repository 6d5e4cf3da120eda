//! Refuses a workbook that would be too large once it is unpacked, before any of it is kept in memory.

use faultline_base::words::clipped;
use faultline_base::{Error, Result, limits};
use quick_xml::events::{BytesStart, Event};
use std::io;
use std::io::{BufReader, Cursor, Read};

pub const MOST_SHEETS: usize = 100;
/// The most cells that the rectangles around the filled cells of all sheets may hold. An `.ods` file is read into such rectangles.
const MOST_CELLS: usize = 4_000_000;
/// The reader of `.ods` files waits for ever if one of these lacks a closing tag.
const ODS_PARTS: [&str; 3] = ["content.xml", "meta.xml", "META-INF/manifest.xml"];

pub fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::unreadable(format!(
        "this workbook (xlsx, ods) or zip archive is damaged or cut off ({})",
        clipped(&cause.to_string(), 100)
    ))
}

/// The sizes that an archive states may be false, so its files are unpacked and counted.
pub fn check(archive: &mut zip::ZipArchive<Cursor<&[u8]>>) -> Result<()> {
    let (mut room, mut size) = (limits::TEXT_BYTES as u64 + 1, ExpandedSize::default());
    for index in 0..archive.len() {
        let must_be_whole = ODS_PARTS.iter().any(|part| archive.index_for_name(part) == Some(index));
        let mut file = archive.by_index(index).map_err(damaged)?.take(room);
        let read = size.add_all(BufReader::new(&mut file), must_be_whole);
        io::copy(&mut file, &mut io::sink()).map_err(damaged)?;
        room = file.limit();
        if room == 0 {
            return Err(Error::too_large("the workbook unpacks to more than the limit of 64 MB"));
        }
        read?;
    }
    Ok(())
}

/// The reader of `.xlsx` files trusts the addresses of cells, such as `B2`, and their ranges, such as `A1:C9`.
fn check_address(tag: &BytesStart) -> Result<()> {
    let name = match tag.local_name().as_ref() {
        "c" | "row" => "r",
        "dimension" | "f" => "ref",
        _ => return Ok(()),
    };
    let Ok(Some(attribute)) = tag.try_get_attribute(name) else { return Ok(()) };
    let cell = |address: &str| {
        let letters = address.chars().filter(char::is_ascii_alphabetic).collect::<String>().to_ascii_uppercase();
        let digits: String = address.chars().filter(char::is_ascii_digit).collect();
        let row = digits.parse::<u32>().unwrap_or(0);
        (letters.len() <= 5 && digits.len() <= 9).then_some(((letters.len(), letters), row))
    };
    let cells: Option<Vec<_>> = attribute.value.split(':').map(cell).collect();
    match cells.as_deref() {
        Some([_]) => Ok(()),
        Some([first, last]) if first.0 <= last.0 && first.1 <= last.1 => Ok(()),
        _ => Err(damaged(format!("no sheet has the cells {}", attribute.value))),
    }
}

/// How large a workbook would be in memory. Its XML can ask for much by a number alone: cells, rows and spaces that
/// repeat, and room for texts.
#[derive(Default)]
struct ExpandedSize {
    /// The number of cells in the sheets before the one that is being read.
    cells: usize,
    bytes: usize,
    /// The row and the column that have been reached, and the last that are filled.
    reached: (usize, usize),
    filled: (usize, usize),
    row_repeats: usize,
    /// How often the cell that is being read stands in the sheet.
    copies: usize,
}

impl ExpandedSize {
    /// A file that is no XML, such as a picture, adds nothing.
    fn add_all(&mut self, file: impl io::BufRead, must_be_whole: bool) -> Result<()> {
        let (mut xml, mut buffer) = (quick_xml::Reader::from_reader(file), Vec::new());
        xml.config_mut().check_end_names = must_be_whole;
        xml.config_mut().allow_unmatched_ends = !must_be_whole;
        let mut open_tags = 0;
        loop {
            let event = xml.read_event_into(&mut buffer);
            open_tags +=
                i64::from(matches!(event, Ok(Event::Start(_)))) - i64::from(matches!(event, Ok(Event::End(_))));
            match event {
                Err(error) if must_be_whole => return Err(damaged(error)),
                Ok(Event::Eof) if must_be_whole && open_tags > 0 => return Err(damaged("a tag is never closed")),
                Ok(Event::Start(tag) | Event::Empty(tag)) => {
                    check_address(&tag)?;
                    self.add(&tag);
                }
                Ok(Event::Text(text)) => self.add_repeated(text.len()),
                Ok(Event::Eof) | Err(_) => return Ok(()),
                Ok(_) => {}
            }
            buffer.clear();
            limits::at_most(self.all_cells(), MOST_CELLS, "cells in a workbook")?;
            limits::text_size(self.bytes)?;
        }
    }

    fn all_cells(&self) -> usize {
        self.cells.saturating_add(self.filled.0.saturating_mul(self.filled.1))
    }

    fn add(&mut self, tag: &BytesStart) {
        let count = |name: &str| {
            let attribute = tag.try_get_attribute(name).ok().flatten();
            attribute.map_or(1, |attribute| attribute.value.trim().parse().unwrap_or(usize::MAX))
        };
        match tag.local_name().as_ref() {
            "sst" => self.cells = self.cells.saturating_add(count("uniqueCount")),
            "table" => *self = Self { cells: self.all_cells(), bytes: self.bytes, ..Self::default() },
            "table-row" => {
                self.row_repeats = count("table:number-rows-repeated").max(1);
                self.reached = (self.reached.0.saturating_add(self.row_repeats), 0);
            }
            "table-cell" | "covered-table-cell" => {
                let repeats = count("table:number-columns-repeated");
                self.reached.1 = self.reached.1.saturating_add(repeats);
                self.copies = 0;
                if tag.contains("office:") || tag.contains("table:formula") {
                    self.filled = (self.reached.0, self.filled.1.max(self.reached.1));
                    self.copies = repeats.saturating_mul(self.row_repeats);
                    self.add_repeated(tag.len());
                }
            }
            "s" => self.bytes = self.bytes.saturating_add(count("text:c").saturating_mul(self.copies.max(1))),
            _ => {}
        }
    }

    fn add_repeated(&mut self, bytes: usize) {
        self.bytes = self.bytes.saturating_add(bytes.saturating_mul(self.copies.saturating_sub(1)));
    }
}
