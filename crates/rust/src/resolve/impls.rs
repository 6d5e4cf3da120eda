//! Adds the signatures of functions, and the impls and traits that hold some of them.

use super::names::{follow, twice};
use super::resolved::{FunctionSource, ResolvedProgram};
use super::scope::{Elision, TypeScope};
use super::signatures::signature;
use crate::ids::{AdtId, FunctionId, TraitId};
use crate::parse::ast::{self, Item, ItemKind, TypeExpr};
use crate::types::declarations::{AdtDef, DeclarationTable, GenericsDef, ImplDef, Resolution, TraitBound};
use crate::types::ty::{Ty, TyHead};
use faultline_base::Result;
use std::rc::Rc;

pub fn add_function<'a>(resolved: &mut ResolvedProgram<'a>, item: &'a Item) -> Result<()> {
    match &item.kind {
        ItemKind::Function(given) if given.has_self => Err(given.span.mistake("only a function in an impl has self")),
        ItemKind::Function(given) => add_signature(resolved, given, &Owner::default()).map(drop),
        _ => Ok(()),
    }
}

fn add_signature<'a>(resolved: &mut ResolvedProgram<'a>, tree: &'a ast::Function, owner: &Owner) -> Result<FunctionId> {
    let Owner { generics, ty, own_trait } = owner.clone();
    let (function, missing) = signature(TypeScope { generics, owner: ty, own_trait, ..resolved.scope() }, tree)?;
    resolved.missing_lifetimes.extend(missing);
    let id = resolved.declarations.functions.push(Rc::new(function));
    resolved.functions.push(FunctionSource { id, tree });
    Ok(id)
}

pub fn add_trait_methods<'a>(resolved: &mut ResolvedProgram<'a>, given: &'a ast::Trait, id: TraitId) -> Result<()> {
    let mut generics = resolved.declarations.traits[id].generics.clone();
    let own_trait = TraitBound::new(id, generics.own_types());
    generics.bounds = vec![own_trait.clone()];
    let owner = Owner { generics, ty: Some(own_trait.args[0].clone()), own_trait: Some(own_trait) };
    add_methods(resolved, &given.functions, &owner)
}

pub fn add_impls<'a>(resolved: &mut ResolvedProgram<'a>, given: &'a ast::Impl) -> Result<()> {
    for member in owner_types(resolved, given) {
        add_impl(resolved, given, member)?;
    }
    Ok(())
}

/// In the library, an impl for an alias of a tuple stands for one impl for each type in the tuple. Returns those
/// types, or a single None for an ordinary impl.
fn owner_types(resolved: &ResolvedProgram, given: &ast::Impl) -> Vec<Option<Ty>> {
    let alias = match &given.owner {
        TypeExpr::Path(path) if resolved.in_library => follow(&resolved.declarations, path, true).ok(),
        _ => None,
    };
    match alias {
        Some((Resolution::Alias(ty), _)) if ty.head == TyHead::Tuple => ty.args.iter().cloned().map(Some).collect(),
        _ => vec![None],
    }
}

fn add_impl<'a>(resolved: &mut ResolvedProgram<'a>, given: &'a ast::Impl, member: Option<Ty>) -> Result<()> {
    let mut scope = resolved.parameters(&given.generics)?;
    scope.elision = Elision::Fresh;
    let ty = member.map_or_else(|| scope.ty(&given.owner), Ok)?;
    let hides_a_lifetime = |path: &ast::Path| path.segments.iter().all(|segment| segment.lifetimes.is_empty());
    if !ty.lifetimes.is_empty() && matches!(&given.owner, TypeExpr::Path(path) if hides_a_lifetime(path)) {
        return Err(given.span.mistake("an impl must name its type's lifetime, as in impl<'a> Name<'a>"));
    }
    scope.owner = Some(ty.clone());
    scope.add_bounds(&given.generics)?;
    let mut header = given.of_trait.as_ref().map(|path| scope.bound(ty.clone(), path)).transpose()?;
    if let Some(header) = &mut header {
        for (name, value) in &given.types {
            let id = resolved.declarations.traits[header.of_trait].types.position(|known| known == name);
            let id = id.ok_or_else(|| given.span.mistake(format!("no type {name}")))?;
            header.bindings.push((id, scope.ty(value)?));
        }
    }
    let owner = Owner { generics: scope.generics, ty: Some(ty.clone()), own_trait: None };
    if !resolved.in_library {
        check_owner(resolved, given, &ty, &owner.generics)?;
    }
    match header {
        None => add_methods(resolved, &given.functions, &owner),
        Some(header) => {
            if let TyHead::Adt(id) = ty.head
                && header.of_trait == resolved.declarations.library_trait("Drop")
            {
                add_destructor(resolved, given, id, &owner)?;
            } else if !resolved.in_library {
                return Err(given.span.unsupported("an impl of this trait"));
            }
            Rc::make_mut(&mut resolved.declarations.impls[header.of_trait])
                .push(Rc::new(ImplDef { generics: owner.generics, header }));
            Ok(())
        }
    }
}

