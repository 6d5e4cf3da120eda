//! The traits that a type has by the rules of the language, and not by an impl.

use super::declarations::{BuiltInTrait, CallKind, TraitBound};
use super::properties::{contents_of_cell, lacks_a_size};
use super::select::Selection;
use super::solver::TraitSolver;
use super::ty::{LifetimeRef, Ty, TyHead};

/// The library implements traits such as `Debug` for tuples up to this length.
const LONGEST_TUPLE: usize = 12;

const TRAITS_OF_NEVER: [&str; 10] =
    ["Copy", "Clone", "Debug", "Display", "PartialEq", "Eq", "PartialOrd", "Ord", "Hash", "Termination"];

impl TraitSolver<'_> {
    /// Returns None if no rule of the language applies, so that the impls decide.
    pub(super) fn select_built_in(&mut self, bound: &TraitBound) -> Option<Selection> {
        let declared = &self.declarations.traits[bound.of_trait];
        let subject = self.table.shallow(bound.subject()).clone();
        if subject.head == TyHead::Never
            && !declared.is_user_defined
            && TRAITS_OF_NEVER.contains(&declared.name.as_str())
        {
            return Some(Selection::Yes(Vec::new()));
        }
        let built_in = declared.built_in?;
        let for_each = |parts: &[Ty]| {
            let of_part = |part: &Ty| TraitBound::new(bound.of_trait, vec![part.clone(); bound.args.len()]);
            Selection::Yes(parts.iter().map(of_part).collect())
        };
        Some(match (built_in, subject.head) {
            (BuiltInTrait::Sized, _) if lacks_a_size(self.declarations, &subject) => Selection::No,
            (BuiltInTrait::Sized, _) if self.environment.assumes_sizes => for_each(&[]),
            // These have a size only if a bound says so, and the bounds have been tried.
            (BuiltInTrait::Sized, TyHead::Parameter(_) | TyHead::Associated(..)) => Selection::No,
            (BuiltInTrait::Sized, _) => for_each(contents_of_cell(self.declarations, &subject).cloned().as_slice()),
            (BuiltInTrait::Auto, _) => return self.select_auto(bound, &subject, for_each),
            (BuiltInTrait::Duplicable, TyHead::Tuple) => for_each(&subject.args),
            (BuiltInTrait::Duplicable, TyHead::Closure(_)) => for_each(&[subject.closure_parts()?.captures.clone()]),
            (BuiltInTrait::Duplicable, TyHead::FnItem(_) | TyHead::FnPointer) => for_each(&[]),
            (BuiltInTrait::OfTuples, TyHead::Tuple) if subject.args.len() <= LONGEST_TUPLE => {
                let is_alike = bound.args[1..].iter().all(|other| self.table.unify(other, &subject));
                if is_alike { for_each(&subject.args) } else { Selection::No }
            }
            (BuiltInTrait::OfTuples, TyHead::FnPointer) if declared.name != "Default" => {
                let is_alike = bound.args[1..].iter().all(|other| self.table.unify(other, &subject));
                if is_alike { for_each(&[]) } else { Selection::No }
            }
            (BuiltInTrait::Callable(kind), TyHead::Closure(_) | TyHead::FnItem(_) | TyHead::FnPointer) => {
                self.select_call(bound, &subject, kind).map_or(Selection::No, Selection::Yes)
            }
            _ => return None,
        })
    }

    fn select_auto(
        &mut self,
        bound: &TraitBound,
        subject: &Ty,
        for_each: impl Fn(&[Ty]) -> Selection,
    ) -> Option<Selection> {
        let declarations = self.declarations;
        if declarations.impls[bound.of_trait].iter().any(|known| known.header.subject().head == subject.head) {
            return None;
        }
        Some(match subject.head {
            TyHead::Parameter(_) | TyHead::Associated(..) | TyHead::Dyn(_) => Selection::No,
            TyHead::Opaque(id) => match declarations.opaques[id].hidden.get() {
                Some(hidden) => for_each(&[hidden.substituted(&subject.lifetimes, &subject.args)]),
                None => Selection::Unknown,
            },
            TyHead::Closure(_) => for_each(&[subject.closure_parts()?.captures.clone()]),
            TyHead::Reference(_) | TyHead::Array | TyHead::Slice | TyHead::Tuple => for_each(&subject.args),
            TyHead::Adt(id) if declarations.adts[id].is_phantom => for_each(&subject.args),
            TyHead::Adt(id) => {
                let erased = self.table.resolve(subject).map(&mut |_| LifetimeRef::Erased, &mut |_| None);
                let goal = (bound.of_trait, erased);
                self.budget.spend(self.table.assumed_auto.len() / 4);
                if self.table.assumed_auto.contains(&goal) {
                    return Some(for_each(&[]));
                }
                self.table.assumed_auto.push(goal);
                let mut nested = Vec::new();
                for field in declarations.adts[id].field_types() {
                    let field = self.normalised(&field.substituted(&subject.lifetimes, &subject.args), &mut nested);
                    nested.push(TraitBound::new(bound.of_trait, vec![field]));
                }
                Selection::Yes(nested)
            }
            _ => for_each(&[]),
        })
    }

    /// Matches a bound such as `F: FnMut(A) -> B` with the signature of a closure or a function.
    fn select_call(&mut self, bound: &TraitBound, subject: &Ty, kind: CallKind) -> Option<Vec<TraitBound>> {
        let signature = self.signature_of(subject)?.opened(|| self.table.fresh_lifetime());
        let (inputs, output) = signature.inputs_and_output();
        let mut nested = Vec::new();
        self.unify_normalised(&Ty::of(TyHead::Tuple, inputs.into()), &bound.args[1], &mut nested)?;
        for (_, given) in &bound.bindings {
            self.unify_normalised(output, given, &mut nested)?;
        }
        if let Some(closure) = subject.closure_parts().filter(|_| kind != CallKind::FnOnce) {
            let name = if kind == CallKind::Fn { "AllowsFn" } else { "AllowsFnMut" };
            nested.push(self.declarations.bound(name, vec![closure.kind.clone(), subject.clone()]));
        }
        if let (TyHead::FnItem(id), true) = (subject.head, self.table.tracks_lifetimes) {
            let generics = &self.declarations.functions[id].generics;
            for required in &generics.bounds {
                let required = required.substituted(&subject.lifetimes, &subject.args);
                let required = required.map(|ty| self.normalised(ty, &mut nested));
                nested.push(required);
            }
            self.note_outlives(generics, (&subject.lifetimes, &subject.args));
        }
        Some(nested)
    }

    /// Returns the function pointer that a closure or a function corresponds to. It may hold associated types.
    pub fn signature_of(&self, callable: &Ty) -> Option<Ty> {
        let callable = self.table.shallow(callable);
        match callable.head {
            TyHead::FnPointer => Some(callable.clone()),
            TyHead::FnItem(id) => {
                let function = &self.declarations.functions[id];
                // These numbers are above those of any placeholder among the function's arguments.
                let first = u32::MAX - callable.lifetimes.len() as u32;
                let mut lifetimes = callable.lifetimes.clone();
                for id in function.generics.lifetimes.indices().filter(|&id| function.is_late_bound(id)) {
                    lifetimes[id.index()] = LifetimeRef::Placeholder(first + id.raw());
                }
                let declared = function.inputs.iter().chain([&function.output]);
                let parts = declared.map(|ty| ty.substituted(&lifetimes, &callable.args)).collect();
                Some(Ty::of(TyHead::FnPointer, parts).closed(first..))
            }
            _ => callable.closure_parts().map(|closure| closure.signature.clone()),
        }
    }
}
