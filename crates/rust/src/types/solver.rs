//! Decides whether a type has a trait, by finding the one impl that fits, as rustc does.

use super::declarations::{DeclarationTable, GenericsDef, ImplDef, TraitBound};
use super::display::TypePrinter;
use super::properties::{is_sized, needs_drop};
use super::ty::{LifetimeRef, Ty, TyHead};
use super::unify::InferenceTable;
pub use super::unify::TypeVariableKind;
use crate::ids::{AssociatedTypeId, ObligationId, TypeVariableId};
use crate::limits::{Budget, MOST_TYPE_PARTS};
use crate::source::Span;
use faultline_base::{Error, Result};
use index_vec::IndexVec;
use std::collections::HashMap;

/// A tuple implements these traits if all of its fields do.
const TRAITS_OF_TUPLES: [&str; 9] =
    ["Copy", "Clone", "Debug", "PartialEq", "Eq", "PartialOrd", "Ord", "Hash", "Default"];
const TRAITS_OF_NEVER: [&str; 9] =
    ["Copy", "Clone", "Debug", "Display", "PartialEq", "Eq", "PartialOrd", "Ord", "Hash"];

/// The share of the budget that trying one impl costs.
const WORK_FOR_AN_IMPL: usize = 10;

/// The outcome of looking for the impl that proves a bound.
enum Selection {
    /// The bound holds if these nested bounds hold too.
    Yes(Vec<TraitBound>),
    No,
    /// The outcome depends on a type variable that is not bound yet.
    Unknown,
}

/// A bound that has to hold.
struct Obligation {
    bound: TraitBound,
    /// The number of impls that were applied to arrive at this bound.
    depth: usize,
    /// The code to blame if the bound does not hold.
    span: Span,
}

pub struct TraitSolver<'a> {
    pub declarations: &'a DeclarationTable,
    pub generics: &'a GenericsDef,
    pub table: InferenceTable,
    pub budget: &'a Budget,
    /// The function's own bounds, with their supertraits.
    assumed: Vec<ImplDef>,
    /// Every obligation so far. One that has been decided is None.
    obligations: IndexVec<ObligationId, Option<Obligation>>,
    /// The obligations that are to be tried next.
    ready: Vec<ObligationId>,
    /// For each type variable, the obligations that cannot be decided until it is bound.
    waiting: HashMap<TypeVariableId, Vec<ObligationId>>,
    /// The number of entries in the table's trail whose waiting obligations have been made ready.
    woken: usize,
}

