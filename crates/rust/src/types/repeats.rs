//! Recognises a bound that has been dealt with already.
//!
//! An iterator adaptor needs the one inside it to be an `Iterator` several times over: for its own impl, and for each
//! mention of `Item`. Without this, a chain of adaptors would take exponential time.

use super::declarations::TraitBound;
use super::ty::{LifetimeRef, Ty};
use super::unify::InferenceTable;
use crate::ids::{AssociatedTypeId, TraitId};
use rustc_hash::FxHashMap;

/// A bound without its bindings.
type Claim = (TraitId, Vec<LifetimeRef>, Vec<Ty>);

/// The bounds that have been dealt with, each with the associated types that were asked of it.
#[derive(Default)]
pub struct Repeats(FxHashMap<Claim, Vec<(AssociatedTypeId, Ty)>>);

/// Returns None for a bound that is not worth remembering, because its type has no other inside it.
fn claim(bound: &TraitBound, table: &InferenceTable) -> Option<Claim> {
    let is_nested = table.shallow(bound.subject()).args.iter().any(|arg| !table.shallow(arg).args.is_empty());
    if !is_nested || bound.has_bound_lifetimes() {
        return None;
    }
    Some((bound.of_trait, bound.lifetimes.clone(), bound.args.iter().map(|arg| table.resolve(arg)).collect()))
}

impl Repeats {
    pub fn add(&mut self, bound: &TraitBound, table: &InferenceTable) {
        if let Some(claim) = claim(bound, table) {
            self.0.entry(claim).or_default().extend(bound.bindings.iter().cloned());
        }
    }

    /// Returns whether the bound repeats an earlier one. If so, its associated types are unified with the earlier ones.
    pub fn covers(&self, bound: &TraitBound, table: &mut InferenceTable) -> bool {
        if self.0.is_empty() {
            return false;
        }
        let Some(known) = claim(bound, table).and_then(|claim| self.0.get(&claim)) else { return false };
        let snapshot = table.snapshot();
        let agrees = bound.bindings.iter().all(|(id, given)| {
            known.iter().find(|(other, _)| other == id).is_some_and(|(_, value)| table.unify(value, given))
        });
        if !agrees {
            table.roll_back(snapshot);
        }
        agrees
    }
}
