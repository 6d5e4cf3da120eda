//! Adds items to the declarations: first their names, so that any item may refer to any other, and then their contents.

use super::impls::{add_function, add_impls, add_trait_methods};
use super::names::{self, imported, twice};
use super::resolved::{LifetimeSite, ResolvedProgram};
use super::scope::TypeScope;
use crate::ids::{AdtId, TraitId};
use crate::limits::MOST_TYPES;
use crate::parse::ast::{self, ExprKind, FunctionKind, Ident, Item, ItemKind, Literal, TypeExpr};
use crate::types::declarations::{AdtDef, DeclarationTable, GenericsDef, ImplDef, Resolution, TraitDef, VariantDef};
use crate::types::properties::compute_properties;
use crate::types::ty::{Ty, TyHead};
use faultline_base::Result;
use index_vec::IndexVec;
use std::rc::Rc;

const DERIVABLE: [&str; 9] = ["Clone", "Copy", "Debug", "PartialEq", "Eq", "PartialOrd", "Ord", "Hash", "Default"];

const ALIAS_PASSES: usize = 8;

/// Declares the items on top of the library. If no library is given, the items are the library's own.
pub fn declare(items: &[Item], library: Option<DeclarationTable>) -> Result<ResolvedProgram<'_>> {
    let mut resolved = ResolvedProgram { in_library: library.is_none(), ..ResolvedProgram::default() };
    resolved.declarations = library.unwrap_or_default();
    let first_adt = resolved.declarations.adts.next_idx();
    let resolutions = add_names(&mut resolved, items)?;
    for item in items {
        add_import(&mut resolved, item)?;
    }
    add_aliases(&mut resolved, items)?;
    for (item, resolution) in items.iter().zip(&resolutions) {
        if let (ItemKind::Trait(given), Some(Resolution::Trait(id))) = (&item.kind, resolution) {
            add_trait(&mut resolved, given, *id)?;
        }
    }
    for (item, resolution) in items.iter().zip(&resolutions) {
        if let (ItemKind::Adt(given), Some(Resolution::Adt(id))) = (&item.kind, resolution) {
            add_adt(&mut resolved, given, *id)?;
        }
    }
    // Free functions got their ids with their names, so they must be added before any method.
    for item in items {
        add_function(&mut resolved, item)?;
    }
    for (item, resolution) in items.iter().zip(&resolutions) {
        match (&item.kind, resolution) {
            (ItemKind::Trait(given), Some(Resolution::Trait(id))) => add_trait_methods(&mut resolved, given, *id)?,
            (ItemKind::Impl(given), _) => add_impls(&mut resolved, given)?,
            _ => {}
        }
    }
    compute_properties(&mut resolved.declarations, first_adt);
    resolved.functions.sort_by_key(|function| function.tree.span);
    Ok(resolved)
}

fn define(resolved: &mut ResolvedProgram, name: &Ident, item: &Item, resolution: Resolution) -> Result<()> {
    if !resolved.in_library {
        return names::add(&mut resolved.declarations, name, item.scope, resolution);
    }
    let items = &mut Rc::make_mut(&mut resolved.declarations.library).items;
    match items.insert(name.text.clone(), (item.module.clone(), resolution)) {
        Some(_) => Err(twice(name)),
        None => Ok(()),
    }
}

/// Gives each function, type and trait its id. Returns what the name of each item stands for, or None for other items.
fn add_names(resolved: &mut ResolvedProgram, items: &[Item]) -> Result<Vec<Option<Resolution>>> {
    let mut resolutions = Vec::new();
    let mut next_function = resolved.declarations.functions.next_idx();
    let most_adts = resolved.declarations.adts.len() + MOST_TYPES;
    for item in items {
        let (name, resolution) = match &item.kind {
            ItemKind::Function(given) => {
                let id = next_function;
                next_function += 1;
                if let Some(length) = plain_length(item) {
                    resolved.lengths.insert(id, length);
                }
                (&given.name, Resolution::Function(id))
            }
            ItemKind::Adt(given) if resolved.declarations.adts.len() == most_adts => {
                return Err(given.name.span.too_large(format!("the program has more than {MOST_TYPES} types")));
            }
            ItemKind::Adt(given) => (&given.name, Resolution::Adt(outline_adt(resolved, given)?)),
            ItemKind::Trait(given) => (&given.name, Resolution::Trait(outline_trait(resolved, given)?)),
            _ => {
                resolutions.push(None);
                continue;
            }
        };
        define(resolved, name, item, resolution.clone())?;
        resolutions.push(Some(resolution));
    }
    Ok(resolutions)
}

/// Adds a struct or an enum without its fields and bounds, which may name types that are not declared yet.
fn outline_adt(resolved: &mut ResolvedProgram, given: &ast::Adt) -> Result<AdtId> {
    let variant = |given: &ast::Variant| VariantDef {
        name: given.name.text.clone(),
        shape: given.shape,
        fields: IndexVec::new(),
    };
    let is_marked = |mark| given.marks.iter().any(|known| known == mark);
    let adt = AdtDef {
        name: given.name.text.clone(),
        span: given.name.span,
        is_enum: given.is_enum,
        generics: resolved.parameters(&given.generics)?.generics,
        variants: given.variants.iter().map(variant).collect(),
        is_opaque: resolved.in_library && !given.is_enum && !is_marked("open"),
        is_user_defined: !resolved.in_library,
        is_on_heap: is_marked("heap"),
        is_cell: is_marked("cell"),
        ..AdtDef::default()
    };
    Ok(resolved.declarations.adts.push(Rc::new(adt)))
}

