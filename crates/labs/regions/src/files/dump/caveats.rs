//! The warnings that say where the scene made from a dump falls short of rustc.

use super::contents::Dump;
use super::solution::DumpSolution;
use faultline_base::number::grouped;
use faultline_base::words::{count, listed};

const NOT_A_VERDICT: &str = "rustc may refuse a program that has no conflict here: it also checks moves, \
    initialisation, mutability, what destructors can reach, and type tests.";
const UNCHECKED: &str = "Accesses to borrowed values could not be checked in this dump.";
const DERIVED_ONCE: &str =
    "The “must end before” points were worked out once, as the dump was read, and do not follow edits.";
const SEEDED: &str =
    "The dump does not say which lifetime a placeholder starts in, so that was read from rustc’s answer.";

pub fn warnings(dump: &Dump, solution: &DumpSolution, are_accesses_checked: bool) -> Vec<String> {
    let has_placeholders = dump.elements.names.len() > dump.elements.first_placeholder as usize;
    let mut warnings = Vec::new();
    if let Some(warning) = about_borrows(dump) {
        warnings.push(warning.into());
    }
    if let Some(warning) = about_differences(dump, solution) {
        warnings.push(warning);
    }
    if !are_accesses_checked {
        warnings.push(UNCHECKED.into());
    }
    if has_placeholders {
        warnings.push(SEEDED.into());
    }
    warnings.extend([NOT_A_VERDICT.into(), DERIVED_ONCE.into()]);
    warnings
}

fn about_borrows(dump: &Dump) -> Option<&'static str> {
    let mut borrows = dump.body.lines.iter().filter_map(|line| line.borrow(&dump.preamble));
    if !dump.body.is_complete {
        Some(
            "The dump is cut off before the end of its MIR: constraints may be missing, and borrows of locals are not checked.",
        )
    } else if dump.body.statements(&dump.elements).is_none() {
        Some("The MIR’s statements do not match the dump’s points, so borrows of locals are not checked.")
    } else if dump.preamble.loans.is_empty()
        && borrows.any(|borrow| borrow.region.is_none() && borrow.local().is_some())
    {
        Some(
            "The dump does not give the lifetimes of its borrows, so they are not checked. On rustc 1.80 and older, \
             add -Zidentify-regions.",
        )
    } else {
        None
    }
}

fn about_differences(dump: &Dump, solution: &DumpSolution) -> Option<String> {
    let differs = |&region: &u32| {
        let printed = &dump.values[region as usize];
        printed.len() != solution.count(region) || !printed.iter().all(|element| solution.holds(region, element))
    };
    let differing: Vec<u32> = (0..dump.names.len() as u32).filter(differs).collect();
    if differing.is_empty() {
        return None;
    }
    let returned = dump.body.signature().and_then(|signature| signature.split_once(") -> "));
    let rustc_has_more = differing.iter().all(|&region| dump.values[region as usize].len() > solution.count(region));
    let reason = if !dump.body.is_complete {
        "the dump is cut off"
    } else if rustc_has_more && returned.is_some_and(|(_, written)| written.contains("impl ")) {
        "rustc 1.90 and older enlarge the lifetimes behind “impl Trait” by member constraints, which they do not print"
    } else {
        "rustc 1.80 and older stop a placeholder at the boundary of its universe, by a rule that they do not print"
    };
    let names = listed(differing.iter().map(|&region| dump.preamble.regions[region as usize].name.into()), 5);
    let some = grouped(differing.len() as u64);
    let all = count(dump.names.len(), "lifetime");
    Some(format!("rustc’s values are not reproduced for {some} of {all} ({names}). The likely reason: {reason}."))
}
