//! Checks that at most one impl applies to any type, and that each impl belongs to this program.

use crate::limits::Budget;
use crate::resolve::names::twice;
use crate::resolve::{ImplSource, ResolvedProgram};
use crate::source::Span;
use crate::types::declarations::{BuiltInTrait, DeclarationTable, GenericsDef, ImplDef, TraitBound};
use crate::types::environment::Environment;
use crate::types::solver::TraitSolver;
use crate::types::ty::{Ty, TyHead};
use faultline_base::Result;
use std::rc::Rc;

pub fn check(resolved: &ResolvedProgram, budget: &Budget) -> Result<()> {
    let declarations = &resolved.declarations;
    let no_generics = GenericsDef::default();
    let environment = Environment::new(declarations, &no_generics, budget);
    let mut solver = TraitSolver::new(&environment);
    for (index, source) in resolved.impls.iter().enumerate() {
        match &source.of_trait {
            Some(own) => {
                check_ownership(declarations, &own.header, source.tree.span)?;
                check_overlap(&mut solver, own, source.tree.span)?;
            }
            None if !is_own(declarations, &source.owner) => {
                return Err(source.tree.span.mistake("an impl without a trait must be for a type of this program"));
            }
            None => check_namesakes(&mut solver, source, &resolved.impls[..index])?,
        }
    }
    for (id, derived) in &resolved.derived {
        check_overlap(&mut solver, derived, declarations.adts[*id].span)?;
    }
    budget.check()
}

fn is_own(declarations: &DeclarationTable, ty: &Ty) -> bool {
    match ty.head {
        TyHead::Adt(id) => declarations.adts[id].is_user_defined,
        TyHead::Dyn(traits) => traits.principal.is_some_and(|id| declarations.traits[id].is_user_defined),
        _ => false,
    }
}

/// Looks through references and `Box`, which count as the type that they point at.
fn pointee<'t>(declarations: &DeclarationTable, mut ty: &'t Ty) -> &'t Ty {
    while matches!(ty.head, TyHead::Reference(_)) || declarations.is_box(ty) {
        ty = &ty.args[0];
    }
    ty
}

/// Returns whether only this program could write an impl with this header. This is Rust's orphan rule.
fn belongs_here(declarations: &DeclarationTable, header: &TraitBound) -> bool {
    let mut types = header.args.iter().map(|ty| pointee(declarations, ty));
    let deciding = types.find(|ty| is_own(declarations, ty) || matches!(ty.head, TyHead::Parameter(_)));
    declarations.traits[header.of_trait].is_user_defined || deciding.is_some_and(|ty| is_own(declarations, ty))
}

fn check_ownership(declarations: &DeclarationTable, header: &TraitBound, span: Span) -> Result<()> {
    let declared = &declarations.traits[header.of_trait];
    let is_implied = declarations
        .object_bounds(header.subject(), header.subject())
        .iter()
        .any(|bound| bound.of_trait == header.of_trait);
    match declared.built_in {
        Some(BuiltInTrait::Sized | BuiltInTrait::Auto | BuiltInTrait::Callable(_)) => {
            Err(span.mistake(format!("only the compiler implements {}", declared.name)))
        }
        _ if is_implied => Err(span.mistake(format!("this dyn implements {} already", declared.name))),
        _ if !belongs_here(declarations, header) => {
            Err(span.mistake("either the trait or the type of an impl must be declared in this program"))
        }
        _ => Ok(()),
    }
}

fn check_overlap(solver: &mut TraitSolver, own: &Rc<ImplDef>, span: Span) -> Result<()> {
    let declarations = solver.declarations;
    for other in declarations.impls[own.header.of_trait].iter().filter(|other| !Rc::ptr_eq(own, other)) {
        if may_overlap(solver, (&own.generics, &own.header.args), (&other.generics, &other.header.args)) {
            let name = &declarations.traits[own.header.of_trait].name;
            return Err(
                span.mistake(format!("this conflicts with another impl of {name}, which may apply to the same type"))
            );
        }
    }
    solver.check_size(span)
}

/// Checks that no function of an impl without a trait is also in an earlier impl for the same type.
fn check_namesakes(solver: &mut TraitSolver, source: &ImplSource, earlier: &[ImplSource]) -> Result<()> {
    for other in earlier.iter().filter(|other| other.of_trait.is_none()) {
        let types = [source, other].map(|source| std::slice::from_ref(&source.owner));
        if may_overlap(solver, (&source.generics, types[0]), (&other.generics, types[1])) {
            solver.budget.spend(source.functions.len() * other.functions.len());
            for function in &source.tree.functions {
                if other.tree.functions.iter().any(|known| known.name.text == function.name.text) {
                    return Err(twice(&function.name));
                }
            }
        }
    }
    Ok(())
}

fn may_be_same(one: &Ty, other: &Ty) -> bool {
    [one, other].iter().any(|ty| matches!(ty.head, TyHead::Parameter(_) | TyHead::Associated(..)))
        || (one.head == other.head && one.args.iter().zip(&other.args).all(|(one, other)| may_be_same(one, other)))
}

/// Returns whether some type fits both impls, each of which is given as its generics and the types of its header.
fn may_overlap(solver: &mut TraitSolver, one: (&GenericsDef, &[Ty]), other: (&GenericsDef, &[Ty])) -> bool {
    if !solver.budget.spend(1) || !one.1.iter().zip(other.1).all(|(one, other)| may_be_same(one, other)) {
        return false;
    }
    solver.probe(|solver| {
        let mut bounds = Vec::new();
        let headers = [one, other].map(|(generics, header)| {
            let (lifetimes, types) = solver.fresh_arguments(generics);
            bounds.extend(generics.bounds.iter().map(|bound| bound.substituted(&lifetimes, &types)));
            solver.normalised(&Ty::of(TyHead::Tuple, header.into()).substituted(&lifetimes, &types), &mut bounds)
        });
        solver.table.unify(&headers[0], &headers[1]) && !bounds.iter().any(|bound| never_holds(solver, bound))
    })
}

/// Returns whether the bound fails, and no later release of the standard library could change that.
fn never_holds(solver: &mut TraitSolver, bound: &TraitBound) -> bool {
    let bound = bound.map(|ty| solver.table.resolve(ty));
    let is_fixed = matches!(
        solver.declarations.traits[bound.of_trait].built_in,
        Some(BuiltInTrait::Sized | BuiltInTrait::Callable(_))
    );
    (is_fixed || belongs_here(solver.declarations, &bound)) && !solver.may_hold_as_written(&bound)
}