fn check_owner(resolved: &ResolvedProgram, given: &ast::Impl, ty: &Ty, generics: &GenericsDef) -> Result<()> {
    let is_from_library = |adt: &AdtDef| match resolved.declarations.library.items.get(&adt.name) {
        Some((_, Resolution::Adt(id))) => ty.head == TyHead::Adt(*id),
        _ => false,
    };
    if resolved.declarations.adt_of(ty).is_none_or(is_from_library) {
        return Err(given.span.mistake("an impl must be for a struct or an enum of this program"));
    }
    if given.functions.is_empty() && !generics.types.is_empty() {
        return Err(given.span.unsupported("an empty generic impl"));
    }
    let is_unused = |parameter: &Ty| !ty.any(&mut |part| part == parameter);
    if generics.own_types().iter().any(is_unused) {
        return Err(given.span.mistake("this impl declares a type parameter that its type does not use"));
    }
    Ok(())
}

/// Records an `impl Drop`. Its `drop` is checked like any function, but no call can name it.
fn add_destructor<'a>(
    resolved: &mut ResolvedProgram<'a>,
    given: &'a ast::Impl,
    id: AdtId,
    owner: &Owner,
) -> Result<()> {
    let had_one = std::mem::replace(&mut Rc::make_mut(&mut resolved.declarations.adts[id]).has_destructor, true);
    if resolved.in_library {
        return Ok(());
    }
    let generics = &owner.generics;
    let declared = &resolved.declarations.adts[id].generics;
    let is_for_all = owner.ty == Some(Ty::new(TyHead::Adt(id), generics.own_lifetimes(), generics.own_types()));
    let asks = |generics: &GenericsDef| (generics.bounds.len(), generics.outlives.len(), generics.type_outlives.len());
    if had_one || !is_for_all || asks(generics) != asks(declared) {
        return Err(given.span.mistake("a type can have one impl Drop, with the type's own parameters and bounds"));
    }
    let wrong = || given.span.mistake("an impl Drop holds exactly fn drop(&mut self)");
    let [only] = &given.functions[..] else { return Err(wrong()) };
    let id = add_signature(resolved, only, owner)?;
    let function = &resolved.declarations.functions[id];
    let takes_self = function.has_self && matches!(&function.inputs[..], [own] if own.head == TyHead::Reference(true));
    let is_plain = only.generics.types.is_empty() && function.generics.lifetimes.len() == generics.lifetimes.len() + 1;
    if function.name == "drop" && takes_self && is_plain && function.output.is_unit() { Ok(()) } else { Err(wrong()) }
}

fn add_methods<'a>(resolved: &mut ResolvedProgram<'a>, functions: &'a [ast::Function], owner: &Owner) -> Result<()> {
    for tree in functions {
        let id = add_signature(resolved, tree, owner)?;
        let DeclarationTable { library, methods, functions, .. } = &mut resolved.declarations;
        let methods = if resolved.in_library { &mut Rc::make_mut(library).methods } else { methods };
        let namesakes = methods.entry(tree.name.text.clone()).or_default();
        let clashes = |other: &FunctionId| {
            functions[*other].owner.as_ref().zip(owner.ty.as_ref()).is_some_and(|(a, b)| may_be_same(a, b))
        };
        if !resolved.in_library && namesakes.iter().any(clashes) {
            return Err(twice(&tree.name));
        }
        namesakes.push(id);
    }
    Ok(())
}

/// The impl or the trait that a function is in.
#[derive(Clone, Default)]
struct Owner {
    generics: GenericsDef,
    ty: Option<Ty>,
    own_trait: Option<TraitBound>,
}

fn may_be_same(one: &Ty, other: &Ty) -> bool {
    [one, other].iter().any(|ty| matches!(ty.head, TyHead::Parameter(_)))
        || (one.head == other.head && one.args.iter().zip(&other.args).all(|(one, other)| may_be_same(one, other)))
}
