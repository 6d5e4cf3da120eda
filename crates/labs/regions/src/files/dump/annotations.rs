//! Finds what ties a dump's regions and points back to the user's program: variable names, borrows and source lines.

use super::body::{DumpBorrow, MirLine, local};
use super::contents::Dump;
use super::paths::{DumpSpan, without_folders};
use super::preamble::{Edge, region};
use crate::annotations::{RETURN_VALUE, TEMPORARY};
use crate::limits::MOST_CONSTRAINTS;
use crate::view::{IMPLIED, LABELS, LISTING, SPANS};
use faultline_base::words::listed;
use faultline_base::{Value, limits, list, map};
use faultline_core::text::scan::{Scan, start_of};
use std::collections::{HashMap, HashSet};

const NAMES_IN_A_LABEL: usize = 3;

/// The user's name for each local that has one.
type Variables<'a> = HashMap<u32, &'a str>;

pub fn view(dump: &Dump) -> Value {
    let labelled = dump.names.iter().zip(labels(dump)).filter_map(|(name, label)| Some(list![name, label?]));
    let mut view = map! {};
    for (field, rows) in [(&LISTING, listing(dump)), (&LABELS, labelled.collect()), (&SPANS, spans(dump))] {
        view.set(field.key, Some(rows).filter(|rows| !rows.is_empty()).into());
    }
    view.set(IMPLIED.key, dump.name(0).clone());
    view
}

fn listing(dump: &Dump) -> Vec<Value> {
    // The lines of a macro from another file would point at the wrong source.
    let own_path = dump.body.lines.iter().find_map(MirLine::file);
    let row = |line: &MirLine| {
        let point = line.location.and_then(|location| dump.elements.point(location));
        let span = DumpSpan::last_in(line.comment).filter(|_| point.is_some() && line.file() == own_path);
        let cells = [without_folders(line.code).into()].into_iter();
        let cells = cells.chain(point.map(|point| dump.elements.names[point as usize].clone()));
        cells.chain(span.map(|span| span.line.into())).collect()
    };
    dump.body.lines.iter().take(MOST_CONSTRAINTS).map(row).collect()
}

fn spans(dump: &Dump) -> Vec<Value> {
    let mut seen = HashSet::new();
    let rows = dump.preamble.edges.iter().filter_map(|edge| {
        let span = edge.span.filter(|_| seen.insert((edge.left, edge.right)))?;
        Some(list![dump.name(edge.left), dump.name(edge.right), span.to_string()])
    });
    rows.collect()
}

/// Returns a label for each region: the borrow that it belongs to, or the variables in whose types it is.
pub fn labels(dump: &Dump) -> Vec<Option<String>> {
    let mut variables: Variables = dump.body.lines.iter().filter_map(variable).collect();
    variables.entry(0).or_insert(RETURN_VALUE);
    let borrows = dump.body.lines.iter().filter_map(|line| {
        let borrow = line.borrow(&dump.preamble)?;
        Some((borrow.region?, spell(&borrow, &variables)?))
    });
    let owners = from_types(dump).chain(from_signature(dump)).chain(from_assignments(dump));
    let owners = owners.filter_map(|(region, local)| Some((region, variables.get(&local)?.to_string())));

    let mut labels = vec![Vec::new(); dump.names.len()];
    let mut seen = HashSet::new();
    for (region, label) in borrows.chain(owners).filter(|label| seen.insert(label.clone())) {
        labels[region as usize].push(label);
    }
    labels[0] = vec!["'static".into()];
    labels
        .into_iter()
        .map(|labels| (!labels.is_empty()).then(|| listed(labels.into_iter(), NAMES_IN_A_LABEL)))
        .collect()
}

/// Reads a line such as `debug r => _1;`, and returns the local and its name.
pub fn variable<'a>(line: &MirLine<'a>) -> Option<(u32, &'a str)> {
    let (name, place) = line.statement().strip_prefix("debug ")?.split_once(" => ")?;
    // The name is clipped, because it is copied for each of its uses.
    local(&mut Scan(place)).zip(Some(start_of(name, limits::NAME_CHARS)))
}

/// Reads a line such as `let mut _4: &i32;`, and returns the local and its type.
pub fn declaration<'a>(line: &MirLine<'a>) -> Option<(u32, &'a str)> {
    let mut scan = Scan(line.statement().strip_prefix("let ")?);
    scan.skip("mut ");
    Some((local(&mut scan)?, scan.0))
}

fn spell(borrow: &DumpBorrow, variables: &Variables) -> Option<String> {
    let (before, mut rest) = borrow.place.split_once('_').map(|(before, rest)| (before, Scan(rest)))?;
    let Some(name) = variables.get(&rest.number()?) else { return borrow.local().map(|_| TEMPORARY.into()) };
    let part = if rest.0.trim_matches(')').is_empty() { "" } else { "…" };
    Some(format!("&{}{}{name}{part}", if borrow.is_mutable { "mut " } else { "" }, before.replace('(', "")))
}

/// Pairs regions with locals by the locals' types, which show their regions only under `-Zidentify-regions`.
fn from_types(dump: &Dump) -> impl Iterator<Item = (u32, u32)> {
    dump.body.lines.iter().filter_map(declaration).flat_map(move |(local, written)| {
        let names = written.match_indices('\'').filter_map(move |(at, _)| region(&mut Scan(&written[at..])));
        names.filter_map(move |name| Some((dump.preamble.number(name)?, local)))
    })
}

/// Pairs regions with parameters. The edges that equate a parameter's regions with the signature's have its span.
fn from_signature(dump: &Dump) -> impl Iterator<Item = (u32, u32)> {
    let declared = dump.body.lines.iter().filter_map(|line| {
        let local = variable(line)
            .map(|(local, _)| local)
            .or(declaration(line).map(|(local, _)| local).filter(|local| *local == 0))?;
        Some((DumpSpan::last_in(line.comment)?, local))
    });
    let declared: HashMap<DumpSpan, u32> = declared.collect();
    let everywhere = dump.preamble.edges.iter().filter(|edge| edge.location.is_none());
    everywhere.filter_map(move |edge| Some((edge.left, *declared.get(&edge.span?)?)))
}

/// Pairs regions with assigned locals. An assignment's edge runs from the value's region to the variable's. If there is
/// also an edge back, either region could be the variable's, so the pair is left out.
fn from_assignments(dump: &Dump) -> impl Iterator<Item = (u32, u32)> {
    let targets = dump.body.lines.iter().filter_map(|line| {
        let mut scan = Scan(line.statement());
        line.location.zip(local(&mut scan).filter(|_| scan.0.starts_with(" = ")))
    });
    let targets: HashMap<_, _> = targets.collect();
    let assignments = dump.preamble.edges.iter().filter(|edge| edge.reason.starts_with("Assignment"));
    let all: HashSet<_> = assignments.clone().map(|edge| (edge.left, edge.right, edge.location)).collect();
    let is_one_way = move |edge: &&Edge| !all.contains(&(edge.right, edge.left, edge.location));
    assignments.filter(is_one_way).filter_map(move |edge| Some((edge.right, *targets.get(&edge.location?)?)))
}
