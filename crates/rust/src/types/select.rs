//! Finds the one reason for which a bound holds, as rustc does: a bound that may be assumed, a rule of the language,
//! or an impl.

use super::declarations::{ImplDef, TraitBound};
use super::repeats::Repeats;
use super::solver::{TraitSolver, TypeVariableKind};
use super::ty::{LifetimeRef, Ty, TyHead};
use crate::limits::MOST_TYPE_PARTS;

/// The share of the budget that trying one impl costs.
const WORK_FOR_AN_IMPL: usize = 100;

/// The outcome of looking for the reason why a bound holds.
pub enum Selection {
    /// The bound holds if these nested bounds hold too.
    Yes(Vec<TraitBound>),
    No,
    /// The outcome depends on a type variable that is not bound yet.
    Unknown,
}

#[derive(Clone, Copy)]
enum Candidate<'c> {
    /// One of the item's own bounds.
    Assumed(&'c TraitBound),
    /// A bound that is a part of the type itself, as with `dyn Trait` and `impl Trait`.
    Promised(&'c TraitBound),
    Impl(&'c ImplDef),
}

impl<'c> Candidate<'c> {
    fn header(self) -> &'c TraitBound {
        match self {
            Self::Assumed(bound) | Self::Promised(bound) => bound,
            Self::Impl(found) => &found.header,
        }
    }
}

impl TraitSolver<'_> {
    /// Returns false only if the bound cannot hold. Unlike `may_hold`, this keeps the variables that it binds.
    pub(super) fn evaluate(&mut self, bound: &TraitBound, depth: usize) -> bool {
        self.evaluate_once(bound, depth, &mut Repeats::default())
    }

    fn evaluate_once(&mut self, bound: &TraitBound, depth: usize, repeats: &mut Repeats) -> bool {
        if repeats.covers(bound, &mut self.table) {
            return true;
        }
        match self.select(bound, depth) {
            Selection::Yes(nested) => {
                let holds = nested.iter().all(|nested| self.evaluate_once(nested, depth + 1, repeats));
                if holds && depth > 0 && !nested.is_empty() {
                    repeats.add(bound, &self.table);
                }
                holds
            }
            Selection::No => false,
            Selection::Unknown => true,
        }
    }

    pub(super) fn select(&mut self, bound: &TraitBound, depth: usize) -> Selection {
        self.table.has_overflowed.set(self.table.has_overflowed.get() || depth > MOST_TYPE_PARTS);
        if self.table.has_overflowed.get() || !self.budget.spend(1) || self.is_unknown(bound.subject()) {
            return Selection::Unknown;
        }
        if bound.has_bound_lifetimes() {
            // A bound holds for every lifetime if it holds for one of which nothing is known.
            let opened = bound.opened(|| match self.table.fresh_lifetime() {
                LifetimeRef::Variable(id) if self.table.tracks_lifetimes => LifetimeRef::Placeholder(id.raw()),
                _ => LifetimeRef::Erased,
            });
            return self.select_opened(&opened, depth);
        }
        self.select_opened(bound, depth)
    }

    fn select_opened(&mut self, bound: &TraitBound, depth: usize) -> Selection {
        let environment = self.environment;
        let is_relevant = |known: &&TraitBound| known.of_trait == bound.of_trait;
        match self.choose(&mut environment.assumed.iter().filter(is_relevant).map(Candidate::Assumed), bound, depth) {
            Selection::No => {}
            found => return found,
        }
        let promised = self.promised_bounds(bound.subject());
        match self.choose(&mut promised.iter().filter(is_relevant).map(Candidate::Promised), bound, depth) {
            Selection::No => {}
            found => return found,
        }
        if let Some(found) = self.select_built_in(bound) {
            return found;
        }
        let impls = &environment.declarations.impls[bound.of_trait];
        self.budget.spend(impls.len() / 8);
        self.choose(&mut impls.iter().map(|known| Candidate::Impl(known)), bound, depth)
    }

    /// Returns the bounds that a trait object, an `impl Trait` or an associated type is declared with.
    pub fn promised_bounds(&self, ty: &Ty) -> Vec<TraitBound> {
        let ty = self.table.shallow(ty);
        match self.declarations.promises_of(ty) {
            Some(promises) => {
                let stated = promises.bounds.iter().map(|bound| bound.substituted(&ty.lifetimes, &ty.args));
                self.declarations.with_supertraits(stated)
            }
            None => self.declarations.object_bounds(ty, ty),
        }
    }

    fn choose(&mut self, all: &mut dyn Iterator<Item = Candidate>, bound: &TraitBound, depth: usize) -> Selection {
        let mut fitting = Vec::new();
        for candidate in all {
            let is_generic = matches!(candidate, Candidate::Impl(_));
            let mut pairs = candidate.header().args.iter().zip(&bound.args);
            if pairs.all(|(pattern, ty)| self.looks_like(pattern, ty, is_generic)) {
                fitting.push(candidate);
            }
        }
        if fitting.len() > 1 {
            // Finding two that may hold is enough to know that the bound is ambiguous.
            let unbound = bound.without_bindings();
            let holding = fitting.into_iter().filter(|&candidate| {
                self.probe(|solver| {
                    let nested = solver.apply(candidate, &unbound);
                    nested.is_some_and(|nested| nested.iter().all(|nested| solver.evaluate(nested, depth + 1)))
                })
            });
            fitting = holding.take(2).collect();
        }
        let has_variables = |ty: &Ty| self.table.resolve(ty).any(&mut |part| matches!(part.head, TyHead::Variable(_)));
        match fitting[..] {
            [] => Selection::No,
            [_, _] if bound.args.iter().any(has_variables) => Selection::Unknown,
            [first, ..] => {
                let snapshot = self.table.snapshot();
                let nested = self.apply(first, bound);
                if nested.is_none() {
                    self.table.roll_back(snapshot);
                }
                nested.map_or(Selection::No, Selection::Yes)
            }
        }
    }

    /// Compares a declared type with a given one by their heads, which rules out most candidates without unifying.
    /// If `is_generic`, the type parameters in the declared type may stand for anything.
    pub fn looks_like(&self, pattern: &Ty, ty: &Ty, is_generic: bool) -> bool {
        let ty = self.table.shallow(ty);
        match (pattern.head, ty.head) {
            (TyHead::Parameter(_), _) if is_generic => true,
            (TyHead::Associated(..) | TyHead::Variable(_), _) => true,
            (head, TyHead::Variable(variable)) => match (self.table.variable_kind(variable), head) {
                (TypeVariableKind::Integer, TyHead::Scalar(scalar)) => scalar.is_integer(),
                (TypeVariableKind::Float, TyHead::Scalar(scalar)) => scalar.is_float(),
                (kind, _) => kind == TypeVariableKind::Any,
            },
            _ => {
                pattern.head == ty.head
                    && pattern.args.iter().zip(&ty.args).all(|(pattern, ty)| self.looks_like(pattern, ty, is_generic))
            }
        }
    }

    /// Unifies the bound with a candidate, and returns the bounds that this needs. Returns None if the two do not match.
    fn apply(&mut self, candidate: Candidate, bound: &TraitBound) -> Option<Vec<TraitBound>> {
        self.budget.spend(WORK_FOR_AN_IMPL);
        let mut nested = Vec::new();
        match candidate {
            Candidate::Impl(found) if found.is_negative => return None,
            Candidate::Impl(ImplDef { generics, header, .. }) => {
                let (lifetimes, types) = self.fresh_arguments(generics);
                let own = |ty: &Ty| ty.substituted(&lifetimes, &types);
                let own_lifetimes: Vec<_> = header.lifetimes.iter().map(|own| own.substituted(&lifetimes)).collect();
                self.table.equate_lifetimes(&own_lifetimes, &bound.lifetimes);
                for (pattern, given) in header.args.iter().zip(&bound.args) {
                    self.unify_normalised(&own(pattern), given, &mut nested)?;
                }
                for (id, given) in &bound.bindings {
                    self.unify_normalised(&own(header.binding(*id)?), given, &mut nested)?;
                }
                for required in &generics.bounds {
                    let required = required.substituted(&lifetimes, &types).map(|ty| self.normalised(ty, &mut nested));
                    nested.push(required);
                }
                self.note_outlives(generics, (&lifetimes, &types));
            }
            Candidate::Assumed(known) | Candidate::Promised(known) => {
                let known = known.opened(|| self.table.fresh_lifetime());
                self.table.equate_lifetimes(&known.lifetimes, &bound.lifetimes);
                let mut pairs: Vec<(&Ty, &Ty)> = known.args.iter().zip(&bound.args).collect();
                for (id, given) in &bound.bindings {
                    match known.binding(*id) {
                        Some(value) => pairs.push((value, given)),
                        // Nothing says what the associated type is, so it stands for itself.
                        None => self.table.unify(&bound.associated(*id), given).then_some(())?,
                    }
                }
                for (index, (pattern, given)) in pairs.into_iter().enumerate() {
                    match candidate {
                        Candidate::Promised(_) if index == 0 => {}
                        Candidate::Promised(_) => self.unify_normalised(pattern, given, &mut nested)?,
                        _ => self.table.unify(pattern, given).then_some(())?,
                    }
                }
            }
        }
        Some(nested)
    }

    /// Unifies a declared type, which may name associated types, with a given one. Returns None if they differ.
    pub fn unify_normalised(&mut self, declared: &Ty, given: &Ty, nested: &mut Vec<TraitBound>) -> Option<()> {
        let declared = self.normalised(declared, nested);
        self.table.unify(&declared, given).then_some(())
    }
}
