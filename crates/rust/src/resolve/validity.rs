//! Checks that a program's items are well formed, as rustc does. A program that fails here gets no verdict on its
//! borrows.

use super::names::twice;
use super::resolved::{FunctionSource, ResolvedProgram};
use crate::ids::{AdtId, ids_in};
use crate::limits::Budget;
use crate::parse::ast::{FunctionKind, Ident};
use crate::source::Span;
use crate::types::declarations::{AdtDef, DeclarationTable, ImplDef, TraitBound, Variance};
use crate::types::properties::{is_sized, visit_in_place};
use crate::types::solver::TraitSolver;
use crate::types::ty::{LifetimeRef, Ty, TyHead};
use faultline_base::Result;
use std::collections::HashSet;

pub fn check(resolved: &ResolvedProgram, first_adt: AdtId, budget: &Budget) -> Result<()> {
    let declarations = &resolved.declarations;
    for id in ids_in(first_adt.index()..declarations.adts.len()) {
        check_adt(declarations, id, budget)?;
    }
    for (id, derived) in &resolved.derived {
        check_derived(declarations, *id, derived, budget)?;
    }
    for source in &resolved.functions {
        check_signature(declarations, source, budget)?;
    }
    Ok(())
}

/// Adds the obligations that a written type places on its arguments.
pub fn check_type(solver: &mut TraitSolver, ty: &Ty, span: Span) {
    let declarations = solver.declarations;
    ty.visit(&mut |part| {
        let adt = declarations.adt_of(part);
        let is_pointer = matches!(part.head, TyHead::Reference(_))
            || adt.is_some_and(|adt| {
                !adt.is_user_defined && ["Box", "Rc", "Weak", "Ref", "RefMut"].contains(&&*adt.name)
            });
        if !is_pointer {
            for arg in &part.args {
                solver.require(declarations.bound("Sized", vec![arg.clone()]), span);
            }
        }
        if let Some(adt) = adt {
            solver.require_all(&adt.generics, (&part.lifetimes, &part.args), span);
        }
    });
}

fn check_value_type(solver: &mut TraitSolver, ty: &Ty, span: Span) -> Result<()> {
    check_type(solver, ty, span);
    solver.require(solver.declarations.bound("Sized", vec![ty.clone()]), span);
    solver.solve_obligations()
}

fn fields(adt: &AdtDef) -> impl Iterator<Item = &Ty> {
    adt.variants.iter().flat_map(|variant| &variant.fields).map(|(_, ty)| ty)
}

fn check_adt(declarations: &DeclarationTable, id: AdtId, budget: &Budget) -> Result<()> {
    let adt = &declarations.adts[id];
    if !adt.is_enum && fields(adt).last().is_some_and(|last| !is_sized(last)) {
        return Err(adt.span.unsupported("a struct whose last field is a str or a slice without a reference"));
    }
    let mut solver = TraitSolver::new(declarations, &adt.generics, budget);
    for field in fields(adt) {
        check_value_type(&mut solver, field, adt.span)?;
    }
    let mut seen = HashSet::new();
    for variant in &adt.variants {
        // The empty name stands for the variant itself, so that a repeated variant is found too.
        for name in variant.fields.iter().map(|(name, _)| name.as_str()).chain([""]) {
            if !seen.insert((&variant.name, name)) {
                return Err(twice(&Ident {
                    text: if name.is_empty() { &variant.name } else { name }.into(),
                    span: adt.span,
                }));
            }
        }
    }
    // A type's use of its parameters is not known while it, or a type in it, lacks a lifetime.
    if !declarations.adts.iter().any(|adt| adt.lacks_lifetime) {
        check_parameters(adt)?;
    }
    if holds_itself(declarations, id) {
        return Err(adt.span.mistake(format!("{} holds itself, so it has no size; put it in a Box", adt.name)));
    }
    if grows_without_end(declarations, id) {
        return Err(adt.span.unsupported("a type that holds itself with a larger type argument"));
    }
    Ok(())
}

fn check_parameters(adt: &AdtDef) -> Result<()> {
    let names = adt.generics.lifetimes.iter().flat_map(|lifetime| &lifetime.name).chain(&adt.generics.types);
    if let Some((unused, _)) = names.zip(&adt.properties.variances).find(|(_, variance)| **variance == Variance::Unused)
    {
        return Err(adt.span.mistake(format!("the parameter {unused} of {} is never used", adt.name)));
    }
    let needs_static = adt.properties.outlives.iter().filter(|(_, lifetime)| *lifetime == LifetimeRef::Static).count();
    if needs_static > adt.generics.outlives.len() + adt.generics.type_outlives.len() {
        return Err(adt.span.mistake(format!("a parameter of {} needs the bound 'static", adt.name)));
    }
    Ok(())
}

