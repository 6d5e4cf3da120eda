//! What may be assumed inside one item: the declarations, and the item's own bounds.

use super::declarations::{DeclarationTable, GenericsDef, TraitBound};
use super::properties::holds_associated_types;
use super::solver::TraitSolver;
use super::ty::{LifetimeRef, Ty, TyHead};
use crate::ids::{FieldId, VariantId};
use crate::limits::{Budget, MOST_NESTING};
use crate::source::Span;

/// The lifetime variables that `normalised` makes are numbered from here, so they differ from all of its caller's.
const FIRST_OWN_LIFETIME: usize = 1 << 30;

/// The share of the budget that taking one struct or enum apart costs.
const WORK_FOR_THE_FIELDS: usize = 1_000;

pub struct Environment<'a> {
    pub declarations: &'a DeclarationTable,
    pub generics: &'a GenericsDef,
    pub budget: &'a Budget,
    /// The item's own bounds, with their supertraits.
    pub assumed: Vec<TraitBound>,
    /// Whether every type parameter passes for `Sized`. The library's bodies need that, since its impls leave the bound out.
    pub assumes_sizes: bool,
}

impl<'a> Environment<'a> {
    pub fn new(declarations: &'a DeclarationTable, generics: &'a GenericsDef, budget: &'a Budget) -> Self {
        let assumed = declarations.with_supertraits(generics.bounds.iter().cloned());
        budget.spend(assumed.len() * assumed.len());
        let as_written = Self { declarations, generics, budget, assumed, assumes_sizes: false };
        if !as_written.assumed.iter().flat_map(TraitBound::types).any(Ty::has_associated_types) {
            return as_written;
        }
        let assumed = as_written.assumed.iter().map(|bound| bound.map(|ty| as_written.normalised(ty))).collect();
        Self { assumed, ..as_written }
    }

    /// Replaces each associated type by its value. One whose value is not known here, such as `I::Item`, stays.
    pub fn normalised(&self, ty: &Ty) -> Ty {
        if !ty.has_associated_types() {
            return ty.clone();
        }
        let mut solver = TraitSolver::tracking_lifetimes(self);
        solver.table.lifetime_count = FIRST_OWN_LIFETIME;
        let normalised = solver.normalise(ty, Span::default());
        let is_solved = solver.solve_obligations().is_ok();
        let normalised = solver.table.resolve(&normalised);
        if !is_solved || normalised.any(&mut |part| matches!(part.head, TyHead::Variable(_))) {
            return ty.clone();
        }
        let is_own = |lifetime| matches!(lifetime, LifetimeRef::Variable(id) if id.index() >= FIRST_OWN_LIFETIME);
        let mut original = |lifetime| match is_own(lifetime) {
            true => solver
                .lifetimes_equal_to(lifetime)
                .into_iter()
                .find(|&equal| !is_own(equal))
                .unwrap_or(LifetimeRef::Erased),
            false => lifetime,
        };
        normalised.map(&mut original, &mut |_| None)
    }

    /// Returns a type whose drop does the same as that of this one. In it, each struct or enum that holds an associated
    /// type is replaced by the tuple of its fields. That shows, for example, that a `Peekable<Chars>` drops only a `char`.
    pub fn as_dropped(&self, ty: &Ty) -> Ty {
        if holds_associated_types(self.declarations, ty) { self.taken_apart(ty, &mut Vec::new()) } else { ty.clone() }
    }

    /// `around` lists the types that this one is a field of, so that a recursive type is taken apart only once.
    fn taken_apart(&self, ty: &Ty, around: &mut Vec<Ty>) -> Ty {
        ty.map(&mut |lifetime| lifetime, &mut |part| {
            if matches!(part.head, TyHead::Reference(_) | TyHead::FnPointer) {
                return Some(part.clone());
            }
            let adt = self.declarations.adt_of(part)?;
            if adt.has_destructor || around.len() > MOST_NESTING || !self.budget.spend(WORK_FOR_THE_FIELDS) {
                return Some(part.clone());
            }
            if !adt.properties.holds_associated_types {
                return None;
            }
            if around.contains(part) {
                return Some(Ty::unit());
            }
            around.push(part.clone());
            let fields =
                adt.field_types().map(|field| self.normalised(&field.substituted(&part.lifetimes, &part.args)));
            let fields = fields.map(|field| self.taken_apart(&field, around)).collect();
            around.pop();
            Some(Ty::of(TyHead::Tuple, fields))
        })
    }

    /// Returns the type of a field of a struct, an enum or a tuple.
    pub fn field(&self, ty: &Ty, variant: VariantId, index: FieldId) -> Ty {
        self.normalised(&self.declarations.field(ty, variant, index))
    }
}