impl<'a> TraitSolver<'a> {
    pub fn new(declarations: &'a DeclarationTable, generics: &'a GenericsDef, budget: &'a Budget) -> Self {
        let mut stated = generics.bounds.clone();
        let mut assumed = Vec::<ImplDef>::new();
        while let Some(header) = stated.pop() {
            let supertraits = &declarations.traits[header.of_trait].generics.bounds;
            stated.extend(supertraits.iter().map(|bound| bound.map(|ty| ty.substituted(&[], &header.args))));
            if !assumed
                .iter()
                .any(|known| (known.header.of_trait, &known.header.args) == (header.of_trait, &header.args))
            {
                assumed.push(ImplDef { generics: GenericsDef::default(), header });
            }
        }
        Self {
            declarations,
            generics,
            table: InferenceTable::default(),
            budget,
            assumed,
            obligations: IndexVec::new(),
            ready: Vec::new(),
            waiting: HashMap::new(),
            woken: 0,
        }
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

    /// Makes a new variable for each lifetime parameter and each type parameter.
    pub fn fresh_arguments(&mut self, generics: &GenericsDef) -> (Vec<LifetimeRef>, Vec<Ty>) {
        let lifetimes = generics.lifetimes.iter().map(|_| self.table.fresh_lifetime()).collect();
        (lifetimes, generics.types.iter().map(|_| self.table.fresh(TypeVariableKind::Any)).collect())
    }

    /// Replaces each associated type by a variable, and adds the bound that will find its value.
    fn normalised(&mut self, ty: &Ty, bounds: &mut Vec<TraitBound>) -> Ty {
        ty.map(&mut |lifetime| lifetime, &mut |part| {
            let TyHead::Associated(of_trait, index) = part.head else { return None };
            let args = part.args.iter().map(|arg| self.normalised(arg, bounds)).collect();
            let value = self.table.fresh(TypeVariableKind::Any);
            bounds.push(TraitBound { of_trait, args, bindings: vec![(index, value.clone())] });
            Some(value)
        })
    }

    /// Returns a type from an item's signature with the arguments of one use of the item filled in.
    pub fn instantiate(&mut self, ty: &Ty, (lifetimes, types): (&[LifetimeRef], &[Ty]), span: Span) -> Ty {
        let mut bounds = Vec::new();
        let ty = self.normalised(&ty.substituted(lifetimes, types), &mut bounds);
        for bound in bounds {
            self.add_obligation(bound, 0, span);
        }
        ty
    }

    pub fn require(&mut self, bound: TraitBound, span: Span) {
        self.add_obligation(bound, 0, span);
    }

    pub fn require_all(&mut self, generics: &GenericsDef, arguments: (&[LifetimeRef], &[Ty]), span: Span) {
        for bound in &generics.bounds {
            let bound = bound.map(|ty| self.instantiate(ty, arguments, span));
            self.require(bound, span);
        }
    }

    fn add_obligation(&mut self, bound: TraitBound, depth: usize, span: Span) {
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
            for id in std::mem::take(&mut self.ready) {
                let Some(Obligation { bound, depth, span }) = self.obligations[id].take() else { continue };
                let answer = self.select(&bound, depth);
                self.check_size(span)?;
                match answer {
                    Selection::Yes(nested) => {
                        for bound in nested {
                            self.add_obligation(bound, depth + 1, span);
                        }
                    }
                    Selection::No => return Err(self.unmet(&bound, span)),
                    Selection::Unknown => self.wait(id, Obligation { bound, depth, span }),
                }
            }
        }
    }

    /// Puts an obligation aside until one of the type variables in it is bound.
    fn wait(&mut self, id: ObligationId, undecided: Obligation) {
        for arg in &undecided.bound.args {
            self.table.resolve(arg).visit(&mut |part| {
                if let TyHead::Variable(variable) = part.head {
                    self.waiting.entry(variable).or_default().push(id);
                }
            });
        }
        self.obligations[id] = Some(undecided);
    }

    /// Returns the span of the first obligation that could not be decided.
    pub fn undecided(&self) -> Option<Span> {
        self.obligations.iter().flatten().next().map(|obligation| obligation.span)
    }

    pub fn check_size(&self, span: Span) -> Result<()> {
        if self.table.has_overflowed.get() {
            return Err(span.too_large(format!("a type here has more than {MOST_TYPE_PARTS} parts")));
        }
        self.budget.check()
    }

    /// Returns whether a bound that cannot be proved here is sure to fail in rustc too.
    pub fn knows_all_impls(&self, bound: &TraitBound) -> bool {
        // Every impl for one of the program's own types is in the program, whatever the trait.
        let subject = self.table.shallow(&bound.args[0]);
        matches!(subject.head, TyHead::Parameter(_))
            || self.declarations.adt_of(subject).is_some_and(|adt| adt.is_user_defined)
            || self.declarations.traits[bound.of_trait].is_complete
    }

