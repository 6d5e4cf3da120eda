//! What follows from a type's fields: its variance, what dropping it uses, and what must outlive what.

use super::declarations::{Adt, Declarations, DropUse, Summary, Variance};
use super::ty::{Head, Region, Ty};
use std::ops::Range;
use std::rc::Rc;

/// A lifetime or a type parameter within a type.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Region(Region),
    Parameter(u32),
}

/// Types may refer to each other in a circle, so their summaries grow until none changes.
pub fn summarise(declarations: &mut Declarations, adts: Range<usize>) {
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for id in adts.clone() {
            let summary = summary(declarations, &declarations.adts[id]);
            if summary != declarations.adts[id].summary {
                Rc::make_mut(&mut declarations.adts[id]).summary = summary;
                has_changed = true;
            }
        }
    }
}

fn summary(declarations: &Declarations, adt: &Adt) -> Summary {
    let (regions, size) = (adt.generics.regions.len(), adt.generics.regions.len() + adt.generics.types.len());
    let index_of = |part| match part {
        Part::Region(Region::Parameter(index)) => Some(index as usize),
        Part::Region(_) => None,
        Part::Parameter(index) => Some(regions + index as usize),
    };
    let mut summary = Summary {
        variances: vec![if adt.is_cell { Variance::Invariant } else { Variance::Unused }; size],
        drop_uses: vec![if adt.has_destructor { DropUse::Uses } else { DropUse::None }; size],
        always_needs_drop: adt.has_destructor || adt.is_on_heap,
        is_in_place: vec![false; adt.generics.types.len()],
        outlives: Vec::new(),
    };
    let mut require = |part, region| summary.outlives.extend(index_of(part).map(|index| (index, region)));
    adt.generics.outlives.iter().for_each(|&(longer, shorter)| require(Part::Region(longer), shorter));
    adt.generics.type_outlives.iter().for_each(|(ty, region)| parts(ty, &mut |part| require(part, *region)));
    let fields = || adt.variants.iter().flat_map(|variant| &variant.fields).map(|(_, ty)| ty);
    fields().for_each(|field| requirements(declarations, field, &mut require));
    summary.outlives.sort_unstable();
    summary.outlives.dedup();
    for field in fields() {
        variances(declarations, field, Variance::Covariant, &mut |part, variance| {
            index_of(part).into_iter().for_each(|index| raise(&mut summary.variances[index], variance));
        });
        drop_uses(declarations, field, &mut |part, usage| {
            index_of(part).into_iter().for_each(|index| raise(&mut summary.drop_uses[index], usage));
        });
        visit_in_place(declarations, field, &mut |part| {
            if let Head::Parameter(index) = part.head {
                summary.is_in_place[index as usize] = !adt.is_on_heap;
            }
        });
        summary.always_needs_drop |= needs_drop(declarations, field, &mut |_| false);
    }
    summary
}

