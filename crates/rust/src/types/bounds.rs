//! Trait bounds, and the bounds that follow from one by its supertraits or that a trait object stands for.

use super::declarations::DeclarationTable;
use super::ty::{LifetimeRef, Ty, TyHead};
use crate::ids::{AssociatedTypeId, TraitId, TypeParameterId};
use crate::limits::MOST_SUPERTRAITS;
use serde::{Deserialize, Serialize};

/// The statement that a type implements a trait: `args[0]: Trait<lifetimes, args[1..], Associated = …>`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TraitBound {
    pub of_trait: TraitId,
    pub lifetimes: Vec<LifetimeRef>,
    pub args: Vec<Ty>,
    /// The values of some of the trait's own associated types. Those of a supertrait are in a bound on that trait.
    pub bindings: Vec<(AssociatedTypeId, Ty)>,
}

impl TraitBound {
    pub fn new(of_trait: TraitId, args: Vec<Ty>) -> Self {
        Self { of_trait, lifetimes: Vec::new(), args, bindings: Vec::new() }
    }

    pub fn subject(&self) -> &Ty {
        &self.args[0]
    }

    pub fn types(&self) -> impl Iterator<Item = &Ty> {
        self.args.iter().chain(self.bindings.iter().map(|(_, value)| value))
    }

    pub fn map(&self, mut change: impl FnMut(&Ty) -> Ty) -> Self {
        let args = self.args.iter().map(&mut change).collect();
        let bindings = self.bindings.iter().map(|(index, ty)| (*index, change(ty))).collect();
        Self { of_trait: self.of_trait, lifetimes: self.lifetimes.clone(), args, bindings }
    }

    /// Replaces an item's parameters by the given arguments.
    pub fn substituted(&self, lifetimes: &[LifetimeRef], types: &[Ty]) -> Self {
        Self {
            lifetimes: self.lifetimes.iter().map(|lifetime| lifetime.substituted(lifetimes)).collect(),
            ..self.map(|ty| ty.substituted(lifetimes, types))
        }
    }

    pub fn with_binding(mut self, id: AssociatedTypeId, value: Ty) -> Self {
        self.bindings.push((id, value));
        self
    }

    pub fn without_bindings(&self) -> Self {
        Self { bindings: Vec::new(), ..self.clone() }
    }

    pub fn binding(&self, id: AssociatedTypeId) -> Option<&Ty> {
        self.bindings.iter().find(|(known, _)| *known == id).map(|(_, value)| value)
    }

    /// Returns one of the trait's associated types for these arguments, as in `<T as Iterator>::Item`.
    pub fn associated(&self, id: AssociatedTypeId) -> Ty {
        Ty::new(TyHead::Associated(self.of_trait, id), self.lifetimes.clone(), self.args.clone())
    }

    /// Returns whether the two bounds differ at most in their bindings.
    pub fn is_like(&self, other: &Self) -> bool {
        self.of_trait == other.of_trait && self.args == other.args && self.lifetimes == other.lifetimes
    }
}

impl DeclarationTable {
    /// Returns the bounds, followed by all that their supertraits imply. Bounds that are alike are merged into one.
    pub fn with_supertraits(&self, stated: impl IntoIterator<Item = TraitBound>) -> Vec<TraitBound> {
        let mut all = Vec::new();
        for bound in stated {
            merge(&mut all, bound);
        }
        let most = all.len() + MOST_SUPERTRAITS;
        let mut next = 0;
        while next < all.len().min(most) {
            for declared in &self.traits[all[next].of_trait].generics.bounds {
                if declared.subject().head == TyHead::Parameter(TypeParameterId::SELF) {
                    let implied = declared.substituted(&all[next].lifetimes, &all[next].args);
                    merge(&mut all, implied);
                }
            }
            next += 1;
        }
        all
    }

    /// Returns the bounds that a trait object lists and implies, with the given type in the place of `Self`.
    pub fn object_bounds(&self, object: &Ty, subject: &Ty) -> Vec<TraitBound> {
        let TyHead::Dyn(traits) = object.head else { return Vec::new() };
        let mut bounds = Vec::new();
        if let Some(of_trait) = traits.principal {
            let (args, values) = object.args.split_at(self.traits[of_trait].generics.types.len() - 1);
            let args = [std::slice::from_ref(subject), args].concat();
            let principal =
                TraitBound { of_trait, lifetimes: object.lifetimes[1..].into(), args, bindings: Vec::new() };
            bounds = self.with_supertraits([principal]);
            let mut values = values.iter().cloned();
            for bound in &mut bounds {
                for id in self.traits[bound.of_trait].types.indices() {
                    if bound.binding(id).is_none() {
                        bound.bindings.extend(values.next().map(|value| (id, value)));
                    }
                }
            }
        }
        for (name, is_listed) in [("Send", traits.is_send), ("Sync", traits.is_sync)] {
            if is_listed {
                bounds.push(self.bound(name, vec![subject.clone()]));
            }
        }
        bounds
    }
}

fn merge(all: &mut Vec<TraitBound>, new: TraitBound) {
    match all.iter_mut().find(|known| known.is_like(&new)) {
        Some(known) => known.bindings.extend(new.bindings),
        None => all.push(new),
    }
}
