//! What follows from a type's fields: its variance, its size, and what dropping it uses.

use super::declarations::{AdtDef, AdtProperties, DeclarationTable, DropUse, Variance};
use super::outlives::{Outliver, outlivers, requirements, used_lifetimes};
use super::ty::{LifetimeRef, Ty, TyHead};
use super::variance::variances;
use crate::ids::{AdtId, OpaqueId, TypeParameterId, ids_in};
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
    let least_variance = match (adt.is_cell, adt.is_phantom) {
        (true, _) => Variance::Invariant,
        (_, true) => Variance::Covariant,
        _ => Variance::Unused,
    };
    let mut properties = AdtProperties {
        variances: vec![least_variance; size],
        drop_uses: vec![if adt.has_destructor { DropUse::Uses } else { DropUse::None }; size],
        always_needs_drop: adt.has_destructor || adt.is_on_heap,
        holds_associated_types: adt.field_types().any(|field| holds_associated_types(declarations, field)),
        is_in_place: vec![false; adt.generics.types.len()],
        outlives: Vec::new(),
    };
    let mut require = |part, lifetime| {
        let index = match part {
            Outliver::Lifetime(longer) => index_of(TypeComponent::Lifetime(longer)),
            Outliver::Generic(ty) => match ty.head {
                TyHead::Parameter(id) => index_of(TypeComponent::Parameter(id)),
                _ => None,
            },
        };
        if let Some(index) = index {
            properties.outlives.push((index, lifetime));
        }
    };
    for &(longer, shorter) in &adt.generics.outlives {
        require(Outliver::Lifetime(longer), shorter);
    }
    for (ty, lifetime) in &adt.generics.type_outlives {
        outlivers(declarations, ty, &mut |part| require(part, *lifetime));
    }
    for field in adt.field_types() {
        requirements(declarations, field, &mut require);
    }
    properties.outlives.sort_unstable();
    properties.outlives.dedup();
    for field in adt.field_types() {
        variances(declarations, field, Variance::Covariant, &mut |part, variance| {
            if let Some(index) = index_of(part) {
                properties.variances[index] = properties.variances[index].and(variance);
            }
        });
        drop_uses(declarations, field, &mut |part, usage| {
            if let Some(index) = index_of(part).filter(|&index| usage > properties.drop_uses[index]) {
                properties.drop_uses[index] = usage;
            }
        });
        visit_in_place(declarations, field, &mut |part| {
            if let TyHead::Parameter(index) = part.head {
                properties.is_in_place[index.index()] = !adt.is_on_heap;
            }
        });
        properties.always_needs_drop |=
            needs_drop(declarations, field, &mut |part| !matches!(part.head, TyHead::Parameter(_)));
    }
    properties
}

pub fn holds_associated_types(declarations: &DeclarationTable, ty: &Ty) -> bool {
    ty.any(&mut |part| {
        matches!(part.head, TyHead::Associated(..))
            || declarations.adt_of(part).is_some_and(|adt| adt.properties.holds_associated_types)
    })
}

/// Visits the type, and those of its arguments whose values are not behind a pointer.
pub fn visit_in_place(declarations: &DeclarationTable, ty: &Ty, visitor: &mut dyn FnMut(&Ty)) {
    visitor(ty);
    for (index, arg) in ty.args.iter().enumerate() {
        let is_in_place = match declarations.adt_of(ty) {
            Some(adt) => adt.properties.is_in_place.get(index) == Some(&true),
            None => matches!(ty.head, TyHead::Tuple | TyHead::Array | TyHead::Slice),
        };
        if is_in_place {
            visit_in_place(declarations, arg, visitor);
        }
    }
}

/// Calls `found` with each lifetime and type parameter that dropping a value of the type may touch.
pub fn drop_uses(declarations: &DeclarationTable, ty: &Ty, found: &mut dyn FnMut(TypeComponent, DropUse)) {
    let usage = |index: usize| match ty.head {
        TyHead::Adt(id) => declarations.adts[id].properties.drop_uses.get(index).copied().unwrap_or(DropUse::None),
        TyHead::Tuple | TyHead::Slice | TyHead::Array if !is_empty_array(ty) => DropUse::Drops,
        _ => DropUse::None,
    };
    match (ty.head, ty.closure_parts()) {
        (_, Some(closure)) => return drop_uses(declarations, closure.captures, found),
        (TyHead::Parameter(index), _) => return found(TypeComponent::Parameter(index), DropUse::Drops),
        // The type behind one of these may have any destructor.
        (TyHead::Dyn(_) | TyHead::Opaque(_) | TyHead::Associated(..), _) => return use_all(declarations, ty, found),
        _ => {}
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
            DropUse::Uses => use_all(declarations, arg, found),
        }
    }
}

