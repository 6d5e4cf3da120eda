//! Keeps the trait bounds that some code needs, and decides each as soon as enough of its types are known.

use super::declarations::{BuiltInTrait, CallKind, DeclarationTable, GenericsDef, TraitBound};
use super::display::TypePrinter;
use super::environment::Environment;
use super::outlives::{Outliver, outlivers};
use super::properties::needs_drop;
use super::repeats::Repeats;
use super::select::Selection;
use super::ty::{LifetimeRef, Ty, TyHead};
use super::unify::InferenceTable;
pub use super::unify::TypeVariableKind;
use crate::ids::{AssociatedTypeId, ObligationId, TypeVariableId};
use crate::limits::{Budget, MOST_TYPE_PARTS};
use crate::source::{SourcePosition, Span};
use faultline_base::Result;
use index_vec::IndexVec;
use rustc_hash::FxHashMap;

/// The lifetimes and the types that one use of an item gives for its parameters.
pub type GenericArguments<'g> = (&'g [LifetimeRef], &'g [Ty]);

/// A bound that has to hold.
struct Obligation {
    bound: TraitBound,
    /// The number of impls that were applied to arrive at this bound.
    depth: usize,
    /// The code to blame if the bound does not hold.
    span: Span,
}

/// A closure that is passed where it would be called in a way that its body does not allow (E0525).
pub struct KindMismatch {
    pub closure: SourcePosition,
    pub needed: CallKind,
    pub needed_at: Span,
}

pub struct TraitSolver<'a> {
    pub environment: &'a Environment<'a>,
    pub declarations: &'a DeclarationTable,
    pub budget: &'a Budget,
    pub table: InferenceTable,
    pub kind_mismatches: Vec<KindMismatch>,
    /// Every obligation so far. One that has been decided is None.
    obligations: IndexVec<ObligationId, Option<Obligation>>,
    /// The obligations that are to be tried next.
    ready: Vec<ObligationId>,
    /// For each type variable, the obligations that cannot be decided until it is bound.
    waiting: FxHashMap<TypeVariableId, Vec<ObligationId>>,
    /// The number of entries in the table's trail whose waiting obligations have been made ready.
    woken: usize,
}

impl<'a> TraitSolver<'a> {
    pub fn new(environment: &'a Environment<'a>) -> Self {
        Self {
            environment,
            declarations: environment.declarations,
            budget: environment.budget,
            table: InferenceTable::default(),
            kind_mismatches: Vec::new(),
            obligations: IndexVec::new(),
            ready: Vec::new(),
            waiting: FxHashMap::default(),
            woken: 0,
        }
    }

    /// Makes a solver that also notes what the bounds require of their lifetimes.
    pub fn tracking_lifetimes(environment: &'a Environment<'a>) -> Self {
        let mut solver = Self::new(environment);
        solver.table.tracks_lifetimes = true;
        solver
    }

    /// Runs `attempt`, and then undoes whatever it has bound.
    pub fn probe<T>(&mut self, attempt: impl FnOnce(&mut Self) -> T) -> T {
        let snapshot = self.table.snapshot();
        let outcome = attempt(self);
        self.table.roll_back(snapshot);
        outcome
    }

    /// Unifies the types if that can be done, and otherwise changes nothing.
    pub fn try_unify(&mut self, left: &Ty, right: &Ty) -> bool {
        let snapshot = self.table.snapshot();
        let fits = self.table.unify(left, right);
        if !fits {
            self.table.roll_back(snapshot);
        }
        fits
    }

    pub fn fresh(&mut self) -> Ty {
        self.table.fresh(TypeVariableKind::Any)
    }

    /// Returns whether nothing at all is known of the type yet.
    pub fn is_unknown(&self, ty: &Ty) -> bool {
        self.table.unbound_kind(ty) == Some(TypeVariableKind::Any)
    }

    /// Makes a new variable for each lifetime parameter and each type parameter.
    pub fn fresh_arguments(&mut self, generics: &GenericsDef) -> (Vec<LifetimeRef>, Vec<Ty>) {
        let lifetimes = generics.lifetimes.iter().map(|_| self.table.fresh_lifetime()).collect();
        (lifetimes, generics.types.iter().map(|_| self.fresh()).collect())
    }

    /// Replaces each associated type by a variable, and adds the bound that will find its value to `bounds`.
    pub fn normalised(&mut self, ty: &Ty, bounds: &mut Vec<TraitBound>) -> Ty {
        if !ty.has_associated_types() {
            return ty.clone();
        }
        ty.map(&mut |lifetime| lifetime, &mut |part| {
            let TyHead::Associated(of_trait, index) = part.head else { return None };
            let args = part.args.iter().map(|arg| self.normalised(arg, bounds)).collect();
            let value = self.fresh();
            let bindings = vec![(index, value.clone())];
            bounds.push(TraitBound { of_trait, lifetimes: part.lifetimes.clone(), args, bindings });
            Some(value)
        })
    }

