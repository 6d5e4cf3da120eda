//! Adds items to the declarations: first their names, so that any may refer to any other, and then what they say.

use super::impls::{add_function, add_members};
use super::names::{self, imported, twice};
use super::resolved::{LifetimeSite, Resolved};
use super::scope::Scope;
use crate::limits::MOST_TYPES;
use crate::parse::ast::{self, ExprKind, FunctionKind, Item, ItemKind, Literal, Name, Type};
use crate::types::declarations::{Adt, Declarations, Definition, Generics, Impl, Trait, Variant};
use crate::types::properties::summarise;
use crate::types::ty::{Head, Ty};
use faultline_base::Result;
use std::rc::Rc;

const DERIVABLE: [&str; 9] = ["Clone", "Copy", "Debug", "PartialEq", "Eq", "PartialOrd", "Ord", "Hash", "Default"];

const ALIAS_PASSES: usize = 8;

/// With no declarations to start from, the items are the library's.
pub fn declare(items: &[Item], library: Option<Declarations>) -> Result<Resolved<'_>> {
    let (in_library, declarations) = (library.is_none(), library.unwrap_or_default());
    let (lengths, functions, missing_lifetimes, derived) = Default::default();
    let mut resolved = Resolved { declarations, lengths, functions, missing_lifetimes, derived, in_library };
    let first_adt = resolved.declarations.adts.len();
    let ids = add_names(&mut resolved, items)?;
    items.iter().try_for_each(|item| add_import(&mut resolved, item))?;
    add_aliases(&mut resolved, items)?;
    for stage in [add_trait, add_adt] {
        items.iter().zip(&ids).try_for_each(|(item, &id)| stage(&mut resolved, item, id))?;
    }
    // Free functions were numbered with their names, so they come before all methods.
    items.iter().try_for_each(|item| add_function(&mut resolved, item))?;
    items.iter().zip(&ids).try_for_each(|(item, &id)| add_members(&mut resolved, item, id))?;
    let adts = first_adt..resolved.declarations.adts.len();
    summarise(&mut resolved.declarations, adts);
    resolved.functions.sort_by_key(|function| function.tree.span);
    Ok(resolved)
}

fn define(resolved: &mut Resolved, name: &Name, item: &Item, definition: Definition) -> Result<()> {
    if !resolved.in_library {
        return names::add(&mut resolved.declarations, name, item.scope, definition);
    }
    let items = &mut Rc::make_mut(&mut resolved.declarations.library).items;
    items.insert(name.text.clone(), (item.module.clone(), definition)).map_or(Ok(()), |_| Err(twice(name)))
}

/// Gives each item's place in the list of its kind.
fn add_names(resolved: &mut Resolved, items: &[Item]) -> Result<Vec<usize>> {
    let (mut ids, mut functions) = (Vec::new(), resolved.declarations.functions.len()..);
    let most_adts = resolved.declarations.adts.len() + MOST_TYPES;
    for item in items {
        let (name, id, definition): (_, _, fn(usize) -> Definition) = match &item.kind {
            ItemKind::Function(given) => (&given.name, functions.next().unwrap_or_default(), Definition::Function),
            ItemKind::Adt(given) if resolved.declarations.adts.len() == most_adts => {
                return Err(given.name.span.too_large(format!("the program has more than {MOST_TYPES} types")));
            }
            ItemKind::Adt(given) => (&given.name, outline_adt(resolved, given)?, Definition::Adt),
            ItemKind::Trait(given) => (&given.name, outline_trait(resolved, given)?, Definition::Trait),
            _ => {
                ids.push(0);
                continue;
            }
        };
        define(resolved, name, item, definition(id))?;
        resolved.lengths.extend(plain_length(item).map(|length| (id, length)));
        ids.push(id);
    }
    Ok(ids)
}

fn outline_adt(resolved: &mut Resolved, given: &ast::Adt) -> Result<usize> {
    let variant =
        |given: &ast::Variant| Variant { name: given.name.text.clone(), shape: given.shape, fields: Vec::new() };
    let is_marked = |mark| given.marks.iter().any(|known| known == mark);
    resolved.declarations.adts.push(Rc::new(Adt {
        name: given.name.text.clone(),
        span: given.name.span,
        is_enum: given.is_enum,
        generics: resolved.parameters(&given.generics)?.generics,
        variants: given.variants.iter().map(variant).collect(),
        is_opaque: resolved.in_library && !given.is_enum && !is_marked("open"),
        is_own: !resolved.in_library,
        is_on_heap: is_marked("heap"),
        is_cell: is_marked("cell"),
        ..Adt::default()
    }));
    Ok(resolved.declarations.adts.len() - 1)
}

