//! Answers the questions that come up once a generic function's types are known.

use crate::ids::FunctionId;
use crate::limits::{Budget, MOST_TYPE_PARTS};
use crate::source::Span;
use crate::types::declarations::{DeclarationTable, GenericsDef, ImplDef, TraitBound};
use crate::types::display::TypePrinter;
use crate::types::environment::Environment;
use crate::types::solver::TraitSolver;
use crate::types::ty::{LifetimeRef, Ty, TyHead};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// What a call of a trait's function really runs.
pub enum Implementation {
    /// This function, with these type arguments.
    Function(FunctionId, Vec<Ty>),
    /// What `derive` generates, or the same for a tuple or a closure.
    Derived,
    /// Whatever the type behind a `dyn` has.
    Dynamic,
    /// Nothing, since the library only declares the impl.
    Missing,
}

/// A method of this returns None if a type has grown too large, as it does in a recursion that wraps its argument.
pub struct Instances {
    pub declarations: DeclarationTable,
    associated_types: FxHashMap<Ty, Ty>,
}

impl Instances {
    pub fn new(declarations: DeclarationTable) -> Self {
        Self { declarations, associated_types: FxHashMap::default() }
    }

    /// Fills in a type's parameters. The result holds no associated type and no `impl Trait`, and all its lifetimes are
    /// erased, so two types are the same exactly if they are equal.
    pub fn concrete(&mut self, ty: &Ty, types: &[Ty]) -> Option<Ty> {
        let ty = self.filled_in(ty, types, 0)?;
        let mut parts = 0;
        let is_too_large = ty.any(&mut |_| {
            parts += 1;
            parts > 4 * MOST_TYPE_PARTS
        });
        (!is_too_large).then_some(ty)
    }

    fn filled_in(&mut self, ty: &Ty, types: &[Ty], depth: usize) -> Option<Ty> {
        if let TyHead::Parameter(id) = ty.head {
            return types.get(id.index()).cloned();
        } else if ty.args.is_empty() && ty.lifetimes.is_empty() && !matches!(ty.head, TyHead::Opaque(_)) {
            return Some(ty.clone());
        } else if depth > MOST_TYPE_PARTS {
            return None;
        }
        let args = ty.args.iter().map(|arg| self.filled_in(arg, types, depth + 1)).collect::<Option<_>>()?;
        let ty = Ty::new(ty.head, vec![LifetimeRef::Erased; ty.lifetimes.len()], args);
        match ty.head {
            TyHead::Opaque(id) => {
                let hidden = self.declarations.opaques[id].hidden.get()?.clone();
                self.filled_in(&hidden, &ty.args, depth + 1)
            }
            TyHead::Associated(..) => self.value_of(ty, depth),
            _ => Some(ty),
        }
    }

    fn value_of(&mut self, associated: Ty, depth: usize) -> Option<Ty> {
        if let Some(known) = self.associated_types.get(&associated) {
            return Some(known.clone());
        }
        let value = self.with_solver(|solver| {
            let value = solver.normalise(&associated, Span::default());
            solver.solve_obligations().ok()?;
            known_value(solver, &value)
        })?;
        let value = self.filled_in(&value, &[], depth + 1)?;
        self.associated_types.insert(associated, value.clone());
        Some(value)
    }

    fn with_solver<T>(&self, work: impl FnOnce(&mut TraitSolver) -> T) -> T {
        let (generics, budget) = (GenericsDef::default(), Budget::small());
        work(&mut TraitSolver::new(&Environment::new(&self.declarations, &generics, &budget)))
    }

    /// Finds what a call runs, given its concrete type arguments.
    pub fn implementation(&mut self, function: FunctionId, types: &[Ty]) -> Option<Implementation> {
        let declared = self.declarations.functions[function].clone();
        let Some(of_trait) = declared.of_trait() else { return Some(Implementation::Function(function, types.into())) };
        let (of_the_trait, own) = types.split_at(declared.inherited.types);
        let object_bounds = self.declarations.object_bounds(&types[0], &types[0]);
        if declared.has_self && object_bounds.iter().any(|bound| bound.of_trait == of_trait) {
            return Some(Implementation::Dynamic);
        }
        let found = self.with_solver(|solver| select(solver, &TraitBound::new(of_trait, of_the_trait.into())))?;
        let given = found.as_ref().and_then(|(found, types)| Some((found.functions.as_ref()?, types)));
        if let Some((functions, impl_types)) = given
            && let Some(&id) = functions.iter().find(|&&id| self.declarations.functions[id].name == declared.name)
        {
            let all = impl_types.iter().chain(own).map(|ty| self.concrete(ty, &[])).collect::<Option<_>>()?;
            return Some(Implementation::Function(id, all));
        }
        Some(match given {
            _ if declared.has_body => Implementation::Function(function, types.into()),
            None => Implementation::Derived,
            Some(_) => Implementation::Missing,
        })
    }

    pub fn show(&self, ty: &Ty) -> String {
        TypePrinter { declarations: &self.declarations, generics: &GenericsDef::default(), variable: &|_| "_" }.ty(ty)
    }
}

fn known_value(solver: &TraitSolver, ty: &Ty) -> Option<Ty> {
    let ty = solver.table.resolve(ty);
    let is_open = ty.any(&mut |part| matches!(part.head, TyHead::Variable(_)));
    (!is_open && !solver.table.has_overflowed.get()).then_some(ty)
}

/// Finds the impl that proves a bound, with its type arguments. The inner None means that the language itself does.
fn select(solver: &mut TraitSolver, bound: &TraitBound) -> Option<Option<(Rc<ImplDef>, Vec<Ty>)>> {
    let mut candidates: Vec<&Rc<ImplDef>> = solver.declarations.impls[bound.of_trait].iter().collect();
    candidates
        .retain(|known| known.header.args.iter().zip(&bound.args).all(|(own, ty)| solver.looks_like(own, ty, true)));
    for &candidate in &candidates {
        let (lifetimes, types) = solver.fresh_arguments(&candidate.generics);
        let mut nested = Vec::new();
        let mut pairs = candidate.header.args.iter().zip(&bound.args);
        if !pairs
            .all(|(own, ty)| solver.unify_normalised(&own.substituted(&lifetimes, &types), ty, &mut nested).is_some())
        {
            continue;
        }
        // The program has been checked, so the bounds of a lone candidate only matter for the types that they decide.
        if candidates.len() > 1 || types.iter().any(|ty| solver.is_unknown(ty)) {
            let mut attempt = TraitSolver::new(solver.environment);
            attempt.table = std::mem::take(&mut solver.table);
            for bound in nested {
                attempt.require(bound, Span::default());
            }
            attempt.require_all(&candidate.generics, (&lifetimes, &types), Span::default());
            let holds = attempt.solve_obligations().is_ok();
            solver.table = attempt.table;
            if !holds {
                continue;
            }
        }
        let types = types.iter().map(|ty| known_value(solver, ty)).collect::<Option<_>>()?;
        return Some(Some((candidate.clone(), types)));
    }
    (!solver.table.has_overflowed.get()).then_some(None)
}