    /// Replaces each associated type by a variable, and requires the bound that will find its value.
    pub fn normalise(&mut self, ty: &Ty, span: Span) -> Ty {
        let mut bounds = Vec::new();
        let ty = self.normalised(ty, &mut bounds);
        for bound in bounds {
            self.require(bound, span);
        }
        ty
    }

    /// Returns a type from an item's signature with the arguments of one use of the item filled in.
    pub fn instantiate(&mut self, ty: &Ty, (lifetimes, types): GenericArguments, span: Span) -> Ty {
        self.normalise(&ty.substituted(lifetimes, types), span)
    }

    /// Requires a bound whose associated types have been replaced already.
    pub fn require(&mut self, bound: TraitBound, span: Span) {
        self.add_obligation(bound, 0, span);
    }

    /// Requires a bound that may still name associated types.
    pub fn require_as_written(&mut self, bound: &TraitBound, span: Span) {
        let bound = bound.map(|ty| self.normalise(ty, span));
        self.require(bound, span);
    }

    /// Requires all that an item's generics demand of one use of it.
    pub fn require_all(&mut self, generics: &GenericsDef, (lifetimes, types): GenericArguments, span: Span) {
        for bound in &generics.bounds {
            self.require_as_written(&bound.substituted(lifetimes, types), span);
        }
        self.note_outlives(generics, (lifetimes, types));
    }

    /// Notes the bounds such as `T: 'a` among an item's generics, if lifetimes are tracked.
    pub fn note_outlives(&mut self, generics: &GenericsDef, (lifetimes, types): GenericArguments) {
        if !self.table.tracks_lifetimes {
            return;
        }
        for &(longer, shorter) in &generics.outlives {
            self.table
                .outlives
                .push((Outliver::Lifetime(longer.substituted(lifetimes)), shorter.substituted(lifetimes)));
        }
        for (ty, shorter) in &generics.type_outlives {
            self.table
                .outlives
                .push((Outliver::Generic(ty.substituted(lifetimes, types)), shorter.substituted(lifetimes)));
        }
    }

    /// Hands over what must outlive what. The types in it are known by now, so they are taken apart.
    pub fn take_outlives(&mut self) -> Vec<(Outliver, LifetimeRef)> {
        let mut parts = Vec::new();
        for (longer, shorter) in std::mem::take(&mut self.table.outlives) {
            match longer {
                Outliver::Lifetime(_) => parts.push((longer, shorter)),
                Outliver::Generic(ty) => {
                    let ty = self.environment.normalised(&self.table.resolve(&ty));
                    outlivers(self.declarations, &ty, &mut |part| parts.push((part, shorter)));
                }
            }
        }
        parts
    }

    /// Returns the lifetime, and all that unifying has made equal to it.
    pub fn lifetimes_equal_to(&self, lifetime: LifetimeRef) -> Vec<LifetimeRef> {
        let mut equal = vec![lifetime];
        let mut next = 0;
        while next < equal.len() && self.budget.spend(self.table.equal_lifetimes.len() / 4) {
            for &(one, other) in &self.table.equal_lifetimes {
                for (from, to) in [(one, other), (other, one)] {
                    if from == equal[next] && !equal.contains(&to) {
                        equal.push(to);
                    }
                }
            }
            next += 1;
        }
        equal
    }

    fn add_obligation(&mut self, bound: TraitBound, depth: usize, span: Span) {
        // These traits say nothing of lifetimes, and they were proved when the types were inferred.
        let built_in = self.declarations.traits[bound.of_trait].built_in;
        if self.table.tracks_lifetimes
            && matches!(built_in, Some(BuiltInTrait::Sized | BuiltInTrait::Auto | BuiltInTrait::ClosureKind(_)))
        {
            return;
        }
        let id = self.obligations.push(Some(Obligation { bound, depth, span }));
        self.ready.push(id);
    }

    /// Decides every obligation that can be decided with the types that are known so far.
    pub fn solve_obligations(&mut self) -> Result<()> {
        loop {
            for variable in &self.table.trail[self.woken..] {
                self.ready.extend(self.waiting.remove(variable).into_iter().flatten());
            }
            self.woken = self.table.trail.len();
            if self.ready.is_empty() {
                return self.budget.check();
            }
            // Repeats count only within one round, so that no bound can be proved by itself.
            let mut repeats = Repeats::default();
            for id in std::mem::take(&mut self.ready) {
                let Some(Obligation { bound, depth, span }) = self.obligations[id].take() else { continue };
                if repeats.covers(&bound, &mut self.table) {
                    continue;
                }
                let answer = self.select(&bound, depth);
                self.check_size(span)?;
                match answer {
                    Selection::Yes(nested) => {
                        repeats.add(&bound, &self.table);
                        for bound in nested {
                            self.add_obligation(bound, depth + 1, span);
                        }
                    }
                    Selection::No => self.fail(&bound, span)?,
                    Selection::Unknown => self.wait(id, Obligation { bound, depth, span }),
                }
            }
        }
    }

