//! What follows from a type's fields: its variance, what dropping it uses, and what must outlive what.

use super::declarations::{AdtDef, AdtProperties, DeclarationTable, DropUse, Variance};
use super::ty::{LifetimeRef, Ty, TyHead};
use crate::ids::{AdtId, TypeParameterId, ids_in};
use std::rc::Rc;

/// A lifetime or a type parameter within a type.
#[derive(Clone, Copy, PartialEq)]
pub enum TypeComponent {
    Lifetime(LifetimeRef),
    Parameter(TypeParameterId),
}

/// Computes the properties of the types from `first` on. Types may be recursive, so this repeats until none changes.
pub fn compute_properties(declarations: &mut DeclarationTable, first: AdtId) {
    let mut has_changed = true;
    while has_changed {
        has_changed = false;
        for id in ids_in::<AdtId>(first.index()..declarations.adts.len()) {
            let properties = properties(declarations, &declarations.adts[id]);
            if properties != declarations.adts[id].properties {
                Rc::make_mut(&mut declarations.adts[id]).properties = properties;
                has_changed = true;
            }
        }
    }
}

fn properties(declarations: &DeclarationTable, adt: &AdtDef) -> AdtProperties {
    let lifetimes = adt.generics.lifetimes.len();
    let size = adt.generics.lifetimes.len() + adt.generics.types.len();
    let index_of = |part| match part {
        TypeComponent::Lifetime(LifetimeRef::Parameter(id)) => Some(id.index()),
        TypeComponent::Lifetime(_) => None,
        TypeComponent::Parameter(id) => Some(lifetimes + id.index()),
    };
    let mut properties = AdtProperties {
        variances: vec![if adt.is_cell { Variance::Invariant } else { Variance::Unused }; size],
        drop_uses: vec![if adt.has_destructor { DropUse::Uses } else { DropUse::None }; size],
        always_needs_drop: adt.has_destructor || adt.is_on_heap,
        is_in_place: vec![false; adt.generics.types.len()],
        outlives: Vec::new(),
    };
    let mut require = |part, lifetime| {
        if let Some(index) = index_of(part) {
            properties.outlives.push((index, lifetime));
        }
    };
    for &(longer, shorter) in &adt.generics.outlives {
        require(TypeComponent::Lifetime(longer), shorter);
    }
    for (ty, lifetime) in &adt.generics.type_outlives {
        parts(ty, &mut |part| require(part, *lifetime));
    }
    let fields = || adt.variants.iter().flat_map(|variant| &variant.fields).map(|(_, ty)| ty);
    for field in fields() {
        requirements(declarations, field, &mut require);
    }
    properties.outlives.sort_unstable();
    properties.outlives.dedup();
    for field in fields() {
        variances(declarations, field, Variance::Covariant, &mut |part, variance| {
            if let Some(index) = index_of(part) {
                raise(&mut properties.variances[index], variance);
            }
        });
        drop_uses(declarations, field, &mut |part, usage| {
            if let Some(index) = index_of(part) {
                raise(&mut properties.drop_uses[index], usage);
            }
        });
        visit_in_place(declarations, field, &mut |part| {
            if let TyHead::Parameter(index) = part.head {
                properties.is_in_place[index.index()] = !adt.is_on_heap;
            }
        });
        properties.always_needs_drop |= needs_drop(declarations, field, &mut |_| false);
    }
    properties
}

/// Visits the type, and those of its arguments whose values are not behind a pointer.
pub fn visit_in_place(declarations: &DeclarationTable, ty: &Ty, visitor: &mut dyn FnMut(&Ty)) {
    visitor(ty);
    for (index, arg) in ty.args.iter().enumerate() {
        let is_in_place = match declarations.adt_of(ty) {
            Some(adt) => adt.properties.is_in_place.get(index) == Some(&true),
            None => !matches!(ty.head, TyHead::Reference(_)),
        };
        if is_in_place {
            visit_in_place(declarations, arg, visitor);
        }
    }
}

fn raise<T: PartialOrd>(known: &mut T, found: T) {
    if found > *known {
        *known = found;
    }
}

/// Calls `found` with each lifetime and each type parameter in the type.
pub fn parts(ty: &Ty, found: &mut dyn FnMut(TypeComponent)) {
    ty.visit(&mut |inner| {
        for &lifetime in &inner.lifetimes {
            found(TypeComponent::Lifetime(lifetime));
        }
        if let TyHead::Parameter(index) = inner.head {
            found(TypeComponent::Parameter(index));
        }
    });
}

