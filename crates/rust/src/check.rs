//! The stages, one after another.

use super::analysis::Analysis;
use super::edition::Edition;
use super::errors::{missing_lifetime, report};
use super::facts::{Facts, Gatherer};
use super::infer::{Constants, infer};
use super::limits::Budget;
use super::loans::{Function, Scopes};
use super::lower::graph::Body;
use super::lower::lower;
use super::parse::{self, ast::FunctionKind};
use super::resolve::resolve;
use faultline_base::Result;

/// Fails if the program is outside the subset, or is wrong in another way than by its borrows.
pub fn check(text: &str, edition: Edition) -> Result<Facts> {
    let (items, budget) = (parse::program(text, edition)?, Budget::new());
    let resolved = resolve(&items, &budget)?;
    let lines: Vec<String> = text.split('\n').map(|line| line.trim_end().into()).collect();
    let mut gatherer = Gatherer::new(&lines, edition);
    for &(span, site) in &resolved.missing_lifetimes {
        gatherer.add_problem(missing_lifetime(span, site));
    }
    // Constants come first, since a function may use the value of one that is declared after it.
    let (mut sources, mut constants) = (Vec::from_iter(&resolved.functions), Constants::new());
    sources.sort_by_key(|source| source.tree.kind == FunctionKind::Function);
    for source in sources {
        let Some((typed, solver)) = infer(&resolved, source, &constants, edition, &budget)? else { continue };
        let Some(body) = lower(source, &typed, solver, edition)? else {
            constants.extend(typed.body.value.map(|value| (source.id, value)));
            continue;
        };
        let analysis = Analysis::new(body, &resolved.declarations, &lines, &budget)?;
        let Analysis { body: Body { nodes, .. }, locals, loans, solution, .. } = &analysis;
        let successors: &[_] = &nodes.iter().map(|node| node.successors().collect()).collect::<Vec<_>>();
        let contains = &|region, point| solution.contains(region, point);
        let scopes = Scopes::new(Function { nodes, successors, locals, loans, contains }, &budget);
        let findings = report(&analysis, &scopes);
        budget.check()?;
        gatherer.add_function(&analysis, &scopes, findings);
    }
    budget.check()?;
    Ok(gatherer.finish())
}

/// What `compile` takes: the edition's year on a line of its own, and then the program.
pub fn request(text: &str, edition: Edition) -> String {
    format!("{}\n{text}", edition.year())
}

/// Checks a `request` as a front end does, with the result as bytes.
pub fn compile(request: &str) -> Vec<u8> {
    let (year, text) = request.split_once('\n').unwrap_or_default();
    let edition = Edition::ALL.into_iter().find(|edition| year.parse() == Ok(edition.year()));
    edition.and_then(|edition| postcard::to_allocvec(&check(text, edition)).ok()).unwrap_or_default()
}
