//! Adds a trait in four steps, since traits and types may name each other in any order.

use super::impls::{Owner, add_methods};
use super::names::twice;
use super::resolved::ResolvedProgram;
use crate::ids::{ScopeId, TraitId};
use crate::parse::ast::{self, TypeExpr};
use crate::types::declarations::{AssociatedTypeDef, BuiltInTrait, CallKind, Container, TraitBound, TraitDef};
use faultline_base::Result;
use index_vec::IndexVec;
use std::rc::Rc;

fn built_in(name: &str) -> Option<BuiltInTrait> {
    Some(match name {
        "Sized" => BuiltInTrait::Sized,
        "Send" | "Sync" => BuiltInTrait::Auto,
        "Copy" | "Clone" => BuiltInTrait::Duplicable,
        "Debug" | "PartialEq" | "Eq" | "PartialOrd" | "Ord" | "Hash" | "Default" => BuiltInTrait::OfTuples,
        "AllowsFn" => BuiltInTrait::ClosureKind(CallKind::Fn),
        "AllowsFnMut" => BuiltInTrait::ClosureKind(CallKind::FnMut),
        _ => BuiltInTrait::Callable(CallKind::ALL.into_iter().find(|kind| kind.trait_name() == name)?),
    })
}

/// Adds a trait with only the names of its parameters and of its associated types.
pub fn outline(resolved: &mut ResolvedProgram, scope: ScopeId, given: &ast::Trait) -> Result<TraitId> {
    let mut types = IndexVec::<_, AssociatedTypeDef>::new();
    for (name, _) in &given.types {
        if types.iter().any(|known| known.name == name.text) {
            return Err(twice(name));
        }
        types.push(AssociatedTypeDef { name: name.text.clone(), ..AssociatedTypeDef::default() });
    }
    let declared = TraitDef {
        name: given.name.text.clone(),
        generics: resolved.parameters(scope, &given.generics)?.generics,
        types,
        built_in: built_in(&given.name.text).filter(|_| resolved.in_library),
        is_complete: given.is_complete,
        is_user_defined: !resolved.in_library,
        ..TraitDef::default()
    };
    resolved.declarations.impls.push(Rc::default());
    Ok(resolved.declarations.traits.push(Rc::new(declared)))
}

/// Returns the bound that `Self` meets inside the trait.
fn own_bound(declared: &TraitDef, id: TraitId) -> TraitBound {
    TraitBound { lifetimes: declared.generics.own_lifetimes(), ..TraitBound::new(id, declared.generics.own_types()) }
}

/// Adds the supertraits and the defaults, without which no bound on the trait can be resolved. Fails while those of a
/// supertrait are not known yet.
pub fn add_header(resolved: &mut ResolvedProgram, scope: ScopeId, given: &ast::Trait, id: TraitId) -> Result<()> {
    let mut scope = resolved.parameters(resolved.scope_id(scope), &given.generics)?;
    scope.own_trait = Some(own_bound(&resolved.declarations.traits[id], id));
    let defaults = scope.defaults(&given.generics)?;
    for (bounded, bounds) in &given.generics.bounds {
        if matches!(bounded, TypeExpr::Path(path) if path.word() == Some("Self")) {
            scope.add_bounds_on(bounded, bounds)?;
        }
    }
    let generics = scope.generics;
    let declared = Rc::make_mut(&mut resolved.declarations.traits[id]);
    (declared.generics, declared.defaults, declared.has_header) = (generics, defaults, true);
    Ok(())
}

/// Adds the bounds on the trait's other parameters, and those on its associated types.
pub fn add_bounds(resolved: &mut ResolvedProgram, scope: ScopeId, given: &ast::Trait, id: TraitId) -> Result<()> {
    let mut declared = TraitDef::clone(&resolved.declarations.traits[id]);
    let own = own_bound(&declared, id);
    let mut scope = resolved.parameters(resolved.scope_id(scope), &given.generics)?;
    scope.own_trait = Some(own.clone());
    scope.add_bounds(&given.generics)?;
    scope.add_sized(&given.generics);
    for ((type_id, associated), (_, bounds)) in declared.types.iter_mut_enumerated().zip(&given.types) {
        associated.promises = scope.promises(&own.associated(type_id), bounds)?;
    }
    scope.refuse_missing("a bound")?;
    declared.generics = scope.generics;
    resolved.declarations.traits[id] = Rc::new(declared);
    Ok(())
}

pub fn add_functions<'a>(
    resolved: &mut ResolvedProgram<'a>,
    scope: ScopeId,
    given: &'a ast::Trait,
    id: TraitId,
) -> Result<()> {
    let own = own_bound(&resolved.declarations.traits[id], id);
    let mut generics = resolved.declarations.traits[id].generics.clone();
    // The supertraits follow from the trait's own bound.
    generics.bounds.retain(|bound| bound.subject() != own.subject());
    generics.bounds.insert(0, own.clone());
    let owner = Owner {
        scope: resolved.scope_id(scope),
        generics,
        ty: Some(own.subject().clone()),
        container: Container::Trait(own),
        member: None,
    };
    let functions = add_methods(resolved, &given.functions, &owner)?;
    Rc::make_mut(&mut resolved.declarations.traits[id]).functions = functions;
    resolved.traits.push((id, given));
    Ok(())
}
