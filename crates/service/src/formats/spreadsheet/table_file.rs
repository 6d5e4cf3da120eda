//! Sorts the rows of a file into tables, parameters and what is skipped.

use super::vocabulary::{KnownTable, RESULT_HEADER, header_in, is_total, parameter_titled};
use faultline_base::words::{clipped, listed};
use faultline_base::{Result, limits};
use faultline_core::code::{Code, PYTHON};
use faultline_core::draft::Kind;
use faultline_core::text::cell;
use faultline_core::text::table::grid::within_limit;
use faultline_core::text::table::numbers::{is_number, unit};
use faultline_core::text::table::title::split_title;
use faultline_core::text::table::{Content, Header, Heading, Quantity, Row, Table};
use faultline_scene::LabId;

pub fn is_total_row(row: &Row) -> bool {
    row.filled().next().is_some_and(is_total)
}

/// Tells whether there are so many rows that reading on is of no use. One row past the limit may yet turn out to be a total.
pub fn are_too_many_records(rows: &[Row]) -> bool {
    rows.len() > limits::ITEMS + 1
}

pub struct Parameter {
    pub heading: &'static Heading,
    pub line: usize,
    pub cell: String,
    unit: String,
}

impl Parameter {
    pub fn quantity(&self) -> Quantity<'_> {
        self.heading.quantity(&self.unit).unwrap_or(Quantity::Count)
    }

    /// Reads a parameter that is written as `title, 100` in two cells, or `title = 100` in one.
    fn in_row(row: &Row) -> Option<Self> {
        let mut cells = row.filled().filter(|cell| !matches!(*cell, "=" | ":"));
        let first = cells.next()?;
        let (title, value) = first.split_once(['=', ':']).unwrap_or((first, ""));
        let heading = parameter_titled(title).filter(|_| !title.starts_with('"'))?;
        let values: Vec<&str> = Some(value.trim()).filter(|value| !value.is_empty()).into_iter().chain(cells).collect();
        let cell: String = match values[..] {
            [value] => value.into(),
            [value, suffix] if suffix == "%" || unit(suffix).is_some() => format!("{value} {suffix}"),
            _ => return None,
        };
        heading.may_hold(&cell).then(|| Self { heading, line: row.line, cell, unit: split_title(title).1.into() })
    }
}

#[derive(Default)]
pub struct TableFile {
    pub tables: Vec<Table>,
    /// The kind of each table. All are of one lab.
    pub kinds: Vec<KnownTable>,
    pub parameters: Vec<Parameter>,
    pub warnings: Vec<String>,
    /// The code that an exported result was worked out with.
    pub code: Option<Code>,
}

impl TableFile {
    /// A header must have `least_columns` that are known.
    pub fn read(rows: impl Iterator<Item = Row>, labs: &[LabId], least_columns: usize) -> Result<Self> {
        let mut file = Self::default();
        let mut skipped = Vec::new();
        let mut rows = within_limit(rows);
        for row in rows.by_ref().take_while(|row| !row.filled().eq(RESULT_HEADER)) {
            if let Some((known, header)) =
                file.next_header(&row, labs).filter(|(_, header)| header.columns.len() >= least_columns)
            {
                header.check_distinct(&row)?;
                file.tables.push(Table::new(header, Vec::new()));
                file.kinds.push(known);
            } else if let Some(parameter) =
                Parameter::in_row(&row).filter(|parameter| file.has_room_for(parameter, &row))
            {
                file.parameters.push(parameter);
            } else if let Some((table, known)) = file.tables.last_mut().zip(file.kinds.last()) {
                table.add_row(row);
                if known.kind.holds_records() && are_too_many_records(&table.rows) {
                    break;
                }
            } else {
                skipped.push(row);
            }
        }
        file.code = code_in(rows.take_while(|row| row.cell(0) == "rules").collect());
        file.skip_totals_and(skipped);
        file.take_parameters_from_columns();
        Ok(file)
    }

    pub fn without_header(known: KnownTable, table: Table) -> Self {
        let warning =
            format!("There is no header, so the columns were taken to be {}.", table.header.titles.join(", "));
        let mut file = Self {
            tables: vec![table],
            kinds: vec![known],
            parameters: Vec::new(),
            warnings: vec![warning],
            code: None,
        };
        file.skip_totals_and(Vec::new());
        file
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
    fn next_header(&self, row: &Row, labs: &[LabId]) -> Option<(KnownTable, Header)> {
        let Some(first) = self.kinds.first() else { return header_in(row, labs) };
        let (known, header) = header_in(row, &[first.lab])?;
        let stands_out = row.follows_a_gap || header.unused().next().is_none();
        (stands_out && header.columns.len() > 1 && !row.filled().any(is_number)).then_some((known, header))
    }

    /// Within a table, a row of a title and a value could also be data.
    fn has_room_for(&self, parameter: &Parameter, row: &Row) -> bool {
        self.kinds.last().is_none_or(|KnownTable { lab, kind }| {
            let is_the_labs = lab.about().inputs.fields.iter().any(|field| field.key == parameter.heading.name);
            let stands_out = row.follows_a_gap || kind.cells.len() > 2;
            // `erase, 1` among operations is one of them, though their table takes a convention.
            let is_like_it = |own: &Heading| own == parameter.heading || matches!(own.content, Content::Parameter(_));
            is_the_labs && stands_out && kind.headings().any(is_like_it)
        })
    }

    fn take_parameters_from_columns(&mut self) {
        for table in &mut self.tables {
            let fits = |row: &Row, heading: &Heading, column| {
                row.cell(column).is_empty() || heading.may_hold(row.cell(column))
            };
            table.header.columns.retain(|&(heading, column)| table.rows.iter().all(|row| fits(row, heading, column)));
            for &(heading, column) in table.header.columns.iter().filter(|(heading, _)| heading.is_parameter()) {
                let unit = split_title(&table.header.titles[column]).1;
                let filled = table.rows.iter().filter(|row| !row.cell(column).is_empty());
                self.parameters.extend(filled.map(|row| Parameter {
                    heading,
                    line: row.line,
                    cell: row.cell(column).into(),
                    unit: unit.into(),
                }));
            }
        }
    }

    pub fn numeric_cells(&self) -> impl Iterator<Item = (&str, Quantity<'_>)> {
        let in_tables = self.tables.iter().flat_map(|table| {
            let columns = table
                .header
                .columns
                .iter()
                .filter(|(heading, _)| !heading.is_parameter())
                .filter_map(|&(heading, column)| Some((column, table.quantity(heading)?)));
            columns.flat_map(|(column, quantity)| table.rows.iter().map(move |row| (row.cell(column), quantity)))
        });
        in_tables.chain(self.parameters.iter().map(|parameter| (parameter.cell.as_str(), parameter.quantity())))
    }
}

/// Reads the code of an exported result. It is one row with a preset's name, or a row for each condition that is rewritten.
fn code_in(rows: Vec<Row>) -> Option<Code> {
    let text = |row: &Row, column| cell::read(row.cell(column), Kind::Text).text().map(String::from);
    let preset = text(rows.first()?, 2).filter(|_| rows[0].cell(1).is_empty());
    if text(&rows[0], 1).is_some_and(|name| name == PYTHON) {
        return Some(Code::Python(text(&rows[0], 2)?.into()));
    }
    Some(preset.map_or_else(
        || Code::Custom(rows.iter().filter_map(|row| text(row, 1).zip(text(row, 2))).collect()),
        Code::Preset,
    ))
}