/// Visits the type, and those of its arguments whose values are not behind a pointer.
pub fn visit_in_place(declarations: &Declarations, ty: &Ty, visitor: &mut dyn FnMut(&Ty)) {
    visitor(ty);
    for (index, arg) in ty.args.iter().enumerate() {
        let is_in_place = match declarations.adt_of(ty) {
            Some(adt) => adt.summary.is_in_place.get(index) == Some(&true),
            None => !matches!(ty.head, Head::Reference(_)),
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

pub fn parts(ty: &Ty, found: &mut dyn FnMut(Part)) {
    ty.visit(&mut |inner| {
        inner.regions.iter().for_each(|&region| found(Part::Region(region)));
        if let Head::Parameter(index) = inner.head {
            found(Part::Parameter(index));
        }
    });
}

/// The variance of a type's argument, counting its lifetimes first, where the type itself has the variance `outer`.
pub fn variance_of(declarations: &Declarations, ty: &Ty, index: usize, outer: Variance) -> Variance {
    let own = match (ty.head, declarations.adt_of(ty)) {
        (_, Some(adt)) => adt.summary.variances.get(index).copied().unwrap_or(Variance::Unused),
        (Head::Reference(true), _) if index == 1 => Variance::Invariant,
        _ => Variance::Covariant,
    };
    if own == Variance::Unused || own > outer && outer != Variance::Unused { own } else { outer }
}

fn variances(declarations: &Declarations, ty: &Ty, outer: Variance, found: &mut dyn FnMut(Part, Variance)) {
    if let Head::Parameter(index) = ty.head {
        found(Part::Parameter(index), outer);
    }
    for (index, &region) in ty.regions.iter().enumerate() {
        found(Part::Region(region), variance_of(declarations, ty, index, outer));
    }
    for (index, arg) in ty.args.iter().enumerate() {
        variances(declarations, arg, variance_of(declarations, ty, ty.regions.len() + index, outer), found);
    }
}

/// What dropping a value of the type does with its parts.
pub fn drop_uses(declarations: &Declarations, ty: &Ty, found: &mut dyn FnMut(Part, DropUse)) {
    let usage = |index: usize| match declarations.adt_of(ty) {
        Some(adt) => adt.summary.drop_uses.get(index).copied().unwrap_or(DropUse::None),
        None if matches!(ty.head, Head::Reference(_)) || is_empty_array(ty) => DropUse::None,
        None => DropUse::Drops,
    };
    if let Head::Parameter(index) = ty.head {
        found(Part::Parameter(index), DropUse::Drops);
    }
    for (_, &region) in ty.regions.iter().enumerate().filter(|(index, _)| usage(*index) == DropUse::Uses) {
        found(Part::Region(region), DropUse::Uses);
    }
    for (index, arg) in ty.args.iter().enumerate() {
        match usage(ty.regions.len() + index) {
            DropUse::None => {}
            DropUse::Drops => drop_uses(declarations, arg, found),
            DropUse::Uses => parts(arg, &mut |part| found(part, DropUse::Uses)),
        }
    }
}

/// The lifetimes that must still be valid when a value of the type is dropped.
pub fn dropped_regions(declarations: &Declarations, ty: &Ty) -> Vec<Region> {
    let mut regions = Vec::new();
    drop_uses(declarations, ty, &mut |part, _| {
        if let Part::Region(region) = part {
            regions.push(region);
        }
    });
    regions
}

pub fn needs_drop(declarations: &Declarations, ty: &Ty, parameter_does: &mut dyn FnMut(&Ty) -> bool) -> bool {
    match (ty.head, declarations.adt_of(ty)) {
        (Head::Parameter(_), _) => parameter_does(ty),
        (Head::Reference(_), _) => false,
        _ if is_empty_array(ty) => false,
        (_, Some(adt)) => {
            let mut args = ty.args.iter().zip(adt.summary.drop_uses.iter().skip(ty.regions.len()));
            adt.summary.always_needs_drop
                || args.any(|(arg, usage)| *usage != DropUse::None && needs_drop(declarations, arg, parameter_does))
        }
        _ => ty.args.iter().any(|arg| needs_drop(declarations, arg, parameter_does)),
    }
}

/// What must outlive what for the type to make sense: `&'a &'b T` needs `'b: 'a` and `T: 'a`.
pub fn requirements(declarations: &Declarations, ty: &Ty, found: &mut dyn FnMut(Part, Region)) {
    ty.visit(&mut |inner| {
        if let Head::Reference(_) = inner.head {
            parts(&inner.args[0], &mut |part| found(part, inner.regions[0]));
        }
        for &(index, region) in declarations.adt_of(inner).iter().flat_map(|adt| &adt.summary.outlives) {
            let region = region.substituted(&inner.regions);
            match inner.regions.get(index) {
                Some(&longer) => found(Part::Region(longer), region),
                None => parts(&inner.args[index - inner.regions.len()], &mut |part| found(part, region)),
            }
        }
    });
}

fn is_empty_array(ty: &Ty) -> bool {
    ty.head == Head::Array && ty.args[1].head == Head::Length(0)
}

pub fn is_sized(ty: &Ty) -> bool {
    !matches!(ty.head, Head::Str | Head::Slice)
}
