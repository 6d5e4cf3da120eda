//! Checks the bounds of a trait, and that an impl gives all that its trait asks for.

use super::conformance::{check_function, check_outlives};
use super::written_types::{check_bounds, check_type};
use crate::ids::FunctionId;
use crate::ids::TraitId;
use crate::limits::Budget;
use crate::resolve::ImplSource;
use crate::source::Span;
use crate::types::declarations::{DeclarationTable, GenericsDef, TraitBound};
use crate::types::environment::Environment;
use crate::types::outlives::{KnownOutlives, outlivers, requirements};
use crate::types::solver::TraitSolver;
use crate::types::ty::{LifetimeRef, Ty, TyHead};
use faultline_base::Result;

pub fn check_trait(declarations: &DeclarationTable, id: TraitId, span: Span, budget: &Budget) -> Result<()> {
    let declared = &declarations.traits[id];
    let mut generics = declared.generics.clone();
    generics
        .bounds
        .push(TraitBound { lifetimes: generics.own_lifetimes(), ..TraitBound::new(id, generics.own_types()) });
    let environment = Environment::new(declarations, &generics, budget);
    let mut solver = TraitSolver::new(&environment);
    check_bounds(&mut solver, &declared.generics.bounds, span)?;
    declared.types.iter().try_for_each(|associated| check_bounds(&mut solver, &associated.promises.bounds, span))
}

pub fn check_impl(declarations: &DeclarationTable, source: &ImplSource, budget: &Budget) -> Result<()> {
    let span = source.tree.span;
    let environment = Environment::new(declarations, &source.generics, budget);
    let mut solver = TraitSolver::new(&environment);
    check_parameters(source)?;
    check_type(&mut solver, &source.owner, span)?;
    check_bounds(&mut solver, &source.generics.bounds, span)?;
    let Some(own) = &source.of_trait else { return Ok(()) };
    let header = &own.header;
    let declared = &declarations.traits[header.of_trait];

    for ty in header.types() {
        check_type(&mut solver, ty, span)?;
    }
    solver.require_all(&declared.generics, (&header.lifetimes, &header.args), span);
    for associated in &declared.types {
        for bound in &associated.promises.bounds {
            solver.require_as_written(&bound.substituted(&header.lifetimes, &header.args), span);
        }
    }
    solver.solve_obligations()?;
    check_lifetimes(&environment, header, span)?;
    match declared.name.as_str() {
        "Drop" if !declared.is_user_defined => check_destructor(declarations, source)?,
        // The checker decides whether a value is copied without looking at its lifetimes.
        "Copy" if source.owner.all_lifetimes().contains(&LifetimeRef::Static) => {
            return Err(span.unsupported("an impl of Copy that holds only for 'static"));
        }
        "Copy" if !declared.is_user_defined => check_copy(&mut solver, &source.owner, span)?,
        _ => {}
    }

    let name_of = |id: FunctionId| declarations.functions[id].name.as_str();
    for (&id, tree) in source.functions.iter().zip(&source.tree.functions) {
        match declared.functions.iter().find(|&&known| name_of(known) == name_of(id)) {
            Some(&known) => check_function(
                declarations,
                &declarations.functions[id],
                &declarations.functions[known],
                header,
                tree.span,
                budget,
            )?,
            None if declared.is_user_defined => {
                return Err(tree.span.mistake(format!("the trait {} has no {}", declared.name, name_of(id))));
            }
            None => return Err(tree.span.unknown(format!("{} in the trait {}", name_of(id), declared.name))),
        }
    }
    let is_given = |known| source.functions.iter().any(|&id| name_of(id) == name_of(known));
    match declared.functions.iter().find(|&&known| !declarations.functions[known].has_body && !is_given(known)) {
        Some(&missing) => Err(span.mistake(format!("this impl of {} lacks {}", declared.name, name_of(missing)))),
        None => Ok(()),
    }
}

/// Returns whether matching the type against another one would say what `is_wanted` looks for.
fn determines(ty: &Ty, is_wanted: &dyn Fn(&Ty) -> bool) -> bool {
    !matches!(ty.head, TyHead::Associated(..))
        && (is_wanted(ty) || ty.args.iter().any(|arg| determines(arg, is_wanted)))
}

