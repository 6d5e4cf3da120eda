//! Reads Polonius's facts (`-Znll-facts`). They have a file for each relation, whose cells stand in quotes between
//! tabs.

use super::source::HOW_TO_DUMP;
use crate::limits::MOST_CONSTRAINTS;
use faultline_base::name::Numbering;
use faultline_base::words::count;
use faultline_base::{Draft, Error, RealFigures, Result, Value, ViewOptions, limits, list, map};
use faultline_core::lab::{FilePart, Imported};
use std::collections::HashSet;

const LOCATIONS: &str = "A constraint holds at every point here, so the facts’ points were left out. This file does \
                         not say where lifetimes are live; a dump made with -Zdump-mir=nll does.";

pub fn recognises(text: &str) -> bool {
    let is_a_point = |cell: &str| ["\"Mid(bb", "\"Start(bb"].iter().any(|start| cell.starts_with(start));
    let mut first_row = text.split_whitespace().take(3).peekable();
    first_row.peek().is_some_and(|cell| cell.starts_with('"')) && first_row.any(is_a_point)
}

/// Reads the relation `subset_base`, which is the only one that holds constraints. Each of its rows has the longer
/// lifetime, the shorter one, and a point.
pub fn read(text: &str) -> Result<Imported> {
    let mut lifetimes = Numbering::default();
    let mut outlives = Vec::new();
    let mut seen = HashSet::new();
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        // Older compilers escape the apostrophe.
        let cells: Vec<&str> = line.split_whitespace().take(4).map(|cell| cell.trim_matches(['"', '\\'])).collect();
        let [longer, shorter, _] = cells[..] else { return Err(other_relation(number)) };
        if !longer.starts_with('\'') || !shorter.starts_with('\'') {
            return Err(other_relation(number));
        }
        if seen.insert([longer, shorter].map(|name| lifetimes.add(name.into()).0)) {
            outlives.push(list![longer, shorter]);
            limits::at_most(outlives.len(), MOST_CONSTRAINTS, "or more constraints")?;
        }
    }
    let summary = format!(
        "Read Polonius’s subset facts: {} and {}.",
        count(lifetimes.names.len(), "lifetime"),
        count(outlives.len(), "constraint")
    );
    let input = map! { "regions": lifetimes.names.iter().collect::<Value>(), "edges": outlives };
    let part = FilePart {
        label: "subset_base".into(),
        input: Draft(input),
        view: ViewOptions::empty(),
        recorded: RealFigures::default(),
    };
    Ok(Imported {
        parts: vec![part],
        summary,
        warnings: vec![LOCATIONS.into()],
        is_ambiguous: false,
        about_the_whole: Value::Null,
    })
}

fn other_relation(line: usize) -> Error {
    Error::unreadable(format!(
        "line {line}: these are Polonius facts, of which only whole rows of subset_base.facts can be read. For all that \
         the borrow checker knows, {HOW_TO_DUMP}"
    ))
}
