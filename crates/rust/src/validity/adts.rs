//! Checks structs and enums, and the traits that they derive.

use super::written_types::{check_bounds, check_value_type};
use crate::ids::{AdtId, TraitId};
use crate::limits::Budget;
use crate::parse::ast::Ident;
use crate::resolve::names::twice;
use crate::types::declarations::{AdtDef, DeclarationTable, ImplDef, TraitBound, Variance};
use crate::types::environment::Environment;
use crate::types::properties::visit_in_place;
use crate::types::solver::TraitSolver;
use crate::types::ty::{LifetimeRef, Ty, TyHead};
use faultline_base::Result;
use rustc_hash::FxHashSet;

pub fn check_adt(declarations: &DeclarationTable, id: AdtId, budget: &Budget) -> Result<()> {
    let adt = &declarations.adts[id];
    let environment = Environment::new(declarations, &adt.generics, budget);
    let mut solver = TraitSolver::new(&environment);
    if !adt.is_enum && adt.field_types().last().is_some_and(|last| !solver.is_sized(&environment.normalised(last))) {
        return Err(adt.span.unsupported("a struct whose last field has no size, such as a str without a reference,"));
    }
    check_bounds(&mut solver, &adt.generics.bounds, adt.span)?;
    for field in adt.field_types() {
        check_value_type(&mut solver, field, adt.span)?;
    }
    let mut seen = FxHashSet::default();
    for variant in &adt.variants {
        // The empty name stands for the variant itself, so that a repeated variant is found too.
        for name in variant.fields.iter().map(|field| field.name.as_str()).chain([""]) {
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
    // A constant need not be used, and a type counts as used if a bound determines it, as `F: Fn() -> T` does.
    let is_excused = |name: &String| {
        let Some(id) = adt.generics.types.position(|known| known == name) else { return false };
        let mut values = adt.generics.bounds.iter().flat_map(|bound| &bound.bindings);
        adt.generics.constants.contains(&id)
            || values.any(|(_, value)| value.any(&mut |part| part.head == TyHead::Parameter(id)))
    };
    let mut parameters = names.zip(&adt.properties.variances);
    if let Some((unused, _)) = parameters.find(|(name, variance)| **variance == Variance::Unused && !is_excused(name)) {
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
    let mut seen = FxHashSet::default();
    for field in declarations.adts[id].field_types() {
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
                for field in declarations.adts[other].field_types() {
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
    let mut held = FxHashSet::default();
    while let Some(outer) = waiting.pop() {
        for field in declarations.adts[outer].field_types().filter(|_| !declarations.adts[outer].is_on_heap) {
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

/// Returns whether the type has a lifetime parameter where an impl of the trait has `'static`. A derived function has
/// no body here, so no later stage would find out whether that lifetime is long enough.
fn has_impl_only_for_static(declarations: &DeclarationTable, of_trait: TraitId, ty: &Ty) -> bool {
    declarations.impls[of_trait].iter().any(|known| needs_static(known.header.subject(), ty))
}

fn needs_static(pattern: &Ty, ty: &Ty) -> bool {
    let is_too_short = |pair| matches!(pair, (&LifetimeRef::Static, &LifetimeRef::Parameter(_)));
    pattern.head == ty.head
        && (pattern.lifetimes.iter().zip(&ty.lifetimes).any(is_too_short)
            || pattern.args.iter().zip(&ty.args).any(|(pattern, ty)| needs_static(pattern, ty)))
}

pub fn check_derived(declarations: &DeclarationTable, id: AdtId, derived: &ImplDef, budget: &Budget) -> Result<()> {
    let adt = &declarations.adts[id];
    let ImplDef { generics, header, .. } = derived;
    let declared = &declarations.traits[header.of_trait];
    let environment = Environment::new(declarations, generics, budget);
    let mut solver = TraitSolver::new(&environment);
    let refuse = |cause: &str| Err(adt.span.mistake(format!("{} cannot derive {}: {cause}", adt.name, declared.name)));
    if declared.name == "Copy" && adt.has_destructor {
        return refuse("it has an impl Drop");
    }
    for needed in &declared.generics.bounds {
        if !solver.may_hold(&needed.map(|ty| ty.substituted(&[], &header.args))) {
            return refuse(&format!("it must implement {} too", declarations.traits[needed.of_trait].name));
        }
    }
    // The default of an enum is a variant without fields.
    for field in adt.field_types().filter(|_| !(adt.is_enum && declared.name == "Default")) {
        let bound = TraitBound::new(header.of_trait, vec![environment.normalised(field); header.args.len()]);
        if !solver.may_hold(&bound) {
            let field = solver.show(field);
            return if solver.knows_all_impls(&bound) {
                refuse(&format!("it has a field of type {field}, which does not implement it"))
            } else {
                Err(adt.span.unknown(format!("whether {field} implements {}", declared.name)))
            };
        }
        // rustc's derived `==` moves such a field by coercing it, and so does not compile (E0507).
        let is_boxed_object = declarations.adt_of(field).is_some_and(|pointer| pointer.is_pointer)
            && matches!(field.args[0].head, TyHead::Dyn(_));
        if is_boxed_object && declared.name == "PartialEq" {
            return Err(adt.span.unsupported("deriving PartialEq for a field that owns a trait object"));
        }
        if field.any(&mut |part| has_impl_only_for_static(declarations, header.of_trait, part)) {
            let what = format!("deriving {} for a field whose own impl needs 'static", declared.name);
            return Err(adt.span.unsupported(what));
        }
    }
    solver.check_size(adt.span)
}
