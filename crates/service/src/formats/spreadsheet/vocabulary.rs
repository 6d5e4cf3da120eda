//! The titles that the labs' tables can have, taken together.

use faultline_core::text::table::title::split_title;
use faultline_core::text::table::{Header, Heading, Row, TableKind};
use faultline_scene::LabId;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

/// The header under which an exported result follows its input.
pub const RESULT_HEADER: [&str; 3] = ["result", "item", "value"];

/// A kind of table, and the lab that reads it.
#[derive(Clone, Copy)]
pub struct KnownTable {
    pub lab: LabId,
    pub kind: &'static TableKind,
}

pub fn known_tables(labs: impl IntoIterator<Item = LabId>) -> impl Iterator<Item = KnownTable> {
    labs.into_iter().flat_map(|lab| lab.whole().importing.tables().iter().map(move |kind| KnownTable { lab, kind }))
}

fn all_headings() -> impl Iterator<Item = &'static Heading> {
    known_tables(LabId::all()).flat_map(|known| known.kind.headings())
}

pub fn is_title(text: &str) -> bool {
    // This is asked of nearly every name in a table.
    static ALL: LazyLock<HashSet<&str>> =
        LazyLock::new(|| all_headings().flat_map(|heading| heading.titles.split(' ')).collect());
    ALL.contains(&*split_title(text).0)
}

pub fn parameter_titled(title: &str) -> Option<&'static Heading> {
    static ALL: LazyLock<HashMap<&str, &Heading>> = LazyLock::new(|| {
        let parameters = all_headings().filter(|heading| heading.is_parameter());
        parameters.flat_map(|heading| heading.titles.split(' ').map(move |title| (title, heading))).collect()
    });
    ALL.get(&*split_title(title).0).copied()
}

pub fn is_total(cell: &str) -> bool {
    ["total", "totals", "sum", "grand total"].iter().any(|word| cell.trim_end_matches(':').eq_ignore_ascii_case(word))
}

/// Tells whether a name must be quoted so as not to be taken for a part of the table.
pub fn is_keyword(name: &str) -> bool {
    is_title(name) || is_total(name) || RESULT_HEADER.contains(&name)
}

pub fn needed_columns() -> String {
    format!("it needs {}", known_tables(LabId::all()).map(|known| known.kind.needs).collect::<Vec<_>>().join(", "))
}

/// Finds the kind of table that a row is the header of. If several fit, it is the first of those that explain the most.
pub fn header_in(row: &Row, labs: &[LabId]) -> Option<(KnownTable, Header)> {
    // Most rows are data, and this spares them the search. A name in quotes is never a title.
    let may_be_title = |cell: &str| cell.starts_with(|c: char| c.is_alphabetic() || c == '*');
    if !row.filled().any(|cell| may_be_title(cell) && is_title(cell)) || row.filled().any(|cell| cell.contains(" # ")) {
        return None;
    }
    let names: Vec<String> =
        row.cells.iter().map(|cell| if may_be_title(cell) { split_title(cell).0 } else { String::new() }).collect();
    known_tables(labs.iter().copied())
        .map(|known| (known, Header::matching(known.kind.headings(), &names, row)))
        .filter(|(known, header)| known.kind.required.iter().all(|heading| header.column(heading).is_some()))
        .min_by_key(|(known, header)| Reverse((known.kind.required.len(), header.columns.len())))
}
