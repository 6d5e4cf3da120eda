//! One function's lifetimes and constraints. Lifetime 0 is `'static`, and those of the signature follow it.

use crate::ids::{LifetimeId, LocalId, PointId, TypeParameterId, ids_in};
use crate::types::ty::{LifetimeRef, Ty};
use index_vec::IndexVec;
use std::collections::HashMap;

pub const STATIC: LifetimeId = LifetimeId::from_raw_unchecked(0);

/// The reason for a constraint. rustc prefers to blame the categories that are listed first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ConstraintCategory {
    Return,
    Argument,
    Assignment,
    /// A written type, a coercion or a field of a struct.
    Written,
    GenericArgument,
    Bound,
    Boring,
}

/// The requirement that one lifetime outlives another, because of the statement at a point.
#[derive(Clone, Copy)]
pub struct Constraint {
    pub longer: LifetimeId,
    pub shorter: LifetimeId,
    pub point: PointId,
    pub category: ConstraintCategory,
}

#[derive(Default)]
pub struct ConstraintSet {
    /// The number of universal lifetimes, which come from outside the function. They have the first ids.
    pub universal_count: usize,
    /// The type of each local, with a lifetime of its own for every reference.
    pub local_types: IndexVec<LocalId, Ty>,
    /// For each lifetime, the constraints in which it is the longer one, in the order of their points.
    pub outgoing: IndexVec<LifetimeId, Vec<Constraint>>,
    /// The lifetime of the borrow that is made at each point.
    pub borrows: HashMap<PointId, LifetimeId>,
    /// The lifetimes that a statement introduces, each with that statement's point, at which it is live.
    pub made_at: Vec<(LifetimeId, PointId)>,
    /// The type parameters that must outlive a lifetime, each with the point that requires it.
    pub type_tests: Vec<(TypeParameterId, LifetimeId, PointId)>,
}

impl ConstraintSet {
    /// Returns the id of a lifetime in one of the function's types, or None if it is erased.
    pub fn id_of(&self, lifetime: LifetimeRef) -> Option<LifetimeId> {
        match lifetime {
            LifetimeRef::Static => Some(STATIC),
            LifetimeRef::Parameter(parameter) => Some(LifetimeId::new(1 + parameter.index())),
            LifetimeRef::Variable(variable) => Some(LifetimeId::new(self.universal_count + variable.index())),
            LifetimeRef::Erased => None,
        }
    }

    pub fn is_universal(&self, lifetime: LifetimeId) -> bool {
        lifetime.index() < self.universal_count
    }

    /// Iterates over the universal lifetimes, starting with `'static`.
    pub fn universals(&self) -> impl Iterator<Item = LifetimeId> + use<> {
        ids_in(0..self.universal_count)
    }

    pub fn lifetimes_of(&self, local: LocalId) -> Vec<LifetimeId> {
        self.local_types[local].all_lifetimes().into_iter().filter_map(|lifetime| self.id_of(lifetime)).collect()
    }
}
