//! Lifetimes that a `for<'a>` introduces, as in `fn(&str) -> &str` or `F: Fn(&T)`.
//!
//! A function pointer, a trait object and a trait bound are each a *binder*. A lifetime that belongs to one is stored as
//! `Bound`. Its `depth` counts the binders between it and its own, and its `index` numbers the lifetimes of that binder
//! in the order in which they first appear. So two types that differ only in the names of such lifetimes are equal.
//!
//! To look inside a binder, *open* it, which puts other lifetimes in place of its own. *Closing* does the reverse.

use super::bounds::TraitBound;
use super::ty::{LifetimeRef, Ty, TyHead};
use std::ops::RangeFrom;

/// Gives the replacement of a lifetime, which lies within this many binders.
type Change<'c> = &'c mut dyn FnMut(LifetimeRef, u16) -> LifetimeRef;

fn is_binder(ty: &Ty) -> bool {
    matches!(ty.head, TyHead::FnPointer | TyHead::Dyn(_))
}

fn changed(ty: &Ty, depth: u16, change: Change) -> Ty {
    if ty.has_lifetimes() { contents_changed(ty, depth + u16::from(is_binder(ty)), change) } else { ty.clone() }
}

fn contents_changed(ty: &Ty, depth: u16, change: Change) -> Ty {
    let lifetimes = ty.lifetimes.iter().map(|&lifetime| change(lifetime, depth)).collect();
    Ty::new(ty.head, lifetimes, ty.args.iter().map(|arg| changed(arg, depth, change)).collect())
}

/// Makes the change that opens a binder. `fresh` is called once for each of the binder's lifetimes.
fn opening(mut fresh: impl FnMut() -> LifetimeRef) -> impl FnMut(LifetimeRef, u16) -> LifetimeRef {
    let mut replacements = Vec::new();
    move |lifetime, within| match lifetime {
        LifetimeRef::Bound { depth, index } if depth == within => {
            while replacements.len() <= usize::from(index) {
                replacements.push(fresh());
            }
            replacements[usize::from(index)]
        }
        other => other,
    }
}

/// Makes the change that closes a binder over the placeholders with these numbers.
fn closing(own: RangeFrom<u32>) -> impl FnMut(LifetimeRef, u16) -> LifetimeRef {
    let mut seen = Vec::new();
    move |lifetime, depth| match lifetime {
        LifetimeRef::Placeholder(number) if own.contains(&number) => {
            if !seen.contains(&number) {
                seen.push(number);
            }
            let index = seen.iter().position(|&known| known == number).unwrap_or_default();
            LifetimeRef::Bound { depth, index: index as u16 }
        }
        other => other,
    }
}

impl Ty {
    /// Opens a function pointer or a trait object.
    pub fn opened(&self, fresh: impl FnMut() -> LifetimeRef) -> Self {
        contents_changed(self, 0, &mut opening(fresh))
    }

    /// Closes a function pointer or a trait object over the placeholders with these numbers.
    pub fn closed(&self, own: RangeFrom<u32>) -> Self {
        contents_changed(self, 0, &mut closing(own))
    }

    pub fn has_bound_lifetimes(&self) -> bool {
        self.any(&mut |part| part.lifetimes.iter().any(|lifetime| lifetime.is_bound()))
    }

    /// Replaces each lifetime whose binder is not a part of this type. That is needed when a type is taken out of one.
    pub fn without_outer_lifetimes(&self, replacement: LifetimeRef) -> Self {
        changed(self, 0, &mut |lifetime, within| match lifetime {
            LifetimeRef::Bound { depth, .. } if depth >= within => replacement,
            other => other,
        })
    }
}

impl TraitBound {
    fn changed(&self, change: Change) -> Self {
        let lifetimes = self.lifetimes.iter().map(|&lifetime| change(lifetime, 0)).collect();
        Self { lifetimes, ..self.map(|ty| changed(ty, 0, change)) }
    }

    pub fn has_bound_lifetimes(&self) -> bool {
        self.lifetimes.iter().any(|lifetime| lifetime.is_bound()) || self.types().any(Ty::has_bound_lifetimes)
    }

    pub fn opened(&self, fresh: impl FnMut() -> LifetimeRef) -> Self {
        self.changed(&mut opening(fresh))
    }

    pub fn closed(&self, own: RangeFrom<u32>) -> Self {
        self.changed(&mut closing(own))
    }
}