    fn unmet(&mut self, bound: &TraitBound, span: Span) -> Error {
        let bound = bound.map(|ty| self.table.resolve(ty));
        let ty = self.show(&bound.args[0]);
        let required = self.print(|printer| printer.required(&bound));
        if !self.knows_all_impls(&bound) {
            return span.unknown(format!("whether {ty} implements {required}"));
        }
        // A bound can also fail by its associated type, such as the `Item` of an iterator.
        if self.may_hold(&TraitBound::new(bound.of_trait, bound.args.clone())) {
            return span.unknown(format!("an impl of {required} for {ty} that fits here"));
        }
        span.mistake(match required.as_str() {
            "Sized" => format!("the size of {ty} is not known, so it must be behind a reference"),
            "Try" => format!("? needs a Result or an Option, not {ty}"),
            _ if required.starts_with("FromResidual") => {
                format!("? cannot pass this failure on, since the function returns {ty}")
            }
            "Count" => format!("a width or a precision must be a usize, not {ty}"),
            "Display" => format!("{ty} cannot be printed with {{}}, since it does not implement Display"),
            "Debug" => format!("{ty} cannot be printed with {{:?}}, since it does not implement Debug"),
            _ => format!("{ty} would have to implement {required} here, and it does not"),
        })
    }

    fn print<T>(&self, write: impl FnOnce(&TypePrinter) -> T) -> T {
        let variable = |variable| match self.table.variable_kind(variable) {
            TypeVariableKind::Any => "_",
            TypeVariableKind::Integer => "{integer}",
            TypeVariableKind::Float => "{float}",
        };
        write(&TypePrinter { declarations: self.declarations, generics: self.generics, variable: &variable })
    }

    pub fn show(&self, ty: &Ty) -> String {
        match &*self.print(|printer| printer.ty(&self.table.resolve(ty))) {
            "{integer}" => "an integer".into(),
            "{float}" => "a float".into(),
            shown => shown.into(),
        }
    }

    /// Returns false only if the bound cannot hold, whatever its type variables become.
    pub fn may_hold(&mut self, bound: &TraitBound) -> bool {
        self.probe(|solver| solver.evaluate(bound, 0))
    }

    fn evaluate(&mut self, bound: &TraitBound, depth: usize) -> bool {
        match self.select(bound, depth) {
            Selection::Yes(nested) => nested.iter().all(|nested| self.evaluate(nested, depth + 1)),
            Selection::No => false,
            Selection::Unknown => true,
        }
    }

    /// Returns the first associated type of the named trait, such as the `Target` of `Deref`, if the type implements
    /// it.
    pub fn associated(&mut self, name: &str, ty: &Ty) -> Option<Ty> {
        let value = self.table.fresh(TypeVariableKind::Any);
        let bindings = vec![(AssociatedTypeId::FIRST, value.clone())];
        let bound = TraitBound { bindings, ..self.declarations.bound(name, vec![ty.clone()]) };
        (self.may_hold(&bound) && self.evaluate(&bound, 0)).then(|| self.table.resolve(&value))
    }

    pub fn is_copy(&mut self, ty: &Ty) -> bool {
        match ty.head {
            TyHead::Scalar(_) | TyHead::Never => true,
            TyHead::Reference(is_mutable) => !is_mutable,
            _ => self.may_hold(&self.declarations.bound("Copy", vec![ty.clone()])),
        }
    }

    pub fn needs_drop(&mut self, ty: &Ty) -> bool {
        needs_drop(self.declarations, ty, &mut |parameter| !self.is_copy(parameter))
    }

    fn select(&mut self, bound: &TraitBound, depth: usize) -> Selection {
        let declarations = self.declarations;
        let subject = self.table.shallow(&bound.args[0]).clone();
        let name = declarations.traits[bound.of_trait].name.as_str();
        self.table.has_overflowed.set(self.table.has_overflowed.get() || depth > MOST_TYPE_PARTS);
        if self.table.has_overflowed.get()
            || !self.budget.spend(1)
            || self.table.unbound_kind(&subject) == Some(TypeVariableKind::Any)
        {
            return Selection::Unknown;
        } else if name == "Sized" {
            return if is_sized(&subject) { Selection::Yes(Vec::new()) } else { Selection::No };
        } else if subject.head == TyHead::Never && TRAITS_OF_NEVER.contains(&name) {
            return Selection::Yes(Vec::new());
        } else if subject.head == TyHead::Tuple && subject.args.len() <= 12 && TRAITS_OF_TUPLES.contains(&name) {
            let of_part = |part: &Ty| TraitBound::new(bound.of_trait, vec![part.clone(); bound.args.len()]);
            let is_alike = bound.args[1..].iter().all(|other| self.table.unify(other, &subject));
            return if is_alike { Selection::Yes(subject.args.iter().map(of_part).collect()) } else { Selection::No };
        }
        // The function's own bounds come before any impl.
        let assumed = std::mem::take(&mut self.assumed);
        let own_bounds = assumed.iter().filter(|known| known.header.of_trait == bound.of_trait);
        let answer = self.choose(own_bounds, bound, depth);
        self.assumed = assumed;
        match answer {
            Selection::No => self.choose(declarations.impls[bound.of_trait].iter().map(|known| &**known), bound, depth),
            found => found,
        }
    }

