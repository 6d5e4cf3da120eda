//! Sorts the rows of a file into tables, parameters and what is skipped.

use super::grid::{Row, within_limit};
use super::header::{Header, Layout, Role, is_title, parameter_named, split_title};
use super::numbers::{Quantity, is_number, unit};
use crate::engine::lab::Lab;
use crate::engine::words::{clipped, listed};
use crate::engine::{Result, limits};

/// The header under which an exported result follows its input.
pub const RESULT_HEADER: [&str; 3] = ["result", "item", "value"];

/// Whether a name must be quoted so as not to be taken for a part of the table.
pub fn is_keyword(name: &str) -> bool {
    is_title(name) || is_total(name) || RESULT_HEADER.contains(&name)
}

fn is_total(cell: &str) -> bool {
    ["total", "totals", "sum", "grand total"].iter().any(|word| cell.trim_end_matches(':').eq_ignore_ascii_case(word))
}

pub fn is_total_row(row: &Row) -> bool {
    row.filled().next().is_some_and(is_total)
}

/// Whether reading on is of no use. One row past the limit may yet turn out to be a total.
pub fn are_too_many_records(rows: &[Row]) -> bool {
    rows.len() > limits::ITEMS + 1
}

pub struct Table {
    pub header: Header,
    pub rows: Vec<Row>,
    size_unit: String,
}

impl Table {
    pub fn new(header: Header) -> Self {
        let size_unit = header.column(Role::Size).map_or("", |column| split_title(&header.titles[column]).1).into();
        Self { header, rows: Vec::new(), size_unit }
    }

    pub fn cell<'a>(&self, row: &'a Row, role: Role) -> &'a str {
        self.header.column(role).map_or("", |column| row.cell(column))
    }

    /// None for a column of names.
    pub fn quantity(&self, role: Role) -> Option<Quantity<'_>> {
        match role {
            Role::Key => Some(Quantity::Key),
            Role::Size => Some(Quantity::Bytes(&self.size_unit)),
            Role::Age | Role::Birth | Role::Death | Role::Slot => Some(Quantity::Count),
            _ => None,
        }
    }

    /// Takes the unit from a row such as `, years, KiB` right under the header.
    fn takes_units_from(&mut self, row: &Row) -> bool {
        let written = self.cell(row, Role::Size).trim_matches(['(', ')', '[', ']']);
        let is_units = self.rows.is_empty() && unit(written).is_some() && !row.filled().any(is_number);
        if is_units {
            self.size_unit = written.into();
        }
        is_units
    }
}

pub struct Setting {
    pub key: &'static str,
    pub line: usize,
    pub cell: String,
    unit: String,
}

impl Setting {
    pub fn quantity(&self) -> Quantity<'_> {
        match self.key {
            "capacity" => Quantity::Bytes(&self.unit),
            "ratio" => Quantity::Percent,
            _ => Quantity::Count,
        }
    }

    /// `capacity, 100` in two cells, or `capacity = 100` in one.
    fn in_row(row: &Row) -> Option<Self> {
        let mut cells = row.filled().filter(|cell| !matches!(*cell, "=" | ":"));
        let first = cells.next()?;
        let (title, value) = first.split_once(['=', ':']).unwrap_or((first, ""));
        let key = parameter_named(title).filter(|_| !title.starts_with('"'))?;
        let values: Vec<&str> = Some(value.trim()).filter(|value| !value.is_empty()).into_iter().chain(cells).collect();
        let cell = match values[..] {
            [value] => value.into(),
            [value, suffix] if suffix == "%" || unit(suffix).is_some() => format!("{value} {suffix}"),
            _ => return None,
        };
        Some(Self { key, line: row.line, cell, unit: split_title(title).1.into() })
    }
}

#[derive(Default)]
pub struct Sheet {
    pub tables: Vec<Table>,
    pub settings: Vec<Setting>,
    pub warnings: Vec<String>,
}

