//! The generic parameters and the lifetimes that are in scope where a type is written.
//!
//! `written_types.rs` reads a type in such a scope, `bounds.rs` a bound, and `hidden_types.rs` a `dyn` or an `impl Trait`.

use super::names::{NameScope, twice};
use crate::edition::Edition;
use crate::ids::{AliasId, FunctionId};
use crate::limits::MOST_PARAMETERS;
use crate::parse::ast::{self, Ident, TypeExpr};
use crate::source::Span;
use crate::types::declarations::{GenericsDef, LifetimeParameter, OpaqueDef, TraitBound};
use crate::types::ty::{LifetimeRef, Ty};
use faultline_base::Result;
use rustc_hash::FxHashMap;
use std::ops::RangeFrom;

/// What an elided lifetime stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Elision {
    /// Each elided lifetime is a new parameter, as in a function's inputs.
    Fresh,
    /// The same as `Fresh`, but a type such as `Parser<'_>` must show that it has a lifetime.
    InImplHeader,
    /// Each elided lifetime belongs to the innermost binder, as in the inputs of `Fn(&str)`.
    Bound,
    Fixed(LifetimeRef),
    /// The lifetime may not be elided here (E0106).
    Missing,
    /// The lifetime may not be elided here, and rustc's error for that is not one that the checker reports.
    Forbidden,
    /// The lifetime is left to inference, as in a function's body.
    Inferred,
}

/// What an `impl Trait` stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum ImplTrait {
    Forbidden,
    /// A type parameter without a name, as among a function's inputs.
    Parameter,
    /// A type that the function's body decides, as in its output.
    Opaque,
    /// The output of a trait's function, which is declined.
    InTrait,
}

/// The values of the constants that are plain numbers, which can be the lengths of arrays.
pub type ArrayLengths = FxHashMap<FunctionId, u64>;

#[derive(Clone)]
pub struct TypeScope<'a> {
    pub names: NameScope<'a>,
    pub lengths: &'a ArrayLengths,
    pub edition: Edition,
    pub generics: GenericsDef,
    /// The type that `Self` stands for.
    pub owner: Option<Ty>,
    /// The trait that is being declared or implemented.
    pub own_trait: Option<TraitBound>,
    /// While one of the library's impls is read for each type of a list, the list's alias and the present type.
    pub member: Option<(AliasId, Ty)>,
    /// Whether the type is written in a function's body, where `_` is allowed.
    pub is_in_body: bool,
    pub elision: Elision,
    pub impl_trait: ImplTrait,
    /// The lifetimes that were written or elided since this list was last cleared. Those within `Self` do not count.
    pub seen: Vec<LifetimeRef>,
    /// The spans at which a lifetime is missing (E0106).
    pub missing: Vec<Span>,
    /// The `impl Trait` types that the output has so far.
    pub opaques: Vec<OpaqueDef>,
    /// The lifetimes of the binders that are open. The position of each is the number of its placeholder.
    pub bound_lifetimes: Vec<Option<String>>,
}

impl<'a> TypeScope<'a> {
    pub fn new(names: NameScope<'a>, lengths: &'a ArrayLengths, edition: Edition) -> Self {
        Self {
            names,
            lengths,
            edition,
            generics: GenericsDef::default(),
            owner: None,
            own_trait: None,
            member: None,
            is_in_body: false,
            elision: Elision::Missing,
            impl_trait: ImplTrait::Forbidden,
            seen: Vec::new(),
            missing: Vec::new(),
            opaques: Vec::new(),
            bound_lifetimes: Vec::new(),
        }
    }

    pub fn add_parameters(&mut self, given: &ast::Generics) -> Result<()> {
        for name in &given.lifetimes {
            self.check_new_lifetime(name)?;
            self.generics.lifetimes.push(LifetimeParameter { name: Some(name.text.clone()) });
        }
        for parameter in &given.types {
            self.check_room(parameter.name.span)?;
            if self.generics.types.contains(&parameter.name.text) {
                return Err(twice(&parameter.name));
            }
            let id = self.generics.types.push(parameter.name.text.clone());
            if parameter.is_constant {
                self.generics.constants.push(id);
            }
        }
        Ok(())
    }

    pub fn defaults(&mut self, given: &ast::Generics) -> Result<Vec<Option<Ty>>> {
        given.types.iter().map(|parameter| parameter.default.as_ref().map(|ty| self.ty(ty)).transpose()).collect()
    }

    fn check_new_lifetime(&self, name: &Ident) -> Result<()> {
        self.check_room(name.span)?;
        if self.find_lifetime(&name.text).is_some() || name.text == "'_" { Err(twice(name)) } else { Ok(()) }
    }

    pub(super) fn check_room(&self, span: Span) -> Result<()> {
        if self.generics.lifetimes.len() + self.generics.types.len() + self.bound_lifetimes.len() >= MOST_PARAMETERS {
            return Err(
                span.too_large(format!("this item has more than {MOST_PARAMETERS} lifetimes and type parameters"))
            );
        }
        Ok(())
    }

