//! Decides whether a type has a trait, by finding the one impl that fits, as rustc does.

use super::declarations::{Bound, Declarations, Generics, Impl};
use super::display::Printer;
use super::properties::{is_sized, needs_drop};
use super::ty::{Head, Region, Ty};
pub use super::unify::Sort;
use super::unify::Table;
use crate::limits::{Budget, MOST_TYPE_PARTS};
use crate::source::Span;
use faultline_base::{Error, Result};
use std::collections::HashMap;

/// A tuple has these if its parts have.
const TRAITS_OF_TUPLES: [&str; 9] =
    ["Copy", "Clone", "Debug", "PartialEq", "Eq", "PartialOrd", "Ord", "Hash", "Default"];
const TRAITS_OF_NEVER: [&str; 9] =
    ["Copy", "Clone", "Debug", "Display", "PartialEq", "Eq", "PartialOrd", "Ord", "Hash"];

/// What trying one impl counts as, in the budget's units.
const WORK_FOR_AN_IMPL: usize = 10;

enum Answer {
    /// If these hold too.
    Yes(Vec<Bound>),
    No,
    /// It depends on a variable.
    Unknown,
}

pub struct Solver<'a> {
    pub declarations: &'a Declarations,
    pub generics: &'a Generics,
    pub table: Table,
    pub budget: &'a Budget,
    /// The function's own bounds, with their supertraits.
    assumed: Vec<Impl>,
    /// The bounds that have to hold, each with its depth and the place to blame. One that is decided is None.
    duties: Vec<Option<(Bound, usize, Span)>>,
    ready: Vec<usize>,
    /// The duties that wait for each variable.
    waiting: HashMap<u32, Vec<usize>>,
    /// How much of the table's trail has woken its duties.
    woken: usize,
}

impl<'a> Solver<'a> {
    pub fn new(declarations: &'a Declarations, generics: &'a Generics, budget: &'a Budget) -> Self {
        let (mut stated, mut assumed) = (generics.bounds.clone(), Vec::<Impl>::new());
        while let Some(header) = stated.pop() {
            let supertraits = &declarations.traits[header.of_trait].generics.bounds;
            stated.extend(supertraits.iter().map(|bound| bound.map(|ty| ty.substituted(&[], &header.args))));
            if !assumed
                .iter()
                .any(|known| (known.header.of_trait, &known.header.args) == (header.of_trait, &header.args))
            {
                assumed.push(Impl { generics: Generics::default(), header });
            }
        }
        let (table, duties, ready, waiting) = Default::default();
        Self { declarations, generics, table, budget, assumed, duties, ready, waiting, woken: 0 }
    }

    /// Tries something, and takes back what it has bound.
    pub fn probe<T>(&mut self, attempt: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.table.mark();
        let outcome = attempt(self);
        self.table.go_back(mark);
        outcome
    }

    /// Unifies the types if that can be done, and otherwise changes nothing.
    pub fn try_unify(&mut self, left: &Ty, right: &Ty) -> bool {
        let mark = self.table.mark();
        let fits = self.table.unify(left, right);
        if !fits {
            self.table.go_back(mark);
        }
        fits
    }

    /// A new variable for each parameter.
    pub fn fresh_arguments(&mut self, generics: &Generics) -> (Vec<Region>, Vec<Ty>) {
        let regions = generics.regions.iter().map(|_| self.table.fresh_region()).collect();
        (regions, generics.types.iter().map(|_| self.table.fresh(Sort::Any)).collect())
    }

    /// Replaces each associated type by a variable, and adds the bound that will find its value.
    fn normalised(&mut self, ty: &Ty, bounds: &mut Vec<Bound>) -> Ty {
        ty.map(&mut |region| region, &mut |part| {
            let Head::Associated(of_trait, index) = part.head else { return None };
            let (args, value) =
                (part.args.iter().map(|arg| self.normalised(arg, bounds)).collect(), self.table.fresh(Sort::Any));
            bounds.push(Bound { of_trait, args, bindings: vec![(index, value.clone())] });
            Some(value)
        })
    }

    /// A type of an item's signature, as it is for one use of the item.
    pub fn instantiate(&mut self, ty: &Ty, (regions, types): (&[Region], &[Ty]), span: Span) -> Ty {
        let mut bounds = Vec::new();
        let ty = self.normalised(&ty.substituted(regions, types), &mut bounds);
        bounds.into_iter().for_each(|bound| self.add_duty(bound, 0, span));
        ty
    }

    pub fn require(&mut self, bound: Bound, span: Span) {
        self.add_duty(bound, 0, span);
    }

    pub fn require_all(&mut self, generics: &Generics, arguments: (&[Region], &[Ty]), span: Span) {
        for bound in &generics.bounds {
            let bound = bound.map(|ty| self.instantiate(ty, arguments, span));
            self.require(bound, span);
        }
    }

