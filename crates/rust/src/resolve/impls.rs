//! Adds the signatures of functions, and the impls that hold some of them.

use super::names::twice;
use super::resolved::{FunctionSource, ImplSource, ResolvedProgram};
use super::scope::{Elision, TypeScope};
use super::signatures::signature;
use crate::ids::{AliasId, FunctionId, ScopeId};
use crate::parse::ast::{self, TypeExpr};
use crate::types::declarations::{Container, FunctionDef, GenericsDef, ImplDef, TraitBound};
use crate::types::scopes::{Namespace, Resolution};
use crate::types::ty::{Ty, TyHead};
use faultline_base::Result;
use std::rc::Rc;

/// The module, impl or trait that a function is in.
pub struct Owner {
    pub scope: ScopeId,
    pub generics: GenericsDef,
    pub ty: Option<Ty>,
    pub container: Container,
    /// See `TypeScope::member`.
    pub member: Option<(AliasId, Ty)>,
}

pub fn add_function<'a>(
    resolved: &mut ResolvedProgram<'a>,
    scope: ScopeId,
    given: &'a ast::Function,
    id: FunctionId,
) -> Result<()> {
    if given.has_self {
        return Err(given.span.mistake("only a function in an impl or a trait has self"));
    }
    let scope = resolved.scope_id(scope);
    let owner = Owner { scope, generics: GenericsDef::default(), ty: None, container: Container::Plain, member: None };
    let function = resolve_function(resolved, given, &owner)?;
    resolved.declarations.functions.set(id, function);
    resolved.functions.push(FunctionSource { id, tree: given, scope });
    Ok(())
}

fn resolve_function(resolved: &mut ResolvedProgram, tree: &ast::Function, owner: &Owner) -> Result<Rc<FunctionDef>> {
    let scope = TypeScope {
        generics: owner.generics.clone(),
        owner: owner.ty.clone(),
        own_trait: owner.container.bound().cloned(),
        member: owner.member.clone(),
        ..resolved.scope(owner.scope)
    };
    let found = signature(scope, tree, owner.container.clone())?;
    resolved.missing_lifetimes.extend(found.missing);
    resolved.declarations.opaques.extend(found.opaques);
    Ok(Rc::new(found.function))
}

pub fn add_impls<'a>(resolved: &mut ResolvedProgram<'a>, scope: ScopeId, given: &'a ast::Impl) -> Result<()> {
    let scope = resolved.scope_id(scope);
    match listed_types(resolved, scope, &given.owner) {
        Some((alias, members)) => {
            members.into_iter().try_for_each(|member| add_impl(resolved, scope, given, Some((alias, member))))
        }
        None => add_impl(resolved, scope, given, None),
    }
}

/// In the library, an impl for an alias of a tuple, or for a reference to one, stands for one impl for each type in the
/// tuple. Returns that alias and those types.
fn listed_types(resolved: &ResolvedProgram, scope: ScopeId, owner: &TypeExpr) -> Option<(AliasId, Vec<Ty>)> {
    match owner {
        TypeExpr::Reference { target, .. } => listed_types(resolved, scope, target),
        TypeExpr::Path(path) if resolved.in_library => {
            let (Resolution::Alias(id), _) = resolved.names(scope).follow(path, Namespace::Types).ok()? else {
                return None;
            };
            let list = resolved.declarations.aliases[id].ty.as_ref().filter(|ty| ty.head == TyHead::Tuple)?;
            Some((id, list.args.clone()))
        }
        _ => None,
    }
}

fn add_impl<'a>(
    resolved: &mut ResolvedProgram<'a>,
    scope_id: ScopeId,
    given: &'a ast::Impl,
    member: Option<(AliasId, Ty)>,
) -> Result<()> {
    let mut scope = resolved.parameters(scope_id, &given.generics)?;
    scope.member = member.clone();
    scope.elision = Elision::InImplHeader;
    let ty = scope.ty(&given.owner)?;
    scope.owner = Some(ty.clone());
    // The trait's arguments may name an associated type that only the bounds make known, and the bounds may name `Self`.
    scope.add_bounds(&given.generics)?;
    let header = given.of_trait.as_ref().map(|path| scope.implemented_trait(ty.clone(), path)).transpose()?;
    if !resolved.in_library {
        scope.add_sized(&given.generics);
    }
    scope.refuse_missing("a bound")?;
    scope.elision = Elision::Missing;
    scope.own_trait = header.clone();
    let header = header.map(|header| with_types(&mut scope, header, given)).transpose()?;
    let container = header.clone().map_or(Container::Plain, Container::TraitImpl);
    let owner = Owner { scope: scope_id, generics: scope.generics, ty: Some(ty.clone()), container, member };

    let functions = add_methods(resolved, &given.functions, &owner)?;
    let of_trait = header.map(|header| {
        Rc::new(ImplDef {
            generics: owner.generics.clone(),
            header,
            is_negative: given.is_negative,
            functions: Some(functions.clone()),
        })
    });
    if let Some(added) = &of_trait {
        resolved.declarations.add_impl(added.clone());
        if let TyHead::Adt(id) = ty.head
            && added.header.of_trait == resolved.declarations.library_trait("Drop")
        {
            Rc::make_mut(&mut resolved.declarations.adts[id]).has_destructor = true;
        }
    }
    resolved.impls.push(ImplSource { tree: given, generics: owner.generics, owner: ty, of_trait, functions });
    Ok(())
}

/// Adds an impl's associated types to its header.
fn with_types(scope: &mut TypeScope, mut header: TraitBound, given: &ast::Impl) -> Result<TraitBound> {
    let declared = &scope.names.declarations.traits[header.of_trait];
    for (name, value) in &given.types {
        match declared.types.position(|known| known.name == name.text) {
            Some(id) if header.binding(id).is_some() => return Err(twice(name)),
            Some(id) => header.bindings.push((id, scope.ty(value)?)),
            None => return Err(name.span.mistake(format!("the trait {} has no type {}", declared.name, name.text))),
        }
    }
    scope.refuse_missing("an associated type")?;
    match declared.types.iter_enumerated().find(|(id, _)| header.binding(*id).is_none()) {
        Some((_, missing)) => {
            Err(given.span.mistake(format!("this impl of {} lacks the type {}", declared.name, missing.name)))
        }
        None => Ok(header),
    }
}

/// Adds the functions of an impl or a trait, and returns their ids.
pub fn add_methods<'a>(
    resolved: &mut ResolvedProgram<'a>,
    functions: &'a [ast::Function],
    owner: &Owner,
) -> Result<Vec<FunctionId>> {
    let mut ids = Vec::<FunctionId>::new();
    for tree in functions {
        let function = resolve_function(resolved, tree, owner)?;
        let declarations = &mut resolved.declarations;
        if ids.iter().any(|&earlier| declarations.functions[earlier].name == function.name) {
            return Err(twice(&tree.name));
        }
        let id = declarations.functions.push(function);
        resolved.functions.push(FunctionSource { id, tree, scope: owner.scope });
        ids.push(id);
        if !matches!(owner.container, Container::TraitImpl(_)) {
            let methods = if resolved.in_library {
                &mut Rc::make_mut(&mut declarations.library).methods
            } else {
                &mut declarations.methods
            };
            methods.entry(tree.name.text.clone()).or_default().push(id);
        }
    }
    Ok(ids)
}
