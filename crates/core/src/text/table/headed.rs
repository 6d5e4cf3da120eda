//! Rows under a header whose titles have been matched to headings.

use super::grid::Row;
use super::heading::{Content, Heading};
use super::numbers::{Quantity, is_number, unit};
use super::title::split_title;
use faultline_base::Result;

pub struct Header {
    /// Each heading that was found, with its column.
    pub columns: Vec<(&'static Heading, usize)>,
    pub titles: Vec<String>,
}

impl Header {
    /// Gives each heading in turn the free column that suits it best. `names` are the row's titles, simplified.
    pub fn matching(headings: impl Iterator<Item = &'static Heading>, names: &[String], row: &Row) -> Self {
        let mut columns: Vec<(&Heading, usize)> = Vec::new();
        for heading in headings {
            let free = names.iter().enumerate().filter(|(column, _)| columns.iter().all(|taken| taken.1 != *column));
            let best = free.filter_map(|(column, name)| Some((heading.rank(name)?, column))).min();
            if let Some((_, column)) = best {
                columns.push((heading, column));
            }
        }
        Self { columns, titles: row.cells.clone() }
    }

    /// Makes the header of a table that has none, whose columns are taken to be in this order.
    pub fn assumed(headings: &[&'static Heading], width: usize) -> Self {
        let columns: Vec<_> = headings.iter().copied().zip(0..width).collect();
        Self { titles: columns.iter().map(|(heading, _)| heading.name.into()).collect(), columns }
    }

    pub fn column(&self, heading: &Heading) -> Option<usize> {
        self.columns.iter().find(|(known, _)| known.name == heading.name).map(|(_, column)| *column)
    }

    pub fn unused(&self) -> impl Iterator<Item = &str> {
        let is_unused =
            |(column, title): &(usize, &String)| !title.is_empty() && self.columns.iter().all(|used| used.1 != *column);
        self.titles.iter().enumerate().filter(is_unused).map(|(_, title)| &**title)
    }

    pub fn check_distinct(&self, row: &Row) -> Result<()> {
        let used: Vec<String> = self.columns.iter().map(|(_, column)| split_title(&self.titles[*column]).0).collect();
        match self.unused().find(|title| used.contains(&split_title(title).0)) {
            Some(title) => Err(row.error(format!("two columns are called “{title}”; remove or rename one"))),
            None => Ok(()),
        }
    }

    fn column_of_sizes(&self) -> Option<usize> {
        let is_sizes = |heading: &Heading| matches!(heading.content, Content::Number(Quantity::Bytes(_)));
        self.columns.iter().find(|(heading, _)| is_sizes(heading)).map(|(_, column)| *column)
    }
}

pub struct Table {
    pub header: Header,
    pub rows: Vec<Row>,
    size_unit: String,
}

impl Table {
    pub fn new(header: Header, rows: Vec<Row>) -> Self {
        let size_unit = header.column_of_sizes().map_or("", |column| split_title(&header.titles[column]).1).into();
        Self { header, rows, size_unit }
    }

    pub fn cell<'a>(&self, row: &'a Row, heading: &Heading) -> &'a str {
        self.header.column(heading).map_or("", |column| row.cell(column))
    }

    /// Tells what kind of number a column holds. Returns None for a column of words.
    pub fn quantity(&self, heading: &Heading) -> Option<Quantity<'_>> {
        heading.quantity(&self.size_unit)
    }

    /// A row such as `, years, KiB` right under the header gives the unit, and is no data.
    pub fn add_row(&mut self, row: Row) {
        let sizes = self.header.column_of_sizes().filter(|_| self.rows.is_empty());
        let written = sizes.map_or("", |column| row.cell(column)).trim_matches(['(', ')', '[', ']']);
        if unit(written).is_some() && !row.filled().any(is_number) {
            self.size_unit = written.into();
        } else {
            self.rows.push(row);
        }
    }
}