/// Returns the variance of a type's argument, where the type itself has the variance `outer`. `index` counts the
/// type's lifetimes first, and then its type arguments.
pub fn variance_of(declarations: &DeclarationTable, ty: &Ty, index: usize, outer: Variance) -> Variance {
    let own = match (ty.head, declarations.adt_of(ty)) {
        (_, Some(adt)) => adt.properties.variances.get(index).copied().unwrap_or(Variance::Unused),
        (TyHead::Reference(true), _) if index == 1 => Variance::Invariant,
        _ => Variance::Covariant,
    };
    if own == Variance::Unused || own > outer && outer != Variance::Unused { own } else { outer }
}

fn variances(
    declarations: &DeclarationTable,
    ty: &Ty,
    outer: Variance,
    found: &mut dyn FnMut(TypeComponent, Variance),
) {
    if let TyHead::Parameter(index) = ty.head {
        found(TypeComponent::Parameter(index), outer);
    }
    for (index, &lifetime) in ty.lifetimes.iter().enumerate() {
        found(TypeComponent::Lifetime(lifetime), variance_of(declarations, ty, index, outer));
    }
    for (index, arg) in ty.args.iter().enumerate() {
        variances(declarations, arg, variance_of(declarations, ty, ty.lifetimes.len() + index, outer), found);
    }
}

/// Calls `found` with each lifetime and type parameter that dropping a value of the type may touch.
pub fn drop_uses(declarations: &DeclarationTable, ty: &Ty, found: &mut dyn FnMut(TypeComponent, DropUse)) {
    let usage = |index: usize| match declarations.adt_of(ty) {
        Some(adt) => adt.properties.drop_uses.get(index).copied().unwrap_or(DropUse::None),
        None if matches!(ty.head, TyHead::Reference(_)) || is_empty_array(ty) => DropUse::None,
        None => DropUse::Drops,
    };
    if let TyHead::Parameter(index) = ty.head {
        found(TypeComponent::Parameter(index), DropUse::Drops);
    }
    for (index, &lifetime) in ty.lifetimes.iter().enumerate() {
        if usage(index) == DropUse::Uses {
            found(TypeComponent::Lifetime(lifetime), DropUse::Uses);
        }
    }
    for (index, arg) in ty.args.iter().enumerate() {
        match usage(ty.lifetimes.len() + index) {
            DropUse::None => {}
            DropUse::Drops => drop_uses(declarations, arg, found),
            DropUse::Uses => parts(arg, &mut |part| found(part, DropUse::Uses)),
        }
    }
}

/// Returns the lifetimes that must still be valid when a value of the type is dropped.
pub fn dropped_lifetimes(declarations: &DeclarationTable, ty: &Ty) -> Vec<LifetimeRef> {
    let mut lifetimes = Vec::new();
    drop_uses(declarations, ty, &mut |part, _| {
        if let TypeComponent::Lifetime(lifetime) = part {
            lifetimes.push(lifetime);
        }
    });
    lifetimes
}

pub fn needs_drop(declarations: &DeclarationTable, ty: &Ty, parameter_does: &mut dyn FnMut(&Ty) -> bool) -> bool {
    match (ty.head, declarations.adt_of(ty)) {
        (TyHead::Parameter(_), _) => parameter_does(ty),
        (TyHead::Reference(_), _) => false,
        _ if is_empty_array(ty) => false,
        (_, Some(adt)) => {
            let mut args = ty.args.iter().zip(adt.properties.drop_uses.iter().skip(ty.lifetimes.len()));
            adt.properties.always_needs_drop
                || args.any(|(arg, usage)| *usage != DropUse::None && needs_drop(declarations, arg, parameter_does))
        }
        _ => ty.args.iter().any(|arg| needs_drop(declarations, arg, parameter_does)),
    }
}

/// Calls `found` with what must outlive what for the type to be well formed: `&'a &'b T` needs `'b: 'a` and `T: 'a`.
pub fn requirements(declarations: &DeclarationTable, ty: &Ty, found: &mut dyn FnMut(TypeComponent, LifetimeRef)) {
    ty.visit(&mut |inner| {
        if let TyHead::Reference(_) = inner.head {
            parts(&inner.args[0], &mut |part| found(part, inner.lifetimes[0]));
        }
        for &(index, lifetime) in declarations.adt_of(inner).iter().flat_map(|adt| &adt.properties.outlives) {
            let lifetime = lifetime.substituted(&inner.lifetimes);
            match inner.lifetimes.get(index) {
                Some(&longer) => found(TypeComponent::Lifetime(longer), lifetime),
                None => parts(&inner.args[index - inner.lifetimes.len()], &mut |part| found(part, lifetime)),
            }
        }
    });
}

fn is_empty_array(ty: &Ty) -> bool {
    ty.head == TyHead::Array && ty.args[1].head == TyHead::Length(0)
}

pub fn is_sized(ty: &Ty) -> bool {
    !matches!(ty.head, TyHead::Str | TyHead::Slice)
}