/// Adds a trait without its supertraits and methods.
fn outline_trait(resolved: &mut ResolvedProgram, given: &ast::Trait) -> Result<TraitId> {
    let mut scope = resolved.parameters(&given.generics)?;
    let defaults = given.generics.types.iter().map(|(_, default)| default.as_ref().map(|ty| scope.ty(ty)).transpose());
    let defaults = defaults.collect::<Result<_>>()?;
    let name = given.name.text.clone();
    let declared = TraitDef {
        name,
        generics: scope.generics,
        defaults,
        types: given.types.clone().into(),
        is_complete: given.is_complete,
    };
    resolved.declarations.impls.push(Rc::default());
    Ok(resolved.declarations.traits.push(Rc::new(declared)))
}

fn add_import(resolved: &mut ResolvedProgram, item: &Item) -> Result<()> {
    let ItemKind::Use(path, known_as) = &item.kind else { return Ok(()) };
    let is_from_std = path.segments.first().is_some_and(|first| ["std", "core"].contains(&first.name.as_str()));
    resolved.declarations.imports_a_whole_module |= is_from_std && known_as.is_none();
    for (text, resolution) in imported(&resolved.declarations, path, known_as.as_deref(), resolved.in_library)? {
        if resolved.in_library {
            Rc::make_mut(&mut resolved.declarations.library).prelude.insert(text, resolution);
        } else {
            let added = define(resolved, &Ident { text, span: path.span }, item, resolution);
            // A glob import may repeat a name that is already defined, and that name then wins.
            if known_as.is_some() {
                added?;
            }
        }
    }
    Ok(())
}

/// Adds the type aliases. An alias may name one that comes after it, so those that fail are tried again.
fn add_aliases(resolved: &mut ResolvedProgram, items: &[Item]) -> Result<()> {
    let mut waiting: Vec<&Item> = items.iter().collect();
    for _ in 0..ALIAS_PASSES {
        waiting.retain(|item| add_alias(resolved, item).is_err());
    }
    for item in waiting {
        add_alias(resolved, item)?;
    }
    Ok(())
}

fn add_alias(resolved: &mut ResolvedProgram, item: &Item) -> Result<()> {
    let ItemKind::Alias(name, given) = &item.kind else { return Ok(()) };
    let mut scope = resolved.scope();
    let ty = scope.ty(given)?;
    if !scope.missing.is_empty() {
        return Err(name.span.unsupported("a type alias that leaves out a lifetime"));
    }
    define(resolved, name, item, Resolution::Alias(ty))
}

fn add_trait(resolved: &mut ResolvedProgram, given: &ast::Trait, id: TraitId) -> Result<()> {
    let mut scope = resolved.parameters(&given.generics)?;
    scope.add_bounds(&given.generics)?;
    let generics = scope.generics;
    Rc::make_mut(&mut resolved.declarations.traits[id]).generics = generics;
    Ok(())
}

fn add_adt(resolved: &mut ResolvedProgram, given: &ast::Adt, id: AdtId) -> Result<()> {
    let mut scope = resolved.parameters(&given.generics)?;
    let own = Ty::new(TyHead::Adt(id), scope.generics.own_lifetimes(), scope.generics.own_types());
    scope.owner = Some(own.clone());
    scope.add_bounds(&given.generics)?;
    let mut adt = AdtDef::clone(&resolved.declarations.adts[id]);
    for (variant, given) in adt.variants.iter_mut().zip(&given.variants) {
        variant.fields =
            given.fields.iter().map(|(name, ty)| Ok((name.clone(), scope.ty(ty)?))).collect::<Result<_>>()?;
    }
    let TypeScope { generics, mut missing, .. } = scope;
    missing.dedup();
    adt.lacks_lifetime = !missing.is_empty();
    resolved.missing_lifetimes.extend(missing.into_iter().map(|span| (span, LifetimeSite::Field)));
    for path in &given.derives {
        let derived = Rc::new(derive(resolved, path, &own, &generics, given.is_enum)?);
        resolved.derived.push((id, derived.clone()));
        Rc::make_mut(&mut resolved.declarations.impls[derived.header.of_trait]).push(derived);
    }
    resolved.declarations.adts[id] = Rc::new(AdtDef { generics, ..adt });
    Ok(())
}

fn derive(
    resolved: &ResolvedProgram,
    path: &ast::Path,
    own: &Ty,
    generics: &GenericsDef,
    is_enum: bool,
) -> Result<ImplDef> {
    let name = path.text();
    if !DERIVABLE.contains(&name.as_str()) || (is_enum && name == "Default") {
        return Err(path.span.unsupported(format!("derive({name})")));
    }
    let mut scope = resolved.scope();
    let mut generics = generics.clone();
    for parameter in generics.own_types() {
        generics.bounds.push(scope.bound(parameter, path)?);
    }
    Ok(ImplDef { generics, header: scope.bound(own.clone(), path)? })
}

/// Returns the value of a constant such as `const N: usize = 5;`, which can be the length of an array.
fn plain_length(item: &Item) -> Option<u64> {
    let ItemKind::Function(ast::Function { kind: FunctionKind::Constant, output: TypeExpr::Path(ty), body, .. }) =
        &item.kind
    else {
        return None;
    };
    match body.kind {
        ExprKind::Literal(Literal::Integer(value, _)) if ty.word() == Some("usize") => value.try_into().ok(),
        _ => None,
    }
}