/// Returns whether the type holds ever larger instances of itself, as `struct S<T>(Box<S<Vec<T>>>)` does. rustc
/// cannot work out how to drop such a type (E0320).
fn grows_without_end(declarations: &DeclarationTable, id: AdtId) -> bool {
    let is_parameter = |ty: &Ty| matches!(ty.head, TyHead::Parameter(_));
    let is_larger = |arg: &Ty| !is_parameter(arg) && arg.any(&mut |part| is_parameter(part));
    let mut reached = Vec::new();
    let mut seen = HashSet::new();
    for field in fields(&declarations.adts[id]) {
        field.visit(&mut |part| {
            if part.args.iter().any(is_larger) {
                reached.push(part.head);
            }
        });
    }
    while let Some(head) = reached.pop() {
        match head {
            TyHead::Adt(other) if other == id => return true,
            TyHead::Adt(other) if seen.insert(other) => {
                for field in fields(&declarations.adts[other]) {
                    field.visit(&mut |part| reached.push(part.head));
                }
            }
            _ => {}
        }
    }
    false
}

fn holds_itself(declarations: &DeclarationTable, id: AdtId) -> bool {
    let mut waiting = vec![id];
    let mut held = HashSet::new();
    while let Some(outer) = waiting.pop() {
        for field in fields(&declarations.adts[outer]).filter(|_| !declarations.adts[outer].is_on_heap) {
            visit_in_place(declarations, field, &mut |part| {
                if let TyHead::Adt(inner) = part.head
                    && held.insert(inner)
                {
                    waiting.push(inner);
                }
            });
        }
    }
    held.contains(&id)
}

fn check_derived(declarations: &DeclarationTable, id: AdtId, derived: &ImplDef, budget: &Budget) -> Result<()> {
    let adt = &declarations.adts[id];
    let ImplDef { generics, header } = derived;
    let declared = &declarations.traits[header.of_trait];
    let mut solver = TraitSolver::new(declarations, generics, budget);
    let refuse = |cause: &str| Err(adt.span.mistake(format!("{} cannot derive {}: {cause}", adt.name, declared.name)));
    if declared.name == "Copy" && adt.has_destructor {
        return refuse("it has an impl Drop");
    }
    if declarations.impls[header.of_trait].iter().filter(|known| known.header.args[0].head == TyHead::Adt(id)).count()
        > 1
    {
        return refuse("it does so twice");
    }
    for needed in &declared.generics.bounds {
        if !solver.may_hold(&needed.map(|ty| ty.substituted(&[], &header.args))) {
            return refuse(&format!("it must derive {} too", declarations.traits[needed.of_trait].name));
        }
    }
    for field in fields(adt) {
        let bound = TraitBound::new(header.of_trait, vec![field.clone(); header.args.len()]);
        if !solver.may_hold(&bound) {
            let field = solver.show(field);
            return if solver.knows_all_impls(&bound) {
                refuse(&format!("it has a field of type {field}, which does not implement it"))
            } else {
                Err(adt.span.unknown(format!("whether {field} implements {}", declared.name)))
            };
        }
    }
    solver.check_size(adt.span)
}

fn check_signature(
    declarations: &DeclarationTable,
    &FunctionSource { id, tree }: &FunctionSource,
    budget: &Budget,
) -> Result<()> {
    let function = &declarations.functions[id];
    let mut solver = TraitSolver::new(declarations, &function.generics, budget);
    for ty in function.inputs.iter().chain(&function.owner).chain([&function.output]) {
        check_value_type(&mut solver, ty, tree.span)?;
    }
    if let (true, Some(mut receiver), Some(owner)) = (function.has_self, function.inputs.first(), &function.owner) {
        while matches!(receiver.head, TyHead::Reference(_)) || declarations.is_box(receiver) {
            receiver = &receiver.args[0];
        }
        if receiver != owner {
            return Err(tree.span.unsupported("this type of self"));
        }
    }
    let is_cell = |ty: &Ty| declarations.adt_of(ty).is_some_and(|adt| adt.is_cell || adt.name == "Rc");
    if function.kind != FunctionKind::Function && function.output.any(&mut |part| is_cell(part)) {
        return Err(tree.span.unsupported("a constant or a static of this type"));
    }
    let is_main = function.name == "main" && function.owner.is_none();
    let gives_a_status = function.output.is_unit()
        || function.output.head == TyHead::Never
        || (function.output.head == TyHead::Adt(declarations.library_adt("Result"))
            && function.output.args[0].is_unit()
            && solver.may_hold(&declarations.bound("Debug", vec![function.output.args[1].clone()])));
    if is_main
        && !(function.inputs.is_empty()
            && function.generics.types.is_empty()
            && function.generics.lifetimes.is_empty()
            && gives_a_status)
    {
        return Err(tree.span.mistake("main takes no parameters, and returns nothing or a Result<(), _>"));
    }
    Ok(())
}
