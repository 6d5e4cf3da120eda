//! Adds structs and enums, with the impls that they derive.

use super::resolved::{LifetimeSite, ResolvedProgram};
use super::scope::TypeScope;
use crate::ids::{AdtId, ScopeId};
use crate::parse::ast::{self, FunctionKind, VariantShape};
use crate::types::declarations::{
    AdtDef, FieldDef, FunctionDef, GenericsDef, ImplDef, Inherited, TraitBound, VariantDef,
};
use crate::types::scopes::Visibility;
use crate::types::ty::{Ty, TyHead};
use faultline_base::Result;
use index_vec::IndexVec;
use std::rc::Rc;

const DERIVABLE: [&str; 9] = ["Clone", "Copy", "Debug", "PartialEq", "Eq", "PartialOrd", "Ord", "Hash", "Default"];

/// Adds a struct or an enum without its fields and bounds, which may name types that are not declared yet.
pub fn outline(resolved: &mut ResolvedProgram, scope: ScopeId, given: &ast::Adt) -> Result<AdtId> {
    let variant = |given: &ast::Variant| VariantDef {
        name: given.name.text.clone(),
        shape: given.shape,
        fields: IndexVec::new(),
        constructor: None,
        number: given.number,
        is_default: given.is_default,
    };
    let is_marked = |mark| given.marks.iter().any(|known| known == mark);
    let adt = AdtDef {
        name: given.name.text.clone(),
        span: given.name.span,
        is_enum: given.is_enum,
        generics: resolved.parameters(scope, &given.generics)?.generics,
        variants: given.variants.iter().map(variant).collect(),
        is_opaque: resolved.in_library && !given.is_enum && !is_marked("open"),
        is_user_defined: !resolved.in_library,
        is_on_heap: is_marked("heap") || is_marked("pointer"),
        is_cell: is_marked("cell"),
        is_pointer: is_marked("pointer"),
        has_repr: is_marked("repr"),
        is_phantom: is_marked("phantom"),
        ..AdtDef::default()
    };
    Ok(resolved.declarations.adts.push(Rc::new(adt)))
}

pub fn add_defaults(resolved: &mut ResolvedProgram, scope: ScopeId, given: &ast::Adt, id: AdtId) -> Result<()> {
    let mut scope = resolved.parameters(resolved.scope_id(scope), &given.generics)?;
    let defaults = scope.defaults(&given.generics)?;
    scope.refuse_missing("a default")?;
    Rc::make_mut(&mut resolved.declarations.adts[id]).defaults = defaults;
    Ok(())
}

pub fn add_contents(resolved: &mut ResolvedProgram, scope: ScopeId, given: &ast::Adt, id: AdtId) -> Result<()> {
    let mut scope = resolved.parameters(resolved.scope_id(scope), &given.generics)?;
    let own = Ty::new(TyHead::Adt(id), scope.generics.own_lifetimes(), scope.generics.own_types());
    scope.owner = Some(own.clone());
    scope.add_bounds(&given.generics)?;
    scope.add_sized(&given.generics);
    let mut adt = AdtDef::clone(&resolved.declarations.adts[id]);
    for (variant, given) in adt.variants.iter_mut().zip(&given.variants) {
        for field in &given.fields {
            let visibility =
                if adt.is_enum { Visibility::Everywhere } else { scope.names.visibility(&field.visibility)? };
            variant.fields.push(FieldDef { name: field.name.clone(), ty: scope.ty(&field.ty)?, visibility });
        }
    }
    let TypeScope { generics, mut missing, .. } = scope;
    missing.dedup();
    adt.generics = generics;
    adt.lacks_lifetime = !missing.is_empty();
    resolved.missing_lifetimes.extend(missing.into_iter().map(|span| (span, LifetimeSite::Field)));
    for variant in adt.variants.iter_mut().filter(|variant| variant.shape == VariantShape::Numbered && !adt.is_opaque) {
        let function = constructor(variant, &own, &adt.generics);
        variant.constructor = Some(resolved.declarations.functions.push(Rc::new(function)));
    }
    check_default_variant(given)?;
    for path in &given.derives {
        let derived = Rc::new(derive(resolved, path, &own, &adt)?);
        resolved.derived.push((id, derived.clone()));
        resolved.declarations.add_impl(derived);
    }
    resolved.declarations.adts[id] = Rc::new(adt);
    Ok(())
}

fn constructor(variant: &VariantDef, own: &Ty, generics: &GenericsDef) -> FunctionDef {
    FunctionDef {
        generics: generics.clone(),
        inherited: Inherited::all_of(generics),
        inputs: variant.fields.iter().map(|field| field.ty.clone()).collect(),
        output: own.clone(),
        ..FunctionDef::named(&variant.name, FunctionKind::Function)
    }
}

fn check_default_variant(given: &ast::Adt) -> Result<()> {
    let derives_default = given.is_enum && given.derives.iter().any(|path| path.text() == "Default");
    match (derives_default, &given.variants.iter().filter(|variant| variant.is_default).collect::<Vec<_>>()[..]) {
        (false, []) => Ok(()),
        (true, [only]) if only.shape == VariantShape::Unit => Ok(()),
        _ => Err(given
            .name
            .span
            .mistake("derive(Default) on an enum goes with #[default] on one variant without fields")),
    }
}

fn derive(resolved: &ResolvedProgram, path: &ast::Path, own: &Ty, adt: &AdtDef) -> Result<ImplDef> {
    let name = path.text();
    if !DERIVABLE.contains(&name.as_str()) {
        return Err(path.span.unsupported(format!("derive({name})")));
    }
    let of_trait = resolved.declarations.library_trait(&name);
    // `PartialEq` and `PartialOrd` have a second argument, which is the same type again.
    let bound =
        |ty: &Ty| TraitBound::new(of_trait, vec![ty.clone(); resolved.declarations.traits[of_trait].defaults.len()]);
    let mut generics = adt.generics.clone();
    if !(adt.is_enum && name == "Default") {
        for id in adt.generics.types.indices().filter(|id| !adt.generics.constants.contains(id)) {
            generics.bounds.push(bound(&TyHead::Parameter(id).into()));
        }
        for field in adt.field_types().filter(|_| adt.is_user_defined) {
            field.visit(&mut |part| {
                if let TyHead::Associated(..) = part.head {
                    generics.bounds.push(bound(part));
                }
            });
        }
    }
    Ok(ImplDef { generics, header: bound(own), is_negative: false, functions: None })
}