    /// A closure of the wrong kind is one of the errors that the checker reports. Any other failure is a type error.
    fn fail(&mut self, bound: &TraitBound, span: Span) -> Result<()> {
        let closure = bound.args.get(1).map(|closure| self.table.shallow(closure).head);
        match (self.declarations.traits[bound.of_trait].built_in, closure) {
            (Some(BuiltInTrait::ClosureKind(needed)), Some(TyHead::Closure(closure))) => {
                self.kind_mismatches.push(KindMismatch { closure, needed, needed_at: span });
                Ok(())
            }
            _ => Err(self.unmet(bound, span)),
        }
    }

    /// Puts an obligation aside until one of the type variables in it is bound.
    fn wait(&mut self, id: ObligationId, undecided: Obligation) {
        // Nothing can be decided before the type that must have the trait is known.
        let blocking = if self.is_unknown(undecided.bound.subject()) { 1 } else { undecided.bound.args.len() };
        for arg in &undecided.bound.args[..blocking] {
            self.table.resolve(arg).visit(&mut |part| {
                if let TyHead::Variable(variable) = part.head {
                    self.waiting.entry(variable).or_default().push(id);
                }
            });
        }
        self.obligations[id] = Some(undecided);
    }

    /// Returns the bounds that a type will have to meet, of which nothing else is known yet.
    pub fn pending_bounds(&self, unknown: &Ty) -> Vec<TraitBound> {
        let head = self.table.shallow(unknown).head;
        let TyHead::Variable(variable) = head else { return Vec::new() };
        let waiting = self.waiting.get(&variable).into_iter().flatten();
        let bounds = waiting.filter_map(|&id| self.obligations[id].as_ref()).map(|obligation| &obligation.bound);
        bounds.filter(|bound| self.table.shallow(bound.subject()).head == head).cloned().collect()
    }

    /// Returns the first obligation that could not be decided, with its span.
    pub fn undecided(&self) -> Option<(&TraitBound, Span)> {
        self.obligations.iter().flatten().next().map(|obligation| (&obligation.bound, obligation.span))
    }

    pub fn check_size(&self, span: Span) -> Result<()> {
        if self.table.has_overflowed.get() {
            let cause = format!(
                "a type here has more than {MOST_TYPE_PARTS} parts, or needs a longer chain of impls than that"
            );
            return Err(span.too_large(cause));
        }
        self.budget.check()
    }

    pub(super) fn print<T>(&self, write: impl FnOnce(&TypePrinter) -> T) -> T {
        let variable = |variable| match self.table.variable_kind(variable) {
            TypeVariableKind::Any => "_",
            TypeVariableKind::Integer => "{integer}",
            TypeVariableKind::Float => "{float}",
        };
        write(&TypePrinter {
            declarations: self.declarations,
            generics: self.environment.generics,
            variable: &variable,
        })
    }

    pub fn show(&self, ty: &Ty) -> String {
        match self.table.unbound_kind(ty) {
            Some(TypeVariableKind::Integer) => "an integer".into(),
            Some(TypeVariableKind::Float) => "a float".into(),
            _ => self.print(|printer| printer.ty(&self.table.resolve(ty))),
        }
    }

    /// Returns false only if the bound cannot hold, whatever its type variables become.
    pub fn may_hold(&mut self, bound: &TraitBound) -> bool {
        self.probe(|solver| solver.evaluate(bound, 0))
    }

    /// Does the same as `may_hold` for a bound that may still name associated types.
    pub fn may_hold_as_written(&mut self, bound: &TraitBound) -> bool {
        self.probe(|solver| {
            let mut bounds = Vec::new();
            let bound = bound.map(|ty| solver.normalised(ty, &mut bounds));
            bounds.iter().chain([&bound]).all(|bound| solver.evaluate(bound, 0))
        })
    }

    /// Returns the `Target` of the type's `Deref`, if it has one.
    pub fn deref_target(&mut self, ty: &Ty) -> Option<Ty> {
        let snapshot = self.table.snapshot();
        let target = self.fresh();
        let bound = self.declarations.bound("Deref", vec![ty.clone()]);
        if self.evaluate(&bound.with_binding(AssociatedTypeId::FIRST, target.clone()), 0) {
            return Some(self.table.resolve(&target));
        }
        self.table.roll_back(snapshot);
        None
    }

    pub fn is_copy(&mut self, ty: &Ty) -> bool {
        match ty.head {
            TyHead::Scalar(_) | TyHead::Never => true,
            TyHead::Reference(is_mutable) => !is_mutable,
            _ => self.may_hold(&self.declarations.bound("Copy", vec![ty.clone()])),
        }
    }

    pub fn is_sized(&mut self, ty: &Ty) -> bool {
        matches!(ty.head, TyHead::Scalar(_) | TyHead::Reference(_) | TyHead::Tuple)
            || self.may_hold(&self.declarations.bound("Sized", vec![ty.clone()]))
    }

    pub fn needs_drop(&mut self, ty: &Ty) -> bool {
        needs_drop(self.declarations, &self.environment.as_dropped(ty), &mut |generic| !self.is_copy(generic))
    }
}