    /// Refuses an elided lifetime in a place where it is not reported as an error of the borrow checker's.
    pub fn refuse_missing(&mut self, what: &str) -> Result<()> {
        match self.missing.pop() {
            Some(span) => Err(span.mistake(format!("{what} cannot leave out this lifetime"))),
            None => Ok(()),
        }
    }

    fn find_lifetime(&self, name: &str) -> Option<LifetimeRef> {
        let bound = self.bound_lifetimes.iter().position(|known| known.as_deref() == Some(name));
        let declared = || self.generics.lifetimes.position(|known| known.name.as_deref() == Some(name));
        (bound.map(|number| LifetimeRef::Placeholder(number as u32)))
            .or_else(|| declared().map(LifetimeRef::Parameter))
            .or((name == "'static").then_some(LifetimeRef::Static))
    }

    pub(super) fn named_lifetime(&self, name: &Ident) -> Result<LifetimeRef> {
        let undeclared =
            || name.span.mistake(format!("the lifetime {0} is not declared; add <{0}> to the item", name.text));
        self.find_lifetime(&name.text).ok_or_else(undeclared)
    }

    /// Resolves a lifetime that may be elided, or written as `'_`.
    pub(super) fn lifetime(&mut self, name: Option<&Ident>, span: Span) -> Result<LifetimeRef> {
        let lifetime = match (name.filter(|name| name.text != "'_"), self.elision) {
            (Some(name), _) => self.named_lifetime(name)?,
            (None, Elision::Fresh | Elision::InImplHeader) => {
                self.check_room(span)?;
                LifetimeRef::Parameter(self.generics.lifetimes.push(LifetimeParameter { name: None }))
            }
            (None, Elision::Bound) => {
                self.check_room(span)?;
                self.bound_lifetimes.push(None);
                LifetimeRef::Placeholder(self.bound_lifetimes.len() as u32 - 1)
            }
            (None, Elision::Fixed(lifetime)) => lifetime,
            (None, Elision::Inferred) => LifetimeRef::Erased,
            (None, Elision::Forbidden) => return Err(span.mistake("this lifetime needs a name, such as 'a")),
            (None, Elision::Missing) => {
                self.missing.push(span);
                LifetimeRef::Static
            }
        };
        self.seen.push(lifetime);
        Ok(lifetime)
    }

    /// Runs `read` with another rule for elided lifetimes.
    pub(super) fn with_elision<T>(&mut self, elision: Elision, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.elision, elision);
        let outcome = read(self);
        self.elision = outer;
        outcome
    }

    /// Runs `read` inside a new binder with these lifetimes. Also returns the placeholders that the caller must close.
    pub(super) fn in_binder<T>(
        &mut self,
        names: &[Ident],
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(T, RangeFrom<u32>)> {
        let first = self.bound_lifetimes.len();
        for name in names {
            self.check_new_lifetime(name)?;
            self.bound_lifetimes.push(Some(name.text.clone()));
        }
        let outcome = read(self)?;
        self.bound_lifetimes.truncate(first);
        let own = first as u32..;
        self.seen.retain(|lifetime| !matches!(lifetime, LifetimeRef::Placeholder(number) if own.contains(number)));
        Ok((outcome, own))
    }

    /// Reads the inputs of a signature. Also returns the lifetimes that an elided one in the output could stand for.
    pub(super) fn inputs<'t>(
        &mut self,
        given: impl Iterator<Item = &'t TypeExpr>,
    ) -> Result<(Vec<Ty>, Vec<LifetimeRef>)> {
        let mut inputs = Vec::new();
        let mut lifetimes = Vec::new();
        let mut all_seen = std::mem::take(&mut self.seen);
        for ty in given {
            inputs.push(self.ty(ty)?);
            self.seen.dedup();
            lifetimes.append(&mut self.seen);
        }
        all_seen.extend(&lifetimes);
        self.seen = all_seen;
        Ok((inputs, lifetimes))
    }

    /// Reads the inputs and the output of `fn(A) -> B` or `Fn(A) -> B`, inside its binder.
    pub(super) fn call_signature(&mut self, inputs: &[TypeExpr], output: &TypeExpr) -> Result<(Vec<Ty>, Ty)> {
        let impl_trait = std::mem::replace(&mut self.impl_trait, ImplTrait::Forbidden);
        let seen = self.seen.len();
        let (inputs, lifetimes) = self.with_elision(Elision::Bound, |scope| scope.inputs(inputs.iter()))?;
        let elision = if let [only] = lifetimes[..] { Elision::Fixed(only) } else { Elision::Missing };
        let output = self.with_elision(elision, |scope| scope.ty(output))?;
        // The lifetimes in here are no candidates for an elided one outside.
        self.seen.truncate(seen);
        self.impl_trait = impl_trait;
        Ok((inputs, output))
    }
}
