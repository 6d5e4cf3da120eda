//! The lifetimes that come from the caller, and what the signature promises about them.

use super::set::{ConstraintSet, STATIC};
use crate::ids::{LifetimeId, LifetimeParameterId};
use crate::types::declarations::{DeclarationTable, FunctionDef};
use crate::types::properties::{TypeComponent, parts, requirements};
use crate::types::ty::{LifetimeRef, Ty};

pub struct Universals {
    /// The universal lifetimes in rustc's order, which decides which of several errors it reports.
    pub order: Vec<LifetimeId>,
    /// What the signature states or implies: each lifetime or type parameter here outlives the lifetime beside it.
    promises: Vec<(TypeComponent, LifetimeId)>,
}

/// Returns the lifetime parameter that a universal lifetime stands for, or None for `'static`.
pub fn parameter_of(universal: LifetimeId) -> Option<LifetimeParameterId> {
    universal.index().checked_sub(1).map(LifetimeParameterId::new)
}

fn lifetime_at(universal: LifetimeId) -> LifetimeRef {
    parameter_of(universal).map_or(LifetimeRef::Static, LifetimeRef::Parameter)
}

impl Universals {
    pub fn new(function: &FunctionDef, constraints: &ConstraintSet, declarations: &DeclarationTable) -> Self {
        let generics = &function.generics;
        let mut promises = Vec::new();
        let mut promise = |part, lifetime| {
            if let Some(shorter) = constraints.id_of(lifetime) {
                promises.push((part, shorter));
            }
        };
        for &(longer, shorter) in &generics.outlives {
            promise(TypeComponent::Lifetime(longer), shorter);
        }
        for (ty, shorter) in &generics.type_outlives {
            parts(ty, &mut |part| promise(part, *shorter));
        }
        let signature = || function.inputs.iter().chain([&function.output]);
        for ty in signature().chain(&function.owner) {
            requirements(declarations, ty, &mut promise);
        }

        // rustc numbers the early-bound lifetimes first: those of the impl, those in a bound and those in no input.
        // The rest follow in the order in which the inputs use them.
        let in_inputs: Vec<LifetimeRef> = function.inputs.iter().flat_map(Ty::all_lifetimes).collect();
        let in_bounds: Vec<LifetimeRef> = generics
            .outlives
            .iter()
            .flat_map(|&(a, b)| [a, b])
            .chain(generics.type_outlives.iter().map(|pair| pair.1))
            .collect();
        let mut order: Vec<LifetimeId> = constraints.universals().collect();
        order.sort_by_key(|&id| {
            let is_early = id.index() <= function.inherited_lifetimes || in_bounds.contains(&lifetime_at(id));
            if is_early { None } else { in_inputs.iter().position(|used| *used == lifetime_at(id)) }
        });
        Self { order, promises }
    }

    /// Returns whether the signature promises that one universal lifetime outlives another.
    pub fn outlives(&self, longer: LifetimeId, shorter: LifetimeId) -> bool {
        self.part_outlives(TypeComponent::Lifetime(lifetime_at(longer)), shorter)
    }

    pub fn part_outlives(&self, part: TypeComponent, shorter: LifetimeId) -> bool {
        let mut outlived = vec![part];
        let mut next = 0;
        while let Some(&known) = outlived.get(next) {
            if [STATIC, shorter].iter().any(|&enough| known == TypeComponent::Lifetime(lifetime_at(enough))) {
                return true;
            }
            for &(_, lifetime) in self.promises.iter().filter(|(longer, _)| *longer == known) {
                let further = TypeComponent::Lifetime(lifetime_at(lifetime));
                if !outlived.contains(&further) {
                    outlived.push(further);
                }
            }
            next += 1;
        }
        false
    }
}