impl Sheet {
    /// A header must have `least_columns` that are known.
    pub fn read(rows: impl Iterator<Item = Row>, labs: &[&'static dyn Lab], least_columns: usize) -> Result<Self> {
        let (mut sheet, mut skipped) = (Self::default(), Vec::new());
        for row in within_limit(rows).take_while(|row| !row.filled().eq(RESULT_HEADER)) {
            if let Some(header) = sheet.header_in(&row, labs).filter(|header| header.columns.len() >= least_columns) {
                header.check_distinct(&row)?;
                sheet.tables.push(Table::new(header));
            } else if let Some(setting) = Setting::in_row(&row).filter(|setting| sheet.has_room_for(setting, &row)) {
                sheet.settings.push(setting);
            } else if let Some(table) = sheet.tables.last_mut() {
                if !table.takes_units_from(&row) {
                    table.rows.push(row);
                }
                if table.header.layout != Layout::Regions && are_too_many_records(&table.rows) {
                    break;
                }
            } else {
                skipped.push(row);
            }
        }
        sheet.skip_totals_and(skipped);
        sheet.take_settings_from_columns();
        Ok(sheet)
    }

    pub fn without_header(table: Table) -> Self {
        let warning =
            format!("There is no header, so the columns were taken to be {}.", table.header.titles.join(", "));
        let mut sheet = Self { tables: vec![table], settings: Vec::new(), warnings: vec![warning] };
        sheet.skip_totals_and(Vec::new());
        sheet
    }

    fn skip_totals_and(&mut self, mut skipped: Vec<Row>) {
        for table in &mut self.tables {
            skipped.extend(table.rows.pop_if(|row| is_total_row(row)));
        }
        if !skipped.is_empty() {
            let quote =
                |row: &Row| format!("line {} (“{}”)", row.line, clipped(row.filled().next().unwrap_or_default(), 30));
            self.warnings.push(format!("Skipped as a title or a total: {}.", listed(skipped.iter().map(quote), 4)));
        }
    }

    /// Among data a name may look like a title, so a further header must follow a gap or hold only known titles.
    fn header_in(&self, row: &Row, labs: &[&'static dyn Lab]) -> Option<Header> {
        let Some(first) = self.tables.first() else { return Header::of(row, labs) };
        let header = Header::of(row, &[first.header.layout.lab()])?;
        let stands_out = row.follows_a_gap || header.unused().next().is_none();
        (stands_out && header.columns.len() > 1 && !row.filled().any(is_number)).then_some(header)
    }

    /// `erase, 3` could also be a slot or an operation.
    fn has_room_for(&self, setting: &Setting, row: &Row) -> bool {
        self.tables.last().is_none_or(|table| match table.header.layout {
            Layout::Survivors | Layout::Objects => setting.key != "index",
            Layout::Slots => setting.key == "index" && row.follows_a_gap,
            Layout::Operations | Layout::Regions => false,
        })
    }

    fn take_settings_from_columns(&mut self) {
        for table in &self.tables {
            for &(role, column) in &table.header.columns {
                let Role::Parameter(key) = role else { continue };
                let unit = split_title(&table.header.titles[column]).1;
                let filled = table.rows.iter().filter(|row| !row.cell(column).is_empty());
                self.settings.extend(filled.map(|row| Setting {
                    key,
                    line: row.line,
                    cell: row.cell(column).into(),
                    unit: unit.into(),
                }));
            }
        }
    }

    pub fn numeric_cells(&self) -> impl Iterator<Item = (&str, Quantity<'_>)> {
        let in_tables = self.tables.iter().flat_map(|table| {
            let columns =
                table.header.columns.iter().filter_map(|&(role, column)| Some((column, table.quantity(role)?)));
            columns.flat_map(|(column, quantity)| table.rows.iter().map(move |row| (row.cell(column), quantity)))
        });
        in_tables.chain(self.settings.iter().map(|setting| (setting.cell.as_str(), setting.quantity())))
    }
}