    fn add_duty(&mut self, bound: Bound, depth: usize, span: Span) {
        self.ready.push(self.duties.len());
        self.duties.push(Some((bound, depth, span)));
    }

    /// Decides all the duties that can be decided by now.
    pub fn settle(&mut self) -> Result<()> {
        loop {
            for variable in &self.table.trail[self.woken..] {
                self.ready.extend(self.waiting.remove(variable).into_iter().flatten());
            }
            self.woken = self.table.trail.len();
            if self.ready.is_empty() {
                return self.budget.check();
            }
            for duty in std::mem::take(&mut self.ready) {
                let Some((bound, depth, span)) = self.duties[duty].take() else { continue };
                let answer = self.select(&bound, depth);
                self.check_size(span)?;
                match answer {
                    Answer::Yes(nested) => nested.into_iter().for_each(|bound| self.add_duty(bound, depth + 1, span)),
                    Answer::No => return Err(self.unmet(&bound, span)),
                    Answer::Unknown => self.wait(duty, (bound, depth, span)),
                }
            }
        }
    }

    fn wait(&mut self, duty: usize, undecided: (Bound, usize, Span)) {
        for arg in &undecided.0.args {
            self.table.resolve(arg).visit(&mut |part| {
                if let Head::Variable(variable) = part.head {
                    self.waiting.entry(variable).or_default().push(duty);
                }
            });
        }
        self.duties[duty] = Some(undecided);
    }

    /// The place of a duty that could not be decided.
    pub fn undecided(&self) -> Option<Span> {
        self.duties.iter().flatten().map(|(_, _, span)| *span).next()
    }

    pub fn check_size(&self, span: Span) -> Result<()> {
        if self.table.has_overflowed.get() {
            return Err(span.too_large(format!("a type here has more than {MOST_TYPE_PARTS} parts")));
        }
        self.budget.check()
    }

    /// Whether a bound that we cannot show to hold is sure to fail in rustc too.
    pub fn knows_all_impls(&self, bound: &Bound) -> bool {
        // All that one of the program's own types implements is in the program, whatever the trait.
        let subject = self.table.shallow(&bound.args[0]);
        matches!(subject.head, Head::Parameter(_))
            || self.declarations.adt_of(subject).is_some_and(|adt| adt.is_own)
            || self.declarations.traits[bound.of_trait].is_complete
    }

