//! Where a function's body needs more of the caller's lifetimes than its signature promises.

use super::diagnostic::{Diagnostic, Note};
use super::naming;
use crate::analysis::Analysis;
use crate::constraints::blame::blamed;
use crate::constraints::{Category, Constraint, STATIC};
use crate::types::properties::Part;
use faultline_base::words::strong;
use std::collections::HashSet;

/// Each with the lifetime that is too short, and the one that it would have to outlive.
pub fn too_short(analysis: &Analysis) -> Vec<(Diagnostic, usize, usize)> {
    let Analysis { universals, solution, constraints, budget, .. } = analysis;
    let error = |&longer: &usize| {
        let outlived = || universals.order.iter().copied().filter(|&shorter| solution.outlives(longer, shorter));
        // Of lifetimes that must be equal, the first speaks for all, and the others are only compared with it.
        let first_equal = outlived()
            .find(|&other| other == STATIC || solution.outlives(other, longer))
            .filter(|&first| first != longer);
        let shorter = outlived()
            .filter(|&other| first_equal.is_none_or(|first| first == other))
            .find(|&other| !universals.outlives(longer, other))?;
        Some((describe(analysis, longer, shorter, blamed(constraints, longer, shorter, budget)?), longer, shorter))
    };
    universals.order.iter().filter(|&&region| region != STATIC).filter_map(error).collect()
}

fn describe(analysis: &Analysis, longer: usize, shorter: usize, cause: Constraint) -> Diagnostic {
    let is_named = |region: usize| region != STATIC && analysis.function.generics.regions[region - 1].name.is_some();
    let is_left_out = |region: usize| {
        let is_of_a_parameter = naming::parameter_with(analysis, region)
            .is_some_and(|local| local > usize::from(analysis.function.has_self));
        region > analysis.function.inherited.0 && !is_named(region) && is_of_a_parameter
    };
    let code = match (is_left_out(longer) && is_named(shorter)) || (is_named(longer) && is_left_out(shorter)) {
        true => Some("E0621"),
        false
            if shorter == STATIC
                && cause.category == Category::Argument
                && naming::parameter_with(analysis, longer).is_some() =>
        {
            Some("E0521")
        }
        false => None,
    };
    let [mut long, mut short] = [longer, shorter].map(|region| naming::universal_in_words(analysis, region));
    if long == short {
        (long, short) = (long.replacen("a ", "one ", 1), "another".into());
    }
    let span = analysis.span(cause.point);
    let message =
        format!("line {} needs {long} to outlive {short}, and the signature does not promise that.", span.line());
    let signature = Note::new(analysis.line(0), "the signature does not promise that");
    Diagnostic::new(code, span, format!("{long} must outlive {short} here"), message).noting([signature])
}

/// The type parameters that may not live as long as the body needs.
pub fn unbounded_parameters(analysis: &Analysis) -> Vec<Diagnostic> {
    let Analysis { universals, solution, constraints, function, .. } = analysis;
    let (mut errors, mut reported) = (Vec::new(), HashSet::new());
    for &(parameter, region, point) in &constraints.type_tests {
        let is_unmet = |&&universal: &&usize| {
            solution.outlives(region, universal) && !universals.part_outlives(Part::Parameter(parameter), universal)
        };
        let Some(&universal) = universals.order.iter().find(is_unmet) else { continue };
        let code = match universal {
            STATIC => "E0310",
            _ if function.generics.regions[universal - 1].name.is_some() => "E0309",
            _ => "E0311",
        };
        let span = analysis.span(point);
        let name = strong(&function.generics.types[parameter as usize]);
        let needed = naming::universal_in_words(analysis, universal);
        let message =
            format!("line {} needs the type {name} to outlive {needed}, and no bound says that it does.", span.line());
        if reported.insert((parameter, universal, span)) {
            errors.push(Diagnostic::new(Some(code), span, format!("{name} must outlive {needed} here"), message));
        }
    }
    errors
}