    fn choose<'i>(&mut self, impls: impl Iterator<Item = &'i ImplDef>, bound: &TraitBound, depth: usize) -> Selection {
        let mut fitting = Vec::new();
        for candidate in impls {
            let mut pairs = candidate.header.args.iter().zip(&bound.args);
            if pairs.all(|(pattern, ty)| self.looks_like(pattern, ty)) {
                fitting.push(candidate);
            }
        }
        // If several impls fit, finding two that may hold is enough to know that the bound is ambiguous.
        let is_alone = fitting.len() == 1;
        let mut holding = fitting.into_iter().filter(|candidate| {
            self.probe(|solver| {
                let nested = solver.apply(candidate, &TraitBound::new(bound.of_trait, bound.args.clone()));
                nested.is_some_and(|nested| is_alone || nested.iter().all(|nested| solver.evaluate(nested, depth + 1)))
            })
        });
        match (holding.next(), holding.next()) {
            (None, _) => Selection::No,
            (Some(only), None) => self.apply(only, bound).map_or(Selection::No, Selection::Yes),
            _ => Selection::Unknown,
        }
    }

    /// Compares an impl's type with a given one by their heads, which rules out most impls without unifying.
    fn looks_like(&self, pattern: &Ty, ty: &Ty) -> bool {
        let ty = self.table.shallow(ty);
        match (pattern.head, ty.head) {
            (TyHead::Parameter(_), _) | (TyHead::Scalar(_), TyHead::Variable(_)) => true,
            (_, TyHead::Variable(variable)) => self.table.variable_kind(variable) == TypeVariableKind::Any,
            _ => pattern.head == ty.head && pattern.args.iter().zip(&ty.args).all(|(a, b)| self.looks_like(a, b)),
        }
    }

    /// Unifies the bound with an impl, and returns the impl's own bounds. Returns None if the two do not match.
    fn apply(&mut self, candidate: &ImplDef, bound: &TraitBound) -> Option<Vec<TraitBound>> {
        self.budget.spend(WORK_FOR_AN_IMPL);
        let (lifetimes, types) = self.fresh_arguments(&candidate.generics);
        // An assumed bound has no parameters of its own: those in it are the function's, and stay.
        let is_generic = !(lifetimes.is_empty() && types.is_empty());
        let mut nested = Vec::new();
        let mut own = |solver: &mut Self, ty: &Ty| {
            if is_generic { solver.normalised(&ty.substituted(&lifetimes, &types), &mut nested) } else { ty.clone() }
        };
        for (pattern, given) in candidate.header.args.iter().zip(&bound.args) {
            let pattern = own(self, pattern);
            if !self.table.unify(&pattern, given) {
                return None;
            }
        }
        let required: Vec<TraitBound> =
            candidate.generics.bounds.iter().map(|bound| bound.map(|ty| own(self, ty))).collect();
        for (index, given) in &bound.bindings {
            let value = own(self, &candidate.header.bindings.iter().find(|(known, _)| known == index)?.1);
            if !self.table.unify(given, &value) {
                return None;
            }
        }
        nested.extend(required);
        Some(nested)
    }
}