    fn unmet(&mut self, bound: &Bound, span: Span) -> Error {
        let bound = bound.map(|ty| self.table.resolve(ty));
        let (ty, required) = (self.show(&bound.args[0]), self.print(|printer| printer.required(&bound)));
        if !self.knows_all_impls(&bound) {
            return span.unknown(format!("whether {ty} implements {required}"));
        }
        // A bound can also fail by its associated type, such as the `Item` of an iterator.
        if self.may_hold(&Bound::new(bound.of_trait, bound.args.clone())) {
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

    fn print<T>(&self, write: impl FnOnce(&Printer) -> T) -> T {
        let variable = |variable| ["_", "{integer}", "{float}"][self.table.sort(variable) as usize];
        write(&Printer { declarations: self.declarations, generics: self.generics, variable: &variable })
    }

    pub fn show(&self, ty: &Ty) -> String {
        match &*self.print(|printer| printer.ty(&self.table.resolve(ty))) {
            "{integer}" => "an integer".into(),
            "{float}" => "a float".into(),
            shown => shown.into(),
        }
    }

    /// False only if it cannot hold, whatever the variables become.
    pub fn may_hold(&mut self, bound: &Bound) -> bool {
        self.probe(|solver| solver.evaluate(bound, 0))
    }

    fn evaluate(&mut self, bound: &Bound, depth: usize) -> bool {
        match self.select(bound, depth) {
            Answer::Yes(nested) => nested.iter().all(|nested| self.evaluate(nested, depth + 1)),
            Answer::No => false,
            Answer::Unknown => true,
        }
    }

    /// The first associated type of a trait that the type is known to have, such as the `Target` of `Deref`.
    pub fn associated(&mut self, name: &str, ty: &Ty) -> Option<Ty> {
        let value = self.table.fresh(Sort::Any);
        let bound = Bound { bindings: vec![(0, value.clone())], ..self.declarations.bound(name, vec![ty.clone()]) };
        (self.may_hold(&bound) && self.evaluate(&bound, 0)).then(|| self.table.resolve(&value))
    }

    pub fn is_copy(&mut self, ty: &Ty) -> bool {
        match ty.head {
            Head::Scalar(_) | Head::Never => true,
            Head::Reference(is_mutable) => !is_mutable,
            _ => self.may_hold(&self.declarations.bound("Copy", vec![ty.clone()])),
        }
    }

    pub fn needs_drop(&mut self, ty: &Ty) -> bool {
        needs_drop(self.declarations, ty, &mut |parameter| !self.is_copy(parameter))
    }

    fn select(&mut self, bound: &Bound, depth: usize) -> Answer {
        let (declarations, subject) = (self.declarations, self.table.shallow(&bound.args[0]).clone());
        let name = declarations.traits[bound.of_trait].name.as_str();
        self.table.has_overflowed.set(self.table.has_overflowed.get() || depth > MOST_TYPE_PARTS);
        if self.table.has_overflowed.get() || !self.budget.spend(1) || self.table.open_sort(&subject) == Some(Sort::Any)
        {
            return Answer::Unknown;
        } else if name == "Sized" {
            return if is_sized(&subject) { Answer::Yes(Vec::new()) } else { Answer::No };
        } else if subject.head == Head::Never && TRAITS_OF_NEVER.contains(&name) {
            return Answer::Yes(Vec::new());
        } else if subject.head == Head::Tuple && subject.args.len() <= 12 && TRAITS_OF_TUPLES.contains(&name) {
            let of_part = |part: &Ty| Bound::new(bound.of_trait, vec![part.clone(); bound.args.len()]);
            let is_alike = bound.args[1..].iter().all(|other| self.table.unify(other, &subject));
            return if is_alike { Answer::Yes(subject.args.iter().map(of_part).collect()) } else { Answer::No };
        }
        // The function's own bounds come before any impl.
        let assumed = std::mem::take(&mut self.assumed);
        let answer =
            match self.choose(assumed.iter().filter(|known| known.header.of_trait == bound.of_trait), bound, depth) {
                Answer::No => None,
                found => Some(found),
            };
        self.assumed = assumed;
        answer.unwrap_or_else(|| {
            self.choose(declarations.impls[bound.of_trait].iter().map(|known| &**known), bound, depth)
        })
    }

    fn choose<'i>(&mut self, impls: impl Iterator<Item = &'i Impl>, bound: &Bound, depth: usize) -> Answer {
        let mut fitting = Vec::new();
        for candidate in impls {
            let mut pairs = candidate.header.args.iter().zip(&bound.args);
            if pairs.all(|(pattern, ty)| self.looks_like(pattern, ty)) {
                fitting.push(candidate);
            }
        }
        // Where several are left, the first two that may hold are enough to know that it is open.
        let is_alone = fitting.len() == 1;
        let mut holding = fitting.into_iter().filter(|candidate| {
            self.probe(|solver| {
                let nested = solver.apply(candidate, &Bound::new(bound.of_trait, bound.args.clone()));
                nested.is_some_and(|nested| is_alone || nested.iter().all(|nested| solver.evaluate(nested, depth + 1)))
            })
        });
        match (holding.next(), holding.next()) {
            (None, _) => Answer::No,
            (Some(only), None) => self.apply(only, bound).map_or(Answer::No, Answer::Yes),
            _ => Answer::Unknown,
        }
    }

    /// A quick test that rules out most impls without unifying.
    fn looks_like(&self, pattern: &Ty, ty: &Ty) -> bool {
        let ty = self.table.shallow(ty);
        match (pattern.head, ty.head) {
            (Head::Parameter(_), _) | (Head::Scalar(_), Head::Variable(_)) => true,
            (_, Head::Variable(variable)) => self.table.sort(variable) == Sort::Any,
            _ => pattern.head == ty.head && pattern.args.iter().zip(&ty.args).all(|(a, b)| self.looks_like(a, b)),
        }
    }

    /// Makes the bound match an impl, and gives what the impl asks for in turn.
    fn apply(&mut self, candidate: &Impl, bound: &Bound) -> Option<Vec<Bound>> {
        self.budget.spend(WORK_FOR_AN_IMPL);
        let (regions, types) = self.fresh_arguments(&candidate.generics);
        // An assumed bound has no parameters of its own: those in it are the function's, and stay.
        let is_generic = !(regions.is_empty() && types.is_empty());
        let mut nested = Vec::new();
        let mut own = |solver: &mut Self, ty: &Ty| {
            if is_generic { solver.normalised(&ty.substituted(&regions, &types), &mut nested) } else { ty.clone() }
        };
        for (pattern, given) in candidate.header.args.iter().zip(&bound.args) {
            let pattern = own(self, pattern);
            self.table.unify(&pattern, given).then_some(())?;
        }
        let required: Vec<Bound> =
            candidate.generics.bounds.iter().map(|bound| bound.map(|ty| own(self, ty))).collect();
        for (index, given) in &bound.bindings {
            let value = own(self, &candidate.header.bindings.iter().find(|(known, _)| known == index)?.1);
            self.table.unify(given, &value).then_some(())?;
        }
        nested.extend(required);
        Some(nested)
    }
}