fn outline_trait(resolved: &mut Resolved, given: &ast::Trait) -> Result<usize> {
    let mut scope = resolved.parameters(&given.generics)?;
    let defaults = given.generics.types.iter().map(|(_, default)| default.as_ref().map(|ty| scope.ty(ty)).transpose());
    let (defaults, name) = (defaults.collect::<Result<_>>()?, given.name.text.clone());
    let declared =
        Trait { name, generics: scope.generics, defaults, types: given.types.clone(), is_complete: given.is_complete };
    resolved.declarations.traits.push(Rc::new(declared));
    resolved.declarations.impls.push(Rc::default());
    Ok(resolved.declarations.traits.len() - 1)
}

fn add_import(resolved: &mut Resolved, item: &Item) -> Result<()> {
    let ItemKind::Use(path, known_as) = &item.kind else { return Ok(()) };
    let is_from_std = path.segments.first().is_some_and(|first| ["std", "core"].contains(&first.name.as_str()));
    resolved.declarations.imports_a_whole_module |= is_from_std && known_as.is_none();
    for (text, definition) in imported(&resolved.declarations, path, known_as.as_deref(), resolved.in_library)? {
        if resolved.in_library {
            Rc::make_mut(&mut resolved.declarations.library).prelude.insert(text, definition);
        } else {
            // What a `*` brings in gives way to a name that is there already.
            let added = define(resolved, &Name { text, span: path.span }, item, definition);
            known_as.as_ref().map_or(Ok(()), |_| added)?;
        }
    }
    Ok(())
}

/// An alias may name one that comes after it, so those that fail are tried again.
fn add_aliases(resolved: &mut Resolved, items: &[Item]) -> Result<()> {
    let mut waiting: Vec<&Item> = items.iter().collect();
    for _ in 0..ALIAS_PASSES {
        waiting.retain(|item| add_alias(resolved, item).is_err());
    }
    waiting.into_iter().try_for_each(|item| add_alias(resolved, item))
}

fn add_alias(resolved: &mut Resolved, item: &Item) -> Result<()> {
    let ItemKind::Alias(name, given) = &item.kind else { return Ok(()) };
    let mut scope = resolved.scope();
    let ty = scope.ty(given)?;
    if !scope.missing.is_empty() {
        return Err(name.span.unsupported("a type alias that leaves out a lifetime"));
    }
    define(resolved, name, item, Definition::Alias(ty))
}

fn add_trait(resolved: &mut Resolved, item: &Item, id: usize) -> Result<()> {
    let ItemKind::Trait(given) = &item.kind else { return Ok(()) };
    let mut scope = resolved.parameters(&given.generics)?;
    scope.add_bounds(&given.generics)?;
    let generics = scope.generics;
    Rc::make_mut(&mut resolved.declarations.traits[id]).generics = generics;
    Ok(())
}

fn add_adt(resolved: &mut Resolved, item: &Item, id: usize) -> Result<()> {
    let ItemKind::Adt(given) = &item.kind else { return Ok(()) };
    let mut scope = resolved.parameters(&given.generics)?;
    let own = Ty::new(Head::Adt(id), scope.generics.own_regions(), scope.generics.own_types());
    scope.owner = Some(own.clone());
    scope.add_bounds(&given.generics)?;
    let mut adt = Adt::clone(&resolved.declarations.adts[id]);
    for (variant, given) in adt.variants.iter_mut().zip(&given.variants) {
        variant.fields =
            given.fields.iter().map(|(name, ty)| Ok((name.clone(), scope.ty(ty)?))).collect::<Result<_>>()?;
    }
    let Scope { generics, mut missing, .. } = scope;
    missing.dedup();
    adt.is_flawed = !missing.is_empty();
    resolved.missing_lifetimes.extend(missing.into_iter().map(|span| (span, LifetimeSite::Field)));
    for path in &given.derives {
        let derived = Rc::new(derive(resolved, path, &own, &generics, given.is_enum)?);
        resolved.derived.push((id, derived.clone()));
        Rc::make_mut(&mut resolved.declarations.impls[derived.header.of_trait]).push(derived);
    }
    resolved.declarations.adts[id] = Rc::new(Adt { generics, ..adt });
    Ok(())
}

fn derive(resolved: &Resolved, path: &ast::Path, own: &Ty, generics: &Generics, is_enum: bool) -> Result<Impl> {
    let name = path.text();
    if !DERIVABLE.contains(&name.as_str()) || (is_enum && name == "Default") {
        return Err(path.span.unsupported(format!("derive({name})")));
    }
    let (mut scope, mut generics) = (resolved.scope(), generics.clone());
    for parameter in generics.own_types() {
        generics.bounds.push(scope.bound(parameter, path)?);
    }
    Ok(Impl { generics, header: scope.bound(own.clone(), path)? })
}

/// The value of `const N: usize = 5;`.
fn plain_length(item: &Item) -> Option<u64> {
    let ItemKind::Function(ast::Function { kind: FunctionKind::Constant, output: Type::Path(ty), body, .. }) =
        &item.kind
    else {
        return None;
    };
    match body.kind {
        ExprKind::Literal(Literal::Integer(value, _)) if ty.word() == Some("usize") => value.try_into().ok(),
        _ => None,
    }
}
