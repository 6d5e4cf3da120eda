//! The lifetimes that come from the caller, and what the signature promises about them.

use super::set::STATIC;
use crate::ids::{LifetimeId, LifetimeParameterId, ids_in};
use crate::lower::graph::Body;
use crate::types::declarations::DeclarationTable;
use crate::types::outlives::{KnownOutlives, Outliver};
use crate::types::ty::{LifetimeRef, Ty};

pub struct Universals<'a> {
    /// The universal lifetimes in rustc's order, which decides which of several errors it reports.
    pub order: Vec<LifetimeId>,
    /// The number of those that are not the body's own: `'static` and, for a closure, those of the code around it.
    outer_count: usize,
    known: KnownOutlives,
    declarations: &'a DeclarationTable,
}

/// Returns the lifetime parameter that a universal lifetime stands for, or None for `'static`.
pub fn parameter_of(universal: LifetimeId) -> Option<LifetimeParameterId> {
    universal.index().checked_sub(1).map(LifetimeParameterId::new)
}

pub fn lifetime_at(universal: LifetimeId) -> LifetimeRef {
    parameter_of(universal).map_or(LifetimeRef::Static, LifetimeRef::Parameter)
}

impl<'a> Universals<'a> {
    pub fn new(body: &Body<'a>) -> Self {
        let declarations = body.environment.declarations;
        let function = &body.owner.function;
        let header = function.container.bound().into_iter().flat_map(|bound| &bound.args);
        let signature = function.inputs.iter().chain([&function.output]).chain(&function.owner).chain(header);
        let known = KnownOutlives::new(declarations, &function.generics, signature);

        // rustc numbers the early-bound lifetimes first. The rest follow in the order in which the inputs use them.
        let in_inputs: Vec<LifetimeRef> = function.inputs.iter().flat_map(Ty::all_lifetimes).collect();
        let mut order: Vec<LifetimeId> = ids_in(0..1 + function.generics.lifetimes.len()).collect();
        if body.owner.closure.is_none() {
            order.sort_by_cached_key(|&id| {
                let is_late = parameter_of(id).is_some_and(|parameter| function.is_late_bound(parameter));
                in_inputs.iter().position(|used| is_late && *used == lifetime_at(id))
            });
        }
        let outer_count = 1 + body.owner.closure.map_or(0, |frame| frame.outer_lifetimes);
        Self { order, outer_count, known, declarations }
    }

    /// Returns whether each call of this body chooses the lifetime anew.
    pub fn is_own(&self, universal: LifetimeId) -> bool {
        universal.index() >= self.outer_count
    }

    /// Returns whether the signature promises that one universal lifetime outlives another.
    pub fn outlives(&self, longer: LifetimeId, shorter: LifetimeId) -> bool {
        longer == shorter
            || longer == STATIC
            || self.known.holds(self.declarations, &Outliver::Lifetime(lifetime_at(longer)), lifetime_at(shorter))
    }

    pub fn type_outlives(&self, ty: &Ty, shorter: LifetimeId) -> bool {
        self.known.holds(self.declarations, &Outliver::Generic(ty.clone()), lifetime_at(shorter))
    }
}