fn use_all(declarations: &DeclarationTable, ty: &Ty, found: &mut dyn FnMut(TypeComponent, DropUse)) {
    used_lifetimes(declarations, ty, &mut |lifetime| found(TypeComponent::Lifetime(lifetime), DropUse::Uses));
    ty.visit(&mut |part| {
        if let TyHead::Parameter(index) = part.head {
            found(TypeComponent::Parameter(index), DropUse::Uses);
        }
    });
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

/// Returns whether dropping a value of the type may run code. `generic_does` answers for a type that is not known here.
pub fn needs_drop(declarations: &DeclarationTable, ty: &Ty, generic_does: &mut dyn FnMut(&Ty) -> bool) -> bool {
    match ty.head {
        TyHead::Parameter(_) | TyHead::Associated(..) | TyHead::Opaque(_) => generic_does(ty),
        TyHead::Dyn(_) => true,
        TyHead::Adt(id) => {
            let properties = &declarations.adts[id].properties;
            let mut args = ty.args.iter().zip(properties.drop_uses.iter().skip(ty.lifetimes.len()));
            properties.always_needs_drop
                || args.any(|(arg, usage)| *usage != DropUse::None && needs_drop(declarations, arg, generic_does))
        }
        TyHead::Closure(_) => {
            ty.closure_parts().is_some_and(|closure| needs_drop(declarations, closure.captures, generic_does))
        }
        TyHead::Tuple | TyHead::Slice | TyHead::Array if !is_empty_array(ty) => {
            ty.args.iter().any(|arg| needs_drop(declarations, arg, generic_does))
        }
        _ => false,
    }
}

/// Returns whether an `impl Trait` is a part of the type, or of what another one in it stands for (E0720).
pub fn holds_opaque(declarations: &DeclarationTable, ty: &Ty, id: OpaqueId, visited: &mut Vec<OpaqueId>) -> bool {
    ty.any(&mut |part| match part.head {
        TyHead::Opaque(other) if other == id => true,
        TyHead::Opaque(other) if !visited.contains(&other) => {
            visited.push(other);
            declarations.opaques[other]
                .hidden
                .get()
                .is_some_and(|hidden| holds_opaque(declarations, hidden, id, visited))
        }
        _ => false,
    })
}

/// Returns whether the type is `!` or an enum without variants. No pattern is needed for it, and no call returns it.
pub fn has_no_values(declarations: &DeclarationTable, ty: &Ty) -> bool {
    ty.head == TyHead::Never || declarations.adt_of(ty).is_some_and(|adt| adt.is_enum && adt.variants.is_empty())
}

fn is_empty_array(ty: &Ty) -> bool {
    ty.head == TyHead::Array && ty.args[1].head == TyHead::Length(0)
}

/// Returns the contents of a `RefCell`, a `Mutex` or the like. Such a type has a size only if its contents do.
pub fn contents_of_cell<'t>(declarations: &DeclarationTable, ty: &'t Ty) -> Option<&'t Ty> {
    let adt = declarations.adt_of(ty).filter(|adt| adt.is_cell && !adt.is_on_heap && ty.lifetimes.is_empty())?;
    ty.args.first().filter(|_| adt.generics.bounds.is_empty())
}

/// Returns whether the type is one of those that never have a size.
pub fn lacks_a_size(declarations: &DeclarationTable, ty: &Ty) -> bool {
    match contents_of_cell(declarations, ty) {
        Some(contents) => lacks_a_size(declarations, contents),
        // A `Path` is a slice of bytes inside.
        None => match declarations.adt_of(ty).filter(|adt| adt.is_opaque) {
            Some(adt) => adt.field_types().last().is_some_and(|last| last.head == TyHead::Slice),
            None => matches!(ty.head, TyHead::Str | TyHead::Slice | TyHead::Dyn(_)),
        },
    }
}

/// If both types are pointers of one kind, returns what each points at, inside any `RefCell` or the like that both have.
pub fn unsized_parts<'t>(declarations: &DeclarationTable, source: &'t Ty, target: &'t Ty) -> Option<(&'t Ty, &'t Ty)> {
    let is_pointer = match (source.head, target.head) {
        (TyHead::Reference(may_write), TyHead::Reference(is_mutable)) => may_write || !is_mutable,
        (TyHead::Adt(id), _) => source.head == target.head && declarations.adts[id].is_pointer,
        _ => false,
    };
    let (mut from, mut to) = (source.args.first().filter(|_| is_pointer)?, &target.args[0]);
    while let Some(contents) = contents_of_cell(declarations, from).filter(|_| from.head == to.head) {
        (from, to) = (contents, &to.args[0]);
    }
    Some((from, to))
}
