//! Type variables, and making two types the same by binding them.

use super::outlives::Outliver;
use super::ty::{LifetimeRef, Ty, TyHead};
use crate::ids::{LifetimeVariableId, TraitId, TypeVariableId};
use crate::limits::MOST_TYPE_PARTS;
use index_vec::IndexVec;
use std::cell::Cell;

/// The types that a type variable may become. A number without a suffix starts as an `Integer` or a `Float`.
#[derive(Clone, Copy, PartialEq)]
pub enum TypeVariableKind {
    Any,
    Integer,
    Float,
}

#[derive(Default)]
pub struct InferenceTable {
    /// Each type variable, with its value once it is bound.
    variables: IndexVec<TypeVariableId, (TypeVariableKind, Option<Ty>)>,
    /// The bound variables, in the order in which they were bound.
    pub trail: Vec<TypeVariableId>,
    /// The number of lifetime variables.
    pub lifetime_count: usize,
    /// Whether the next two lists are kept. They are of no use while a function's types are inferred.
    pub tracks_lifetimes: bool,
    /// The pairs of lifetimes that were in the same position of two unified types.
    pub equal_lifetimes: Vec<(LifetimeRef, LifetimeRef)>,
    /// What must outlive what, by the bounds of the impls that were applied.
    pub outlives: Vec<(Outliver, LifetimeRef)>,
    /// The structs and enums that are being shown to be `Send` or `Sync`. A type that holds itself may assume it.
    pub assumed_auto: Vec<(TraitId, Ty)>,
    /// Whether a type has grown past the limit. No later result can be trusted then.
    pub has_overflowed: Cell<bool>,
}

/// The lengths of a table's lists at one time, to which the table can be rolled back.
pub struct InferenceSnapshot {
    variables: usize,
    trail: usize,
    lifetime_count: usize,
    equal_lifetimes: usize,
    outlives: usize,
    assumed_auto: usize,
}

impl InferenceTable {
    pub fn fresh(&mut self, variable_kind: TypeVariableKind) -> Ty {
        TyHead::Variable(self.variables.push((variable_kind, None))).into()
    }

    pub fn fresh_lifetime(&mut self) -> LifetimeRef {
        self.lifetime_count += 1;
        LifetimeRef::Variable(LifetimeVariableId::new(self.lifetime_count - 1))
    }

    pub fn variable_kind(&self, variable: TypeVariableId) -> TypeVariableKind {
        self.variables[variable].0
    }

    /// Returns the kind of an unbound type variable, or None for any other type.
    pub fn unbound_kind(&self, ty: &Ty) -> Option<TypeVariableKind> {
        if let TyHead::Variable(variable) = self.shallow(ty).head { Some(self.variable_kind(variable)) } else { None }
    }

    /// Follows bound variables until the type's head is known or is an unbound variable. The arguments stay as they
    /// are.
    pub fn shallow<'a>(&'a self, mut ty: &'a Ty) -> &'a Ty {
        while let TyHead::Variable(variable) = ty.head
            && let Some(value) = &self.variables[variable].1
        {
            ty = value;
        }
        ty
    }

    /// Replaces every bound variable in the type by its value.
    pub fn resolve(&self, ty: &Ty) -> Ty {
        self.changed(ty, &mut { MOST_TYPE_PARTS }).unwrap_or_else(|| ty.clone())
    }

    /// Does the work of `resolve`. Returns None if the type holds no bound variable, so that it need not be copied.
    fn changed(&self, given: &Ty, parts_left: &mut usize) -> Option<Ty> {
        if !self.count_part(parts_left) {
            return Some(TyHead::Never.into());
        }
        let ty = self.shallow(given);
        let mut args: Option<Vec<Ty>> = None;
        for (index, arg) in ty.args.iter().enumerate() {
            if let Some(resolved) = self.changed(arg, parts_left) {
                args.get_or_insert_with(|| ty.args.clone())[index] = resolved;
            }
        }
        match args {
            Some(args) => Some(Ty::new(ty.head, ty.lifetimes.clone(), args)),
            None => (ty.head != given.head).then(|| ty.clone()),
        }
    }

