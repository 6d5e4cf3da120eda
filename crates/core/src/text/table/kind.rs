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
    /// Other columns that such a table may have, such as parameters.
    pub extras: &'static [&'static Heading],
    /// The columns by which such a table is recognised.
    pub required: &'static [&'static Heading],
    /// The required columns in words, for an error message.
    pub needs: &'static str,
    pub reader: RowReader,
    /// The ways to recognise such a table when it has no header.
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
    /// The order that the columns are taken to have.
    pub columns: &'static [&'static Heading],
    pub widths: RangeInclusive<usize>,
    /// Tells whether a row looks like one of this kind.
    pub fits: fn(&Row) -> bool,
    /// Whether rows that do not fit are taken too, while this is the lab that is open.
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
