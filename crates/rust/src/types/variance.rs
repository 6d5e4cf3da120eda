//! Variance says whether a lifetime in a type may be swapped for a longer one, for a shorter one, or for neither.

use super::declarations::DeclarationTable;
use super::properties::TypeComponent;
use super::ty::{LifetimeRef, Ty, TyHead};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Variance {
    Unused,
    /// A longer lifetime can be used in place of a shorter one.
    Covariant,
    /// A shorter lifetime can be used in place of a longer one, as in the input of a function pointer.
    Contravariant,
    Invariant,
}

impl Variance {
    /// Returns the variance of a parameter that is used both in this way and in the other.
    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Unused, only) | (only, Self::Unused) => only,
            _ if self == other => self,
            _ => Self::Invariant,
        }
    }

    /// Returns the variance of a position that has the variance `inner` within a position of this variance.
    fn around(self, inner: Self) -> Self {
        match (self, inner) {
            (Self::Unused, _) | (_, Self::Unused) => Self::Unused,
            (Self::Invariant, _) | (_, Self::Invariant) => Self::Invariant,
            _ if self == inner => Self::Covariant,
            _ => Self::Contravariant,
        }
    }
}

/// Returns the variance of a type's argument, where the type itself has the variance `outer`. `index` counts the
/// type's lifetimes first, and then its type arguments.
pub fn variance_of(declarations: &DeclarationTable, ty: &Ty, index: usize, outer: Variance) -> Variance {
    outer.around(match ty.head {
        TyHead::Adt(id) => declarations.adts[id].properties.variances.get(index).copied().unwrap_or(Variance::Unused),
        TyHead::Reference(true) | TyHead::Dyn(_) if index > 0 => Variance::Invariant,
        TyHead::FnPointer if index + 1 < ty.args.len() => Variance::Contravariant,
        TyHead::Associated(..) | TyHead::Opaque(_) | TyHead::FnItem(_) | TyHead::Closure(_) => Variance::Invariant,
        _ => Variance::Covariant,
    })
}

/// Calls `found` with each lifetime and type parameter in the type, and with its variance there.
pub fn variances(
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

/// Calls `found` with each pair of a longer and a shorter lifetime that is needed for `source` to fit `target`. The two
/// types differ only in their lifetimes, and in any `_` that the user wrote.
pub fn relate(
    declarations: &DeclarationTable,
    (source, target): (&Ty, &Ty),
    variance: Variance,
    found: &mut dyn FnMut(LifetimeRef, LifetimeRef),
) {
    if source.head != target.head {
        return;
    }
    for (index, (&from, &to)) in source.lifetimes.iter().zip(&target.lifetimes).enumerate() {
        let variance = variance_of(declarations, source, index, variance);
        if matches!(variance, Variance::Covariant | Variance::Invariant) {
            found(from, to);
        }
        if matches!(variance, Variance::Contravariant | Variance::Invariant) {
            found(to, from);
        }
    }
    for (index, pair) in source.args.iter().zip(&target.args).enumerate() {
        relate(declarations, pair, variance_of(declarations, source, source.lifetimes.len() + index, variance), found);
    }
}