    /// Counts one part of a type against the limit, and returns whether more may follow.
    fn count_part(&self, parts_left: &mut usize) -> bool {
        *parts_left = parts_left.saturating_sub(1);
        self.has_overflowed.set(self.has_overflowed.get() || *parts_left == 0);
        *parts_left > 0
    }

    /// Binds variables so that the two types become equal. If that fails, some variables may be bound all the same.
    pub fn unify(&mut self, left: &Ty, right: &Ty) -> bool {
        self.unify_within(left, right, &mut { MOST_TYPE_PARTS })
    }

    fn unify_within(&mut self, left: &Ty, right: &Ty, parts_left: &mut usize) -> bool {
        let left = self.shallow(left).clone();
        let right = self.shallow(right).clone();
        match (left.head, right.head) {
            _ if !self.count_part(parts_left) => false,
            (TyHead::Variable(one), TyHead::Variable(other)) if one == other => true,
            // The newer variable is bound to the older, which keeps chains of variables short.
            (TyHead::Variable(one), TyHead::Variable(other)) if one < other => {
                self.bind(other, &left) || self.bind(one, &right)
            }
            (TyHead::Variable(one), TyHead::Variable(other)) => self.bind(one, &right) || self.bind(other, &left),
            (TyHead::Variable(variable), _) => self.bind(variable, &right),
            (_, TyHead::Variable(variable)) => self.bind(variable, &left),
            _ if left.head != right.head || left.args.len() != right.args.len() => false,
            _ => {
                self.equate_lifetimes(&left.lifetimes, &right.lifetimes);
                left.args.iter().zip(&right.args).all(|(left, right)| self.unify_within(left, right, parts_left))
            }
        }
    }

    pub fn equate_lifetimes(&mut self, left: &[LifetimeRef], right: &[LifetimeRef]) {
        if self.tracks_lifetimes {
            let pairs = left.iter().copied().zip(right.iter().copied());
            self.equal_lifetimes.extend(pairs.filter(|(left, right)| left != right));
        }
    }

    fn bind(&mut self, variable: TypeVariableId, value: &Ty) -> bool {
        let mut value = self.resolve(value);
        if value.has_bound_lifetimes() {
            value = value.without_outer_lifetimes(LifetimeRef::Erased);
        }
        let fits = match (self.variable_kind(variable), value.head) {
            (TypeVariableKind::Any, _) => !value.any(&mut |part| part.head == TyHead::Variable(variable)),
            (variable_kind, TyHead::Variable(other)) => variable_kind == self.variable_kind(other),
            (TypeVariableKind::Integer, TyHead::Scalar(scalar)) => scalar.is_integer(),
            (TypeVariableKind::Float, TyHead::Scalar(scalar)) => scalar.is_float(),
            _ => false,
        };
        if fits {
            self.variables[variable].1 = Some(value);
            self.trail.push(variable);
        }
        fits
    }

    pub fn snapshot(&self) -> InferenceSnapshot {
        InferenceSnapshot {
            variables: self.variables.len(),
            trail: self.trail.len(),
            lifetime_count: self.lifetime_count,
            equal_lifetimes: self.equal_lifetimes.len(),
            outlives: self.outlives.len(),
            assumed_auto: self.assumed_auto.len(),
        }
    }

    pub fn roll_back(&mut self, snapshot: InferenceSnapshot) {
        for variable in self.trail.drain(snapshot.trail..) {
            self.variables[variable].1 = None;
        }
        self.variables.truncate(snapshot.variables);
        self.lifetime_count = snapshot.lifetime_count;
        self.equal_lifetimes.truncate(snapshot.equal_lifetimes);
        self.outlives.truncate(snapshot.outlives);
        self.assumed_auto.truncate(snapshot.assumed_auto);
    }
}
