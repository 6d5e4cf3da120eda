//! Where a function's body needs more of the caller's lifetimes than its signature promises.

use super::diagnostic::{Diagnostic, Note};
use super::naming;
use crate::base::Result;
use crate::base::words::strong;
use crate::labs::regions::program::analysis::Analysis;
use crate::labs::regions::program::constraints::blame::blamed;
use crate::labs::regions::program::constraints::{Category, Constraint, STATIC};
use crate::labs::regions::program::types::properties::Part;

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
    let [long, short] = [longer, shorter].map(|region| naming::universal(analysis, region));
    let spelt =
        |name: &str| if name.starts_with('\'') { strong(name) } else { format!("the lifetime of {}", strong(name)) };
    let span = analysis.span(cause.point);
    let message = format!(
        "line {} needs {} to outlive {}, and the signature does not promise that.",
        span.line(),
        spelt(&long),
        spelt(&short)
    );
    let harm = "A caller could free the value while the reference is still in use.";
    let signature = Note::new(analysis.line(0), format!("nothing says that {long} outlives {short}"));
    Diagnostic {
        code: code.map(String::from),
        ..Diagnostic::new("", span, format!("{long} must outlive {short} here"), message, harm).noting([signature])
    }
}

/// A type parameter that may not live long enough is an error that we do not word.
pub fn check_type_parameters(analysis: &Analysis) -> Result<()> {
    let Analysis { universals, solution, constraints, .. } = analysis;
    for &(parameter, region, point) in &constraints.type_tests {
        let is_unmet = |&&universal: &&usize| {
            solution.outlives(region, universal) && !universals.part_outlives(Part::Parameter(parameter), universal)
        };
        if let Some(&universal) = universals.order.iter().find(is_unmet) {
            let (name, needed) =
                (&analysis.function.generics.types[parameter as usize], naming::universal(analysis, universal));
            return Err(analysis
                .span(point)
                .mistake(format!("the type {name} may not live as long as {needed}; add a bound such as {name}: 'a")));
        }
    }
    Ok(())
}
