//! rustc has no list of forbidden points. These three rules derive one from its checks.

use super::body::{MirLine, local};
use super::by_region::ElementsByRegion;
use super::contents::Dump;
use super::solution::DumpSolution;
use faultline_base::Result;
use faultline_core::text::scan::Scan;
use std::collections::{BTreeMap, HashMap, HashSet};

const EXITS: [&str; 4] = ["return", "resume", "coroutine_drop", "generator_drop"];

pub fn derive(dump: &Dump, solution: &DumpSolution, placeholders: &[(u32, u32)]) -> Result<ElementsByRegion> {
    let mut forbidden = ElementsByRegion::default();
    forbid_undeclared_outliving(dump, &mut forbidden)?;
    if let Some(statements) = dump.body.statements(&dump.elements) {
        forbid_ends_of_borrowed_locals(dump, &statements, solution, &mut forbidden)?;
    }
    for &(region, placeholder) in placeholders {
        forbidden.add(region, (0..dump.elements.names.len() as u32).filter(|&element| element != placeholder))?;
    }
    Ok(forbidden)
}

/// A universal region may outlive only those that the signature says it does.
fn forbid_undeclared_outliving(dump: &Dump, forbidden: &mut ElementsByRegion) -> Result<()> {
    let universals = &dump.preamble.universals;
    let is_local = |region: &u32| universals.get(*region as usize).is_some_and(|universal| universal.is_local);
    for (region, universal) in (0..).zip(universals) {
        let allowed: HashSet<u32> =
            universal.may_outlive.iter().filter_map(|name| dump.preamble.number(name)).chain([region]).collect();
        // A closure hands the obligations of its other regions to its parent.
        if allowed.iter().all(is_local) {
            let others = (0..universals.len() as u32).filter(|other| !allowed.contains(other));
            forbidden.add(region, others.map(|other| dump.elements.end_of(other)))?;
        }
    }
    Ok(())
}

/// Forbids a borrow's region to contain the end of the borrowed local. A loan stops at the first point outside its
/// region, so an end that the region holds only beyond a gap is allowed.
fn forbid_ends_of_borrowed_locals(
    dump: &Dump,
    statements: &[&MirLine],
    solution: &DumpSolution,
    forbidden: &mut ElementsByRegion,
) -> Result<()> {
    let mut ends = HashMap::<u32, Vec<u32>>::new();
    let mut exits = Vec::new();
    let mut borrows = BTreeMap::new();
    let is_function = dump.body.signature().is_some();
    for (point, line) in (0..).zip(statements) {
        if let Some(local) = ended_local(line.statement()) {
            ends.entry(local).or_default().push(point);
        } else if is_function && EXITS.contains(&line.statement()) {
            exits.push(point);
        } else if let Some((region, local)) = line.borrow(&dump.preamble).and_then(|one| one.region.zip(one.local())) {
            borrows.insert(region, (point, local));
        }
    }
    let successors: Vec<Vec<u32>> = statements.iter().map(|line| line.successors(&dump.elements)).collect();
    let mut reached_by = vec![None; statements.len()];
    for (region, (start, local)) in borrows {
        let ends = ends.get(&local).into_iter().flatten().chain(&exits).copied();
        let mut waiting = Vec::new();
        if ends.clone().any(|end| solution.holds(region, end)) {
            waiting.push(start);
        }
        while let Some(point) = waiting.pop() {
            for &next in &successors[point as usize] {
                if solution.holds(region, next) && reached_by[next as usize] != Some(region) {
                    reached_by[next as usize] = Some(region);
                    waiting.push(next);
                }
            }
        }
        forbidden.add(
            region,
            ends.filter(|&end| !solution.holds(region, end) || reached_by[end as usize] == Some(region)),
        )?;
    }
    Ok(())
}

fn ended_local(statement: &str) -> Option<u32> {
    let mut scan = Scan(statement.strip_prefix("StorageDead(").or_else(|| statement.strip_prefix("drop("))?);
    local(&mut scan).filter(|_| scan.0.starts_with(')'))
}
