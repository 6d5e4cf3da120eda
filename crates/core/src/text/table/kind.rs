//! How a lab describes the tables that it reads.

use super::grid::Row;
use super::headed::Table;
use super::heading::Heading;
use crate::draft::Field;
use crate::text::parsed::Parsed;
use faultline_base::Result;
use std::ops::RangeInclusive;

pub struct TableKind {
    /// The field of the input that the rows go into.
    pub field: &'static Field,
    /// The columns of the cells of a row, in the field's order.
    pub cells: &'static [&'static Heading],
    /// Other columns that it understands, such as parameters.
    pub extras: &'static [&'static Heading],
    /// The columns by which it is recognised.
    pub required: &'static [&'static Heading],
    /// The same in words, for an error message.
    pub needs: &'static str,
    pub reader: RowReader,
    /// The ways to recognise it when it has no header.
    pub headless: &'static [Headless],
}

/// How the rows of a table become an input.
pub enum RowReader {
    /// Each row is one row of the field.
    Records,
    /// The lab reads all the tables of a sheet itself, and may add warnings.
    Custom(fn(&[Table], &mut Parsed, &mut Vec<String>) -> Result<()>),
}

pub struct Headless {
    /// The order that its columns are then taken to have.
    pub columns: &'static [&'static Heading],
    pub widths: RangeInclusive<usize>,
    /// Whether a row looks like one of this kind.
    pub fits: fn(&Row) -> bool,
    /// Whether rows that do not look like it will do too, while this is the lab that is open.
    pub takes_any_names: bool,
}

impl TableKind {
    pub fn headings(&self) -> impl Iterator<Item = &'static Heading> + use<> {
        self.cells.iter().chain(self.extras).copied()
    }

    pub fn holds_records(&self) -> bool {
        matches!(self.reader, RowReader::Records)
    }
}
