//! The errors of a function whose body needs more of the caller's lifetimes than its signature promises.

use super::diagnostic::{Diagnostic, LineNote};
use super::naming;
use crate::analysis::Analysis;
use crate::constraints::blame::blamed;
use crate::constraints::{Constraint, ConstraintCategory, STATIC, parameter_of};
use crate::ids::LifetimeId;
use crate::types::properties::TypeComponent;
use faultline_base::sentence;
use faultline_base::sentence::strong;
use std::collections::HashSet;

/// Returns an error for each universal lifetime that is too short, with that lifetime and the one it must outlive.
pub fn too_short(analysis: &Analysis) -> Vec<(Diagnostic, LifetimeId, LifetimeId)> {
    let Analysis { universals, solution, constraints, budget, .. } = analysis;
    let error = |&longer: &LifetimeId| {
        let outlived = || universals.order.iter().copied().filter(|&shorter| solution.outlives(longer, shorter));
        // Where several lifetimes must be equal, rustc checks the first in full, and compares the others only with it.
        let first_equal = outlived()
            .find(|&other| other == STATIC || solution.outlives(other, longer))
            .filter(|&first| first != longer);
        let shorter = outlived()
            .filter(|&other| first_equal.is_none_or(|first| first == other))
            .find(|&other| !universals.outlives(longer, other))?;
        Some((describe(analysis, longer, shorter, blamed(constraints, longer, shorter, budget)?), longer, shorter))
    };
    universals.order.iter().filter(|&&lifetime| lifetime != STATIC).filter_map(error).collect()
}

/// Returns whether the signature gives a universal lifetime a name. `'static` does not count.
fn is_named(analysis: &Analysis, universal: LifetimeId) -> bool {
    parameter_of(universal).is_some_and(|parameter| analysis.function.generics.lifetimes[parameter].name.is_some())
}

fn describe(analysis: &Analysis, longer: LifetimeId, shorter: LifetimeId, cause: Constraint) -> Diagnostic {
    let is_elided_in_a_parameter = |lifetime: LifetimeId| {
        // The first parameter of a method is `self`, which does not count.
        let is_of_a_parameter = naming::parameter_with(analysis, lifetime)
            .is_some_and(|local| local.index() > usize::from(analysis.function.has_self));
        lifetime.index() > analysis.function.inherited_lifetimes && !is_named(analysis, lifetime) && is_of_a_parameter
    };
    let needs_a_name = (is_elided_in_a_parameter(longer) && is_named(analysis, shorter))
        || (is_named(analysis, longer) && is_elided_in_a_parameter(shorter));
    let escapes = shorter == STATIC
        && cause.category == ConstraintCategory::Argument
        && naming::parameter_with(analysis, longer).is_some();
    let code = if needs_a_name {
        Some("E0621")
    } else if escapes {
        Some("E0521")
    } else {
        None
    };
    let [mut long, mut short] = [longer, shorter].map(|lifetime| naming::universal_in_words(analysis, lifetime));
    if long == short {
        long = naming::universal_with_article(analysis, longer, "one");
        short = "another".into();
    }
    let span = analysis.span(cause.point);
    let message =
        sentence!("line {} needs {long} to outlive {short}, and the signature does not promise that.", span.line());
    let signature = LineNote::new(analysis.function_span().line(), "the signature does not promise that");
    Diagnostic::new(code, span, sentence!("{long} must outlive {short} here"), message).noting([signature])
}

/// Returns an error for each type parameter that may not live as long as the body needs.
pub fn unbounded_parameters(analysis: &Analysis) -> Vec<Diagnostic> {
    let Analysis { universals, solution, constraints, function, .. } = analysis;
    let mut errors = Vec::new();
    let mut reported = HashSet::new();
    for &(parameter, lifetime, point) in &constraints.type_tests {
        let is_unmet = |&&universal: &&LifetimeId| {
            solution.outlives(lifetime, universal)
                && !universals.part_outlives(TypeComponent::Parameter(parameter), universal)
        };
        let Some(&universal) = universals.order.iter().find(is_unmet) else { continue };
        let code = match universal {
            STATIC => "E0310",
            _ if is_named(analysis, universal) => "E0309",
            _ => "E0311",
        };
        let span = analysis.span(point);
        let name = strong(&function.generics.types[parameter]);
        let needed = naming::universal_in_words(analysis, universal);
        let message = sentence!(
            "line {} needs the type {name} to outlive {needed}, and no bound says that it does.",
            span.line()
        );
        if reported.insert((parameter, universal, span)) {
            errors.push(Diagnostic::new(Some(code), span, sentence!("{name} must outlive {needed} here"), message));
        }
    }
    errors
}
