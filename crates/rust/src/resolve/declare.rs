//! Adds items to the declarations: first their names, so that any item may refer to any other, and then their contents.

use super::imports::{add_import, define};
use super::resolved::ResolvedProgram;
use super::{adts, impls, traits};
use crate::edition::Edition;
use crate::ids::{AliasId, ScopeId};
use crate::limits::MOST_TYPES;
use crate::parse::ast::{self, ExprKind, FunctionKind, Item, ItemKind, Literal, Program, TypeExpr};
use crate::types::declarations::{AliasDef, DeclarationTable, FunctionDef};
use crate::types::properties::compute_properties;
use crate::types::scopes::{NameBinding, Namespace, Resolution, Scope};
use faultline_base::Result;
use std::rc::Rc;

/// An import, an alias or a supertrait may need one that comes after it, and so on for this many steps.
const MOST_PASSES: usize = 16;

/// An item with what its name stands for. An impl or an import has no name.
type NamedItem<'a> = (&'a Item, Option<Resolution>);

/// Declares the items on top of the library. If no library is given, the items are the library's own.
pub fn declare(program: &Program, library: Option<DeclarationTable>, edition: Edition) -> Result<ResolvedProgram<'_>> {
    let mut resolved = ResolvedProgram { in_library: library.is_none(), edition, ..ResolvedProgram::default() };
    resolved.declarations = library.unwrap_or_default();
    let first_adt = resolved.declarations.adts.next_idx();
    for outline in &program.scopes {
        let parent = outline.parent.map(|parent| resolved.scope_id(parent));
        resolved.declarations.scopes.push(Rc::new(Scope {
            parent,
            module: outline.module.clone(),
            ..Scope::default()
        }));
    }
    let items = add_names(&mut resolved, &program.items)?;
    in_any_order(&mut resolved, &items, |resolved, (item, _)| match &item.kind {
        ItemKind::Use(path, known_as) => add_import(resolved, item, path, known_as.as_deref()),
        _ => Ok(()),
    })?;
    in_any_order(&mut resolved, &items, |resolved, (item, resolution)| match (&item.kind, resolution) {
        (ItemKind::Alias(_, generics, ty), Some(Resolution::Alias(id))) => {
            add_alias(resolved, item.scope, generics, ty, *id)
        }
        (ItemKind::Adt(given), Some(Resolution::Adt(id))) => adts::add_defaults(resolved, item.scope, given, *id),
        (ItemKind::Trait(given), Some(Resolution::Trait(id))) => traits::add_header(resolved, item.scope, given, *id),
        _ => Ok(()),
    })?;
    for (item, resolution) in &items {
        match (&item.kind, resolution) {
            (ItemKind::Trait(given), Some(Resolution::Trait(id))) => {
                traits::add_bounds(&mut resolved, item.scope, given, *id)?
            }
            (ItemKind::Adt(given), Some(Resolution::Adt(id))) => {
                adts::add_contents(&mut resolved, item.scope, given, *id)?
            }
            _ => {}
        }
    }
    for (item, resolution) in &items {
        match (&item.kind, resolution) {
            (ItemKind::Function(given), Some(Resolution::Function(id))) => {
                impls::add_function(&mut resolved, item.scope, given, *id)?
            }
            (ItemKind::Trait(given), Some(Resolution::Trait(id))) => {
                traits::add_functions(&mut resolved, item.scope, given, *id)?
            }
            (ItemKind::Impl(given), _) => impls::add_impls(&mut resolved, item.scope, given)?,
            _ => {}
        }
    }
    compute_properties(&mut resolved.declarations, first_adt);
    resolved.functions.sort_by_key(|function| function.tree.span);
    if resolved.in_library {
        let library = Rc::make_mut(&mut resolved.declarations.library);
        (library.scope_count, library.function_count) = (program.scopes.len(), resolved.declarations.functions.count());
    }
    Ok(resolved)
}

