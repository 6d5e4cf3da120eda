//! The errors of a function whose body needs more of the caller's lifetimes than its signature promises.

use super::diagnostic::{Diagnostic, LineNote};
use super::evidence::{Evidence, FoundError};
use super::naming;
use crate::analysis::Analysis;
use crate::constraints::blame::blamed;
use crate::constraints::closures::outer_stand_in;
use crate::constraints::{Constraint, ConstraintCategory, STATIC, TypeTest, parameter_of};
use crate::ids::LifetimeId;
use crate::source::Span;
use crate::types::declarations::Container;
use faultline_base::sentence;
use faultline_base::sentence::strong;
use std::collections::HashSet;

/// Returns an error for each universal lifetime that is too short.
pub fn too_short(analysis: &Analysis) -> Vec<FoundError> {
    let mut unmet = analysis.unmet_relations();
    // What a closure needs of the lifetimes around it is checked where the closure is made.
    unmet.retain(|&(longer, _)| outer_stand_in(analysis, longer).is_none());
    unmet.dedup_by_key(|(longer, _)| *longer);
    let error = |(longer, shorter)| {
        let cause = blamed(&analysis.constraints, longer, shorter, analysis.budget)?;
        let describe = if analysis.body.owner.closure.is_some() { describe_in_closure } else { describe };
        let diagnostic = describe(analysis, longer, shorter, cause);
        Some(FoundError { diagnostic, evidence: Evidence::TooShort { longer, shorter, cause } })
    };
    unmet.into_iter().filter_map(error).collect()
}

/// Returns an error for each `impl Trait` whose value holds a lifetime that its type does not mention.
pub fn uncaptured(analysis: &Analysis) -> Vec<FoundError> {
    let error = |&(lifetime, span): &(LifetimeId, Span)| {
        let name = naming::universal_in_words(analysis, lifetime);
        let message = sentence!(
            "line {} returns a value that depends on {name}, but the impl Trait does not say so.",
            span.line()
        );
        let diagnostic = Diagnostic::new(Some("E0700"), span, sentence!("this depends on {name}"), message);
        FoundError { diagnostic, evidence: Evidence::Uncaptured(lifetime) }
    };
    analysis.constraints.uncaptured.first().map(error).into_iter().collect()
}

fn describe_in_closure(analysis: &Analysis, longer: LifetimeId, shorter: LifetimeId, cause: Constraint) -> Diagnostic {
    let span = analysis.span_of(&cause);
    let holder = naming::parameter_with(analysis, longer).and_then(|local| naming::variable(analysis, local));
    let source = match holder {
        _ if naming::is_of_the_call(analysis, longer) => "what the closure has captured".into(),
        Some(name) => sentence!("the closure’s parameter {}", strong(name)),
        None => "a parameter of the closure".into(),
    };
    let is_stored = matches!(cause.category, ConstraintCategory::Argument | ConstraintCategory::Assignment);
    let has_a_name = [longer, shorter].iter().any(|&lifetime| {
        !naming::is_of_the_call(analysis, lifetime) && naming::parameter_with(analysis, lifetime).is_some()
    });
    let code = (is_stored && has_a_name && !analysis.universals.is_own(shorter)).then_some("E0521");
    let action = if cause.category == ConstraintCategory::Return { "returns" } else { "keeps" };
    let message = sentence!("line {} {action} a borrow of {source}, which is valid only during one call.", span.line());
    let rule = "What a closure is lent for one call cannot be kept after that call.".into();
    Diagnostic { rule, ..Diagnostic::new(code, span, "the borrow leaves the closure here", message) }
}

/// Returns whether the signature gives a universal lifetime a name. `'static` does not count.
pub fn is_named(analysis: &Analysis, universal: LifetimeId) -> bool {
    parameter_of(universal).is_some_and(|parameter| analysis.function.generics.lifetimes[parameter].name.is_some())
}

fn describe(analysis: &Analysis, longer: LifetimeId, shorter: LifetimeId, cause: Constraint) -> Diagnostic {
    let is_elided_in_a_parameter = |lifetime: LifetimeId| {
        // The first parameter of a method is `self`, which does not count.
        let is_of_a_parameter = naming::parameter_with(analysis, lifetime)
            .is_some_and(|local| local.index() > usize::from(analysis.function.has_self));
        lifetime.index() > analysis.function.inherited.lifetimes && !is_named(analysis, lifetime) && is_of_a_parameter
    };
    let needs_a_name = (is_elided_in_a_parameter(longer) && is_named(analysis, shorter))
        || (is_named(analysis, longer) && is_elided_in_a_parameter(shorter));
    let escapes = shorter == STATIC
        && cause.category == ConstraintCategory::Argument
        && naming::parameter_with(analysis, longer).is_some();
    // The signature of a trait's method is not for its impl to change.
    let code = if needs_a_name && !matches!(analysis.function.container, Container::TraitImpl(_)) {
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
    let span = analysis.span_of(&cause);
    let holder = naming::parameter_with(analysis, longer).and_then(|local| naming::variable(analysis, local));
    let need = match holder {
        Some(holder) if shorter == STATIC => {
            sentence!("what {} borrows to stay valid for the rest of the program ({short})", strong(holder))
        }
        _ => sentence!("{long} to last at least as long as {short}"),
    };
    let message = sentence!("line {} needs {need}, and the signature does not promise that.", span.line());
    let signature = LineNote::new(analysis.function_span().line(), "the signature does not promise that");
    Diagnostic::new(code, span, sentence!("{long} must outlive {short} here"), message).noting([signature])
}

/// Returns an error for each type parameter that may not live as long as the body needs.
pub fn unbounded_parameters(analysis: &Analysis) -> Vec<FoundError> {
    let Analysis { universals, solution, constraints, .. } = analysis;
    let mut errors = Vec::new();
    let mut reported = HashSet::new();
    // A closure passes its type tests on to the code around it.
    for &TypeTest { ref ty, lifetime, span } in
        constraints.type_tests.iter().filter(|_| analysis.body.owner.closure.is_none())
    {
        // As in rustc, it is enough that a bound of the type has grown that far. That is then an error of its own.
        let is_met = |universal: LifetimeId| {
            let has_grown =
                |&bound: &LifetimeId| solution.outlives(bound, universal) && universals.type_outlives(ty, bound);
            universals.type_outlives(ty, universal) || universals.order.iter().any(has_grown)
        };
        let is_unmet = |&&universal: &&LifetimeId| solution.outlives(lifetime, universal) && !is_met(universal);
        let Some(&universal) = universals.order.iter().find(is_unmet) else { continue };
        let code = match universal {
            STATIC => "E0310",
            _ if is_named(analysis, universal) => "E0309",
            _ => "E0311",
        };
        let name = naming::type_name(analysis, ty);
        let is_new = reported.insert((name.clone(), ty.head, universal, span));
        let name = strong(name);
        let needed = naming::universal_in_words(analysis, universal);
        let message = sentence!(
            "line {} needs the type {name} to outlive {needed}, and no bound says that it does.",
            span.line()
        );
        if is_new {
            let diagnostic = Diagnostic::new(Some(code), span, sentence!("{name} must outlive {needed} here"), message);
            errors.push(FoundError { diagnostic, evidence: Evidence::Unbounded(ty.clone(), universal) });
        }
    }
    errors
}
