//! One function's lifetimes and constraints. Lifetime 0 is `'static`, and those of the signature follow it.

use crate::ids::{LifetimeId, LocalId, PointId, ids_in};
use crate::source::Span;
use crate::types::ty::{LifetimeRef, Ty};
use index_vec::IndexVec;
use rustc_hash::FxHashMap;

pub const STATIC: LifetimeId = LifetimeId::from_raw_unchecked(0);

/// The reason for a constraint, which decides whether rustc blames it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ConstraintCategory {
    Return,
    /// A coercion to a type such as `Box<dyn Trait>`.
    BoxedObject,
    Argument,
    Assignment,
    /// A type that the user wrote.
    Written,
    /// Another coercion, or a field of a struct.
    Usage,
    /// A closure's body reborrows what it has captured.
    Capture,
    GenericArgument,
    Bound,
    /// The type behind an `impl Trait` may hold only the lifetimes that this captures.
    Opaque,
    Boring,
}

/// The requirement that one lifetime outlives another, because of the statement at a point.
#[derive(Clone, Copy)]
pub struct Constraint {
    pub longer: LifetimeId,
    pub shorter: LifetimeId,
    pub point: PointId,
    pub category: ConstraintCategory,
    /// If the statement makes a closure whose body needs this constraint, the place in that body that does.
    pub in_closure: Option<Span>,
}

/// The requirement that a type parameter, or an associated type of one, outlives a lifetime.
pub struct TypeTest {
    pub ty: Ty,
    pub lifetime: LifetimeId,
    pub span: Span,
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
    pub borrows: FxHashMap<PointId, LifetimeId>,
    /// The lifetimes that a statement introduces, each with that statement's point, at which it is live.
    pub made_at: Vec<(LifetimeId, PointId)>,
    pub type_tests: Vec<TypeTest>,
    /// The universal lifetimes that the type behind an `impl Trait` holds though it may not, each with the span of the
    /// value that is returned (E0700).
    pub uncaptured: Vec<(LifetimeId, Span)>,
}

impl ConstraintSet {
    /// Returns the id of a lifetime in one of the function's types, or None if it is erased or bound.
    pub fn id_of(&self, lifetime: LifetimeRef) -> Option<LifetimeId> {
        match lifetime {
            LifetimeRef::Static => Some(STATIC),
            LifetimeRef::Parameter(parameter) => Some(LifetimeId::new(1 + parameter.index())),
            LifetimeRef::Variable(variable) => Some(LifetimeId::new(self.universal_count + variable.index())),
            LifetimeRef::Erased | LifetimeRef::Bound { .. } | LifetimeRef::Placeholder(_) => None,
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
