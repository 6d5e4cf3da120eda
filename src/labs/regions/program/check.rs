//! The stages, one after another.

use super::analysis::Analysis;
use super::errors::{missing_lifetime, report};
use super::facts::{Facts, Gatherer};
use super::infer::infer;
use super::limits::Budget;
use super::loans::Scopes;
use super::lower::lower;
use super::parse;
use super::resolve::resolve;
use crate::base::Result;

/// Fails if the program is outside the subset, or is wrong in another way than by its borrows.
pub fn check(text: &str) -> Result<Facts> {
    let (items, budget) = (parse::program(text)?, Budget::new());
    let resolved = resolve(&items, &budget)?;
    let lines: Vec<String> = text.split('\n').map(|line| line.trim_end().into()).collect();
    let mut gatherer = Gatherer::new(&lines);
    for &(span, is_in_result) in &resolved.missing_lifetimes {
        gatherer.add_problem(missing_lifetime(span, is_in_result));
    }
    for source in &resolved.functions {
        let Some((typed, solver)) = infer(&resolved, source, &budget)? else { continue };
        let Some(body) = lower(source, &typed, solver)? else { continue };
        let analysis = Analysis::new(body, &resolved.declarations, &lines, &budget)?;
        let scopes = Scopes::new(&analysis.body, &analysis.locals, &analysis.loans, &analysis.solution, &budget);
        let findings = report(&analysis, &scopes)?;
        budget.check()?;
        gatherer.add_function(&analysis, &scopes, findings);
    }
    budget.check()?;
    gatherer.finish()
}
