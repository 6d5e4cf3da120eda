//! Tables without a header, whose cells have to show what kind they are.

use super::build::build;
use super::table_file::{TableFile, are_too_many_records, is_total_row};
use super::vocabulary::{KnownTable, known_tables};
use crate::formats::options::ReadOptions;
use crate::formats::reading::Reading;
use faultline_base::Result;
use faultline_core::text::table::{Content, Header, Headless, Row, Separator, Table, grid};
use faultline_scene::LabId;
use std::cmp::Reverse;

const WIDEST: usize = 3;

pub fn read_headless(text: &str, options: &ReadOptions) -> Option<Result<Reading>> {
    Separator::found_in(text).chain([Separator::Spaces]).find_map(|separator| {
        grid::first_rows(text, separator)
            .find(|row| row.cells.len() > 1)
            .filter(|row| grid::width(&row.cells) <= WIDEST)?;
        assume_header(grid::rows(text, separator), separator, options)
    })
}

/// A kind of table that the rows so far may be.
struct Candidate {
    known: KnownTable,
    headless: &'static Headless,
    has_fitted: bool,
    /// Whether this kind stays a candidate when a row does not fit.
    is_lenient: bool,
}

/// Finds the kind of table that the rows fit, and reads them as that. It gives up at the first row that fits no kind.
pub fn assume_header(
    rows: impl Iterator<Item = Row>,
    separator: Separator,
    options: &ReadOptions,
) -> Option<Result<Reading>> {
    let mut candidates = candidates(options);
    let mut kept = Vec::new();
    let mut width = 0;
    let mut rows = grid::within_limit(rows).peekable();
    while let Some(row) = rows.next() {
        if is_total_row(&row) && rows.peek().is_none() {
            kept.push(row);
            break;
        }
        width = width.max(grid::width(&row.cells));
        candidates.retain_mut(|candidate| {
            candidate.has_fitted &= (candidate.headless.fits)(&row);
            width <= *candidate.headless.widths.end() && (candidate.has_fitted || candidate.is_lenient)
        });
        if candidates.is_empty() {
            return None;
        }
        kept.push(row);
        if are_too_many_records(&kept) && candidates.iter().all(|candidate| candidate.known.kind.holds_records()) {
            break;
        }
    }
    // Verbs are the surest sign. Then comes the lab that was asked for, and then the look of the rows.
    let Candidate { known, headless, has_fitted, .. } = candidates
        .into_iter()
        .filter(|candidate| candidate.headless.widths.contains(&width))
        .min_by_key(|candidate| {
            let has_verbs = candidate.known.kind.cells[0].content == Content::Verb;
            Reverse((has_verbs, options.lab == Some(candidate.known.lab), candidate.has_fitted))
        })?;
    let table = Table::new(Header::assumed(headless.columns, width), kept);
    // Verbs and lifetimes show whose rows they are. Names and numbers could be any lab's.
    let is_a_guess = known.kind.cells[0].content != Content::Verb && !(headless.takes_any_names && has_fitted);
    Some(
        build(TableFile::without_header(known, table), separator, options)
            .map(|reading| reading.with_lab_guessed(is_a_guess)),
    )
}

fn candidates(options: &ReadOptions) -> Vec<Candidate> {
    let expected = options.labs()[0];
    let candidates = |known: KnownTable| {
        known.kind.headless.iter().map(move |headless| Candidate {
            known,
            headless,
            has_fitted: true,
            is_lenient: headless.takes_any_names && known.lab == expected,
        })
    };
    known_tables(LabId::all()).flat_map(candidates).collect()
}