/// Checks that the impl's header determines each type parameter, and each lifetime that an associated type has (E0207).
fn check_parameters(source: &ImplSource) -> Result<()> {
    let header = source.of_trait.as_ref().map(|own| &own.header);
    let values = source.generics.bounds.iter().flat_map(|bound| &bound.bindings).map(|(_, value)| value);
    let known: Vec<&Ty> = header.iter().flat_map(|header| &header.args).chain([&source.owner]).chain(values).collect();
    let is_determined = |is_wanted: &dyn Fn(&Ty) -> bool| known.iter().any(|ty| determines(ty, is_wanted));
    let mut unused = source
        .generics
        .types
        .iter_enumerated()
        .filter(|(id, _)| !is_determined(&|part| part.head == TyHead::Parameter(*id)));
    if let Some((_, name)) = unused.next() {
        return Err(source
            .tree
            .span
            .mistake(format!("this impl declares {name}, which neither its type nor its trait uses")));
    }
    for lifetime in header.iter().flat_map(|header| &header.bindings).flat_map(|(_, value)| value.all_lifetimes()) {
        let is_in_trait = header.is_some_and(|header| header.lifetimes.contains(&lifetime));
        if lifetime != LifetimeRef::Static && !is_in_trait && !is_determined(&|part| part.lifetimes.contains(&lifetime))
        {
            return Err(source
                .tree
                .span
                .mistake("an associated type has a lifetime that neither the impl's type nor its trait has"));
        }
    }
    Ok(())
}

/// Checks what the trait, and the values of its associated types, require to outlive what.
fn check_lifetimes(environment: &Environment, header: &TraitBound, span: Span) -> Result<()> {
    let declarations = environment.declarations;
    let declared = &declarations.traits[header.of_trait];
    let mut solver = TraitSolver::tracking_lifetimes(environment);
    solver.require_all(&declared.generics, (&header.lifetimes, &header.args), span);
    solver.solve_obligations()?;
    let mut needed = Vec::new();
    for (id, value) in &header.bindings {
        let value = environment.normalised(value);
        requirements(declarations, &value, &mut |part, shorter| needed.push((part, shorter)));
        for promised in &declared.types[*id].promises.outlives {
            outlivers(declarations, &value, &mut |part| needed.push((part, promised.substituted(&header.lifetimes))));
        }
    }
    let known = KnownOutlives::new(declarations, environment.generics, header.args.iter());
    match check_outlives(&mut solver, needed, &known) {
        true => Ok(()),
        false => Err(span.mistake(format!("the lifetimes of this impl do not meet what {} requires", declared.name))),
    }
}

fn check_destructor(declarations: &DeclarationTable, source: &ImplSource) -> Result<()> {
    let generics = &source.generics;
    let fits = declarations.adt_of(&source.owner).is_some_and(|adt| {
        let is_for_all = source.owner == Ty::new(source.owner.head, generics.own_lifetimes(), generics.own_types());
        let has_bounds_of = |wide: &GenericsDef| {
            let assumed = declarations.with_supertraits(wide.bounds.iter().cloned());
            generics.bounds.iter().all(|bound| assumed.iter().any(|known| known.is_like(bound)))
                && generics.outlives.iter().all(|bound| wide.outlives.contains(bound))
                && generics.type_outlives.iter().all(|bound| wide.type_outlives.contains(bound))
        };
        adt.is_user_defined && is_for_all && has_bounds_of(&adt.generics)
    });
    if fits {
        Ok(())
    } else {
        Err(source.tree.span.mistake("an impl Drop must have its type's own parameters and bounds"))
    }
}

fn check_copy(solver: &mut TraitSolver, owner: &Ty, span: Span) -> Result<()> {
    let adt = solver.declarations.adt_of(owner).filter(|adt| adt.is_user_defined && !adt.has_destructor);
    let adt = adt.ok_or_else(|| span.mistake("only a struct or an enum without an impl Drop can be Copy"))?;
    for field in adt.field_types() {
        let field = field.substituted(&owner.lifetimes, &owner.args);
        solver.require_as_written(&solver.declarations.bound("Copy", vec![field]), span);
    }
    solver.solve_obligations()
}
