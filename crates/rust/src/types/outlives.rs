//! What it takes for a type to outlive a lifetime, and what must outlive what for a type to be well formed.

use super::declarations::{DeclarationTable, GenericsDef};
use super::ty::{LifetimeRef, Ty, TyHead};
use crate::ids::TypeParameterId;

/// Something that can be required to outlive a lifetime, and that cannot be taken apart any further.
#[derive(Clone, Debug, PartialEq)]
pub enum Outliver {
    Lifetime(LifetimeRef),
    /// A type parameter, or an associated type of one. Only a bound can say how long it lives.
    Generic(Ty),
}

/// Calls `found` with each part of the type that must outlive a lifetime if the type is to do so.
pub fn outlivers(declarations: &DeclarationTable, ty: &Ty, found: &mut dyn FnMut(Outliver)) {
    if let Some(promised) = promised_lifetime(declarations, ty) {
        found(Outliver::Lifetime(promised));
    } else if let Some(closure) = ty.closure_parts() {
        outlivers(declarations, closure.captures, found);
    } else if matches!(ty.head, TyHead::Parameter(_) | TyHead::Associated(..)) {
        found(Outliver::Generic(ty.clone()));
    } else {
        for &lifetime in ty.lifetimes.iter().filter(|lifetime| !lifetime.is_bound()) {
            found(Outliver::Lifetime(lifetime));
        }
        for arg in &ty.args {
            outlivers(declarations, arg, found);
        }
    }
}

/// Returns the `'a` of a type such as `impl Trait + 'a`.
pub fn promised_lifetime(declarations: &DeclarationTable, ty: &Ty) -> Option<LifetimeRef> {
    let promised = declarations.promises_of(ty)?.outlives.iter().min()?;
    Some(promised.substituted(&ty.lifetimes))
}

/// Calls `found` with each lifetime that must be valid while a value of the type may still be used.
pub fn used_lifetimes(declarations: &DeclarationTable, ty: &Ty, found: &mut dyn FnMut(LifetimeRef)) {
    if let Some(promised) = promised_lifetime(declarations, ty) {
        return found(promised);
    }
    for &lifetime in ty.lifetimes.iter().filter(|lifetime| !lifetime.is_bound()) {
        found(lifetime);
    }
    for arg in &ty.args {
        used_lifetimes(declarations, arg, found);
    }
}

/// Calls `found` with what must outlive what for the type to be well formed: `&'a &'b T` needs `'b: 'a` and `T: 'a`.
pub fn requirements(declarations: &DeclarationTable, ty: &Ty, found: &mut dyn FnMut(Outliver, LifetimeRef)) {
    let mut require = |part: Outliver, shorter: LifetimeRef| {
        if !shorter.is_bound() && !matches!(part, Outliver::Lifetime(longer) if longer.is_bound()) {
            found(part, shorter);
        }
    };
    if let TyHead::Reference(_) = ty.head {
        outlivers(declarations, &ty.args[0], &mut |part| require(part, ty.lifetimes[0]));
    }
    for &(index, shorter) in declarations.adt_of(ty).iter().flat_map(|adt| &adt.properties.outlives) {
        let shorter = shorter.substituted(&ty.lifetimes);
        match ty.lifetimes.get(index) {
            Some(&longer) => require(Outliver::Lifetime(longer), shorter),
            None => outlivers(declarations, &ty.args[index - ty.lifetimes.len()], &mut |part| require(part, shorter)),
        }
    }
    match ty.closure_parts() {
        Some(closure) => requirements(declarations, closure.captures, found),
        None => ty.args.iter().for_each(|arg| requirements(declarations, arg, found)),
    }
}

/// What an item states or implies: each part here outlives the lifetime beside it.
pub struct KnownOutlives(Vec<(Outliver, LifetimeRef)>);

impl KnownOutlives {
    /// Collects the item's bounds, and what the types of its signature need in order to be well formed.
    pub fn new<'t>(
        declarations: &DeclarationTable,
        generics: &GenericsDef,
        signature: impl Iterator<Item = &'t Ty>,
    ) -> Self {
        let mut known = Vec::new();
        for &(longer, shorter) in &generics.outlives {
            known.push((Outliver::Lifetime(longer), shorter));
        }
        for (ty, shorter) in &generics.type_outlives {
            outlivers(declarations, ty, &mut |part| known.push((part, *shorter)));
        }
        // A supertrait can be a lifetime, as in `trait Any: 'static`.
        for bound in declarations.with_supertraits(generics.bounds.iter().cloned()) {
            for (ty, shorter) in &declarations.traits[bound.of_trait].generics.type_outlives {
                if ty.head == TyHead::Parameter(TypeParameterId::SELF) {
                    outlivers(declarations, bound.subject(), &mut |part| {
                        known.push((part, shorter.substituted(&bound.lifetimes)))
                    });
                }
            }
        }
        for ty in signature {
            requirements(declarations, ty, &mut |part, shorter| known.push((part, shorter)));
        }
        Self(known)
    }

    pub fn holds(&self, declarations: &DeclarationTable, part: &Outliver, shorter: LifetimeRef) -> bool {
        let mut outlived = vec![part.clone()];
        let mut next = 0;
        while let Some(known) = outlived.get(next).cloned() {
            if known == Outliver::Lifetime(shorter) || known == Outliver::Lifetime(LifetimeRef::Static) {
                return true;
            }
            for (_, further) in self.0.iter().filter(|(longer, _)| *longer == known) {
                if !outlived.contains(&Outliver::Lifetime(*further)) {
                    outlived.push(Outliver::Lifetime(*further));
                }
            }
            next += 1;
        }
        // An associated type lives as long as all the types that it is made from.
        let Outliver::Generic(ty) = part else { return false };
        let mut holds = matches!(ty.head, TyHead::Associated(..));
        let sources = Ty::new(TyHead::Tuple, ty.lifetimes.clone(), ty.args.clone());
        outlivers(declarations, &sources, &mut |source| holds = holds && self.holds(declarations, &source, shorter));
        holds
    }
}