/// Runs `add` on each item. One item may need another that comes after it, so those that fail are tried again.
fn in_any_order(
    resolved: &mut ResolvedProgram,
    items: &[NamedItem],
    add: fn(&mut ResolvedProgram, &NamedItem) -> Result<()>,
) -> Result<()> {
    let mut waiting: Vec<&NamedItem> = items.iter().collect();
    for _ in 0..MOST_PASSES {
        let count = waiting.len();
        waiting.retain(|item| add(resolved, item).is_err());
        if waiting.len() == count {
            break;
        }
    }
    waiting.into_iter().try_for_each(|item| add(resolved, item))
}

/// Gives each function, type, trait and module its id and its name.
fn add_names<'a>(resolved: &mut ResolvedProgram, items: &'a [Item]) -> Result<Vec<NamedItem<'a>>> {
    let mut named = Vec::new();
    let mut type_count = 0;
    for item in items {
        let scope = resolved.scope_id(item.scope);
        let (name, namespace, resolution) = match &item.kind {
            ItemKind::Function(given) => {
                let id =
                    resolved.declarations.functions.push(Rc::new(FunctionDef::named(&given.name.text, given.kind)));
                resolved.lengths.extend(plain_length(given).map(|length| (id, length)));
                (&given.name, Namespace::Values, Resolution::Function(id))
            }
            ItemKind::Adt(given) => {
                (&given.name, Namespace::Types, Resolution::Adt(adts::outline(resolved, scope, given)?))
            }
            ItemKind::Trait(given) => {
                (&given.name, Namespace::Types, Resolution::Trait(traits::outline(resolved, scope, given)?))
            }
            ItemKind::Alias(name, ..) => {
                let id = resolved
                    .declarations
                    .aliases
                    .push(Rc::new(AliasDef { name: name.text.clone(), ..AliasDef::default() }));
                (name, Namespace::Types, Resolution::Alias(id))
            }
            ItemKind::Module(name, id) => (name, Namespace::Types, Resolution::Module(resolved.scope_id(*id))),
            ItemKind::Impl(_) | ItemKind::Use(..) => {
                named.push((item, None));
                continue;
            }
        };
        type_count += usize::from(matches!(resolution, Resolution::Adt(_) | Resolution::Trait(_)));
        if type_count > MOST_TYPES && !resolved.in_library {
            return Err(name.span.too_large(format!("the program has more than {MOST_TYPES} types and traits")));
        }
        let binding = NameBinding {
            resolution: resolution.clone(),
            visibility: resolved.names(scope).visibility(&item.visibility)?,
        };
        if let Resolution::Adt(id) = resolution
            && resolved.declarations.adts[id].has_a_constructor(resolved.in_library)
        {
            define(resolved, scope, name, Namespace::Values, binding.clone())?;
        }
        define(resolved, scope, name, namespace, binding)?;
        named.push((item, Some(resolution)));
    }
    Ok(named)
}

fn add_alias(
    resolved: &mut ResolvedProgram,
    scope: ScopeId,
    generics: &ast::Generics,
    given: &TypeExpr,
    id: AliasId,
) -> Result<()> {
    let mut scope = resolved.parameters(resolved.scope_id(scope), generics)?;
    let defaults = scope.defaults(generics)?;
    scope.add_bounds(generics)?;
    let ty = Some(scope.ty(given)?);
    scope.refuse_missing("a type alias")?;
    let generics = scope.generics;
    let alias = Rc::make_mut(&mut resolved.declarations.aliases[id]);
    (alias.generics, alias.defaults, alias.ty) = (generics, defaults, ty);
    Ok(())
}

/// Returns the value of a constant such as `const N: usize = 5;`, which can be the length of an array.
fn plain_length(given: &ast::Function) -> Option<u64> {
    let is_usize = matches!(&given.output, TypeExpr::Path(ty) if ty.word() == Some("usize"));
    match given.body.as_ref()?.kind {
        ExprKind::Literal(Literal::Integer(value, _)) if is_usize && given.kind == FunctionKind::Constant => {
            value.try_into().ok()
        }
        _ => None,
    }
}
