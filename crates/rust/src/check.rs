//! Runs the stages in order. Each stage is one function, which reads only the results of earlier stages.

use super::analysis::Analysis;
use super::constraints::{Universals, generate_constraints};
use super::edition::Edition;
use super::errors::{find_errors, missing_lifetime};
use super::facts::{Facts, FactsBuilder};
use super::infer::{ConstantValues, infer};
use super::limits::Budget;
use super::liveness::liveness;
use super::loans::{LoanScopes, issue_loans};
use super::lower::graph::{Body, MemoryPlace};
use super::lower::{constant_value, lower};
use super::parse::parse;
use super::resolve::resolve;
use super::solve::solve;
use super::source::split_lines;
use super::types::declarations::DeclarationTable;
use faultline_base::Result;

/// Checks a program's borrows and moves. The errors that this finds are part of the facts.
///
/// Fails if the program cannot be checked: it has a syntax or a type error, is too large, or is outside the subset.
pub fn check(text: &str, edition: Edition) -> Result<Facts> {
    let budget = Budget::default();
    let items = parse(text, edition)?;
    let resolved = resolve(&items, &budget)?;

    let lines = split_lines(text);
    let mut facts = FactsBuilder::new(&lines, edition);
    for &(span, site) in &resolved.missing_lifetimes {
        facts.add_problem(missing_lifetime(span, site));
    }

    let mut constants = ConstantValues::new();
    for source in resolved.constants_first() {
        let Some((typed, solver)) = infer(&resolved, source, &constants, edition, &budget)? else { continue };
        if source.is_constant() {
            if let Some(value) = constant_value(source, &typed, &solver)? {
                constants.insert(source.id, value);
            }
            continue;
        }
        let body = lower(source, &typed, solver, edition)?;
        let analysis = analyse(body, &resolved.declarations, &lines, &budget)?;
        let scopes = LoanScopes::new(analysis.solved_function(), &budget);
        let errors = find_errors(&analysis, &scopes);
        budget.check()?;
        facts.add_function(&analysis, &scopes, errors);
    }
    budget.check()?;
    Ok(facts.finish())
}

/// Runs the stages that infer the lifetimes of one control-flow graph.
pub(crate) fn analyse<'a>(
    body: Body,
    declarations: &'a DeclarationTable,
    lines: &'a [String],
    budget: &'a Budget,
) -> Result<Analysis<'a>> {
    let function = &*declarations.functions[body.function];
    let constraints = generate_constraints(&body, declarations, budget)?;
    let universals = Universals::new(function, &constraints, declarations);
    let live = liveness(&body, &constraints, declarations, budget);
    let loans = issue_loans(&body, &constraints, declarations);
    let solution = solve(&body, &constraints, &live, &loans, budget)?;
    let locals = body.locals.indices().map(MemoryPlace::from).collect();
    Ok(Analysis { lines, declarations, function, budget, body, locals, constraints, universals, live, loans, solution })
}

/// Builds the argument of [`compile`]: the edition's year on a line of its own, and then the program.
pub fn request(text: &str, edition: Edition) -> String {
    format!("{}\n{text}", edition.year())
}

/// Runs [`check`] for a caller in another wasm module, and returns the result in postcard's encoding.
/// Returns no bytes if the request does not come from [`request`].
pub fn compile(request: &str) -> Vec<u8> {
    let (year, text) = request.split_once('\n').unwrap_or_default();
    let edition = Edition::ALL.into_iter().find(|edition| year.parse() == Ok(edition.year()));
    edition.and_then(|edition| postcard::to_allocvec(&check(text, edition)).ok()).unwrap_or_default()
}
