//! Reads written types and bounds, where some generic parameters are in scope.

use super::names::{follow, lookup, twice, unknown};
use crate::ids::{AdtId, FunctionId};
use crate::limits::{MOST_PARAMETERS, MOST_TYPE_PARTS};
use crate::parse::ast::{self, Ident, Path, PathSegment, TypeExpr};
use crate::source::Span;
use crate::types::declarations::{DeclarationTable, GenericsDef, LifetimeParameter, Resolution, TraitBound};
use crate::types::ty::{LifetimeRef, Ty, TyHead};
use faultline_base::Result;
use faultline_base::words::count;
use std::collections::HashMap;

/// What an elided lifetime stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Elision {
    /// Each elided lifetime is a new parameter, as in a function's inputs.
    Fresh,
    Fixed(LifetimeRef),
    /// The lifetime may not be elided here (E0106).
    Missing,
    /// The lifetime is left to inference, as in a function's body.
    Inferred,
}

/// The values of the constants that are plain numbers, which can be the lengths of arrays.
pub type ArrayLengths = HashMap<FunctionId, u64>;

#[derive(Clone)]
pub struct TypeScope<'a> {
    pub declarations: &'a DeclarationTable,
    pub lengths: &'a ArrayLengths,
    pub in_library: bool,
    pub generics: GenericsDef,
    /// The type that `Self` stands for.
    pub owner: Option<Ty>,
    /// The trait that is being declared or implemented.
    pub own_trait: Option<TraitBound>,
    pub elision: Elision,
    /// The lifetimes that were written or elided since this list was last cleared. Those within `Self` do not count.
    pub seen: Vec<LifetimeRef>,
    /// The spans at which a lifetime is missing (E0106).
    pub missing: Vec<Span>,
}

impl<'a> TypeScope<'a> {
    pub fn new(declarations: &'a DeclarationTable, lengths: &'a ArrayLengths, in_library: bool) -> Self {
        let generics = GenericsDef::default();
        let seen = Vec::new();
        let missing = Vec::new();
        let elision = Elision::Missing;
        Self { declarations, lengths, in_library, generics, owner: None, own_trait: None, elision, seen, missing }
    }

    pub fn add_parameters(&mut self, given: &ast::Generics) -> Result<()> {
        for name in &given.lifetimes {
            self.check_room(name.span)?;
            if self.named_lifetime(name).is_ok() || name.text == "'_" {
                return Err(twice(name));
            }
            self.generics.lifetimes.push(LifetimeParameter { name: Some(name.text.clone()) });
        }
        for (name, _) in &given.types {
            self.check_room(name.span)?;
            if self.generics.types.contains(&name.text) {
                return Err(twice(name));
            }
            self.generics.types.push(name.text.clone());
        }
        Ok(())
    }

    fn check_room(&self, span: Span) -> Result<()> {
        if self.generics.lifetimes.len() + self.generics.types.len() >= MOST_PARAMETERS {
            return Err(
                span.too_large(format!("this item has more than {MOST_PARAMETERS} lifetimes and type parameters"))
            );
        }
        Ok(())
    }

    pub fn add_bounds(&mut self, given: &ast::Generics) -> Result<()> {
        let before = std::mem::replace(&mut self.elision, Elision::Missing);
        for (bounded, path) in &given.bounds {
            let bounded = self.ty(bounded)?;
            let missing = self.missing.len();
            let bound = self.bound(bounded, path)?;
            if !self.in_library && !matches!(bound.args[0].head, TyHead::Parameter(_)) || self.missing.len() > missing {
                return Err(path.span.unsupported("this kind of bound"));
            }
            self.generics.bounds.push(bound);
        }
        for (longer, shorter) in &given.outlives {
            self.generics.outlives.push((self.named_lifetime(longer)?, self.named_lifetime(shorter)?));
        }
        for (ty, lifetime) in &given.type_outlives {
            let outlives = (self.ty(ty)?, self.named_lifetime(lifetime)?);
            self.generics.type_outlives.push(outlives);
        }
        self.elision = before;
        Ok(())
    }

    pub fn bound(&mut self, bounded: Ty, path: &Path) -> Result<TraitBound> {
        let (Resolution::Trait(of_trait), [segment]) = follow(self.declarations, path, self.in_library)? else {
            return Err(path.span.mistake(format!("{} is not a trait", path.text())));
        };
        let declared = &self.declarations.traits[of_trait];
        let mut bound = TraitBound::new(of_trait, vec![bounded]);
        let wrong = || path.span.unknown(format!("the trait {} with these arguments", declared.name));
        for given in &segment.types {
            bound.args.push(self.ty(given)?);
        }
        for default in declared.defaults.iter().skip(bound.args.len()) {
            bound.args.push(default.as_ref().ok_or_else(wrong)?.substituted(&[], &bound.args));
        }
        for (name, value) in &segment.bindings {
            let index = declared.types.position(|known| known == name).ok_or_else(wrong)?;
            bound.bindings.push((index, self.ty(value)?));
        }
        if bound.args.len() == declared.defaults.len() && segment.lifetimes.is_empty() {
            Ok(bound)
        } else {
            Err(wrong())
        }
    }

    fn named_lifetime(&self, name: &Ident) -> Result<LifetimeRef> {
        match self.generics.lifetimes.position(|known| known.name.as_ref() == Some(&name.text)) {
            Some(id) => Ok(LifetimeRef::Parameter(id)),
            None if name.text == "'static" => Ok(LifetimeRef::Static),
            None => {
                Err(name.span.mistake(format!("the lifetime {0} is not declared; add <{0}> to the item", name.text)))
            }
        }
    }

    fn lifetime(&mut self, name: Option<&Ident>, span: Span) -> Result<LifetimeRef> {
        let lifetime = match (name.filter(|name| name.text != "'_"), self.elision) {
            (Some(name), _) => self.named_lifetime(name)?,
            (None, Elision::Fresh) => {
                self.check_room(span)?;
                LifetimeRef::Parameter(self.generics.lifetimes.push(LifetimeParameter { name: None }))
            }
            (None, Elision::Fixed(lifetime)) => lifetime,
            (None, Elision::Inferred) => LifetimeRef::Erased,
            (None, Elision::Missing) => {
                self.missing.push(span);
                LifetimeRef::Static
            }
        };
        self.seen.push(lifetime);
        Ok(lifetime)
    }

    pub fn ty(&mut self, given: &TypeExpr) -> Result<Ty> {
        Ok(match given {
            TypeExpr::Path(path) => match self.prefix(path, false)? {
                Some((ty, [])) => ty,
                Some((ty, [name])) if self.in_library => {
                    self.associated(&ty, &name.name).ok_or_else(|| unknown(path))?
                }
                Some(_) => return Err(path.span.unsupported(format!("the associated type {}", path.text()))),
                None => return Err(path.span.mistake(format!("{} is not a type", path.text()))),
            },
            TypeExpr::Reference { lifetime, is_mutable, target, span } => {
                let lifetime = self.lifetime(lifetime.as_ref(), *span)?;
                self.ty(target)?.reference(*is_mutable, lifetime)
            }
            TypeExpr::Tuple(parts) => Ty::of(TyHead::Tuple, self.types(parts)?),
            TypeExpr::Array(element, length) => Ty::of(TyHead::Array, vec![self.ty(element)?, self.length(length)?]),
            TypeExpr::Length(length) => TyHead::Length(*length).into(),
            TypeExpr::Slice(element) => Ty::of(TyHead::Slice, vec![self.ty(element)?]),
            TypeExpr::Never => TyHead::Never.into(),
            TypeExpr::Hole(_) if self.elision == Elision::Inferred => TyHead::Hole.into(),
            TypeExpr::Hole(span) => return Err(span.mistake("_ can stand for a type only inside a function")),
        })
    }

    pub fn types(&mut self, given: &[TypeExpr]) -> Result<Vec<Ty>> {
        given.iter().map(|one| self.ty(one)).collect()
    }

    pub fn length(&mut self, given: &TypeExpr) -> Result<Ty> {
        let (TypeExpr::Path(path), false) = (given, self.in_library) else { return self.ty(given) };
        let length = match path.word().and_then(|word| lookup(self.declarations, word, path.span)) {
            Some(Resolution::Function(constant)) => self.lengths.get(&constant),
            _ if path.word().is_none() => None,
            _ => return Err(path.span.mistake("an array's length must be a number or a constant")),
        };
        let construct = "an array's length that is not a plain number, or a usize constant that is one,";
        length.map(|&length| TyHead::Length(length).into()).ok_or_else(|| path.span.unsupported(construct))
    }

    /// Returns the type that a path starts with and the segments after it, or None if it starts with no type. In an
    /// expression, the type's arguments may be left out.
    pub fn prefix<'p>(&mut self, path: &'p Path, is_in_expression: bool) -> Result<Option<(Ty, &'p [PathSegment])>> {
        let [first, rest @ ..] = &path.segments[..] else { return Ok(None) };
        let parameter = self.generics.types.position(|known| *known == first.name && !path.is_generated);
        let own = parameter.map(|id| TyHead::Parameter(id).into());
        let (ty, segments) = match own.or_else(|| self.owner.clone().filter(|_| first.name == "Self")) {
            Some(ty) if first.is_bare() => return Ok(Some((ty, rest))),
            _ => match follow(self.declarations, path, self.in_library)? {
                (Resolution::Adt(id), segments) => (self.adt(id, &segments[0], path.span, is_in_expression)?, segments),
                (Resolution::Alias(ty), segments) if segments[0].is_bare() => (ty, segments),
                _ => return Ok(None),
            },
        };
        // Aliases of aliases can double a type's size with each line.
        let mut parts = 0;
        let is_too_large = ty.any(&mut |_| {
            parts += 1;
            parts > MOST_TYPE_PARTS
        });
        if is_too_large {
            return Err(path.span.too_large(format!("this type has more than {MOST_TYPE_PARTS} parts")));
        }
        Ok(Some((ty, &segments[1..])))
    }

    pub fn adt(&mut self, id: AdtId, segment: &PathSegment, span: Span, is_in_expression: bool) -> Result<Ty> {
        let declared = &self.declarations.adts[id];
        let lifetimes = declared.generics.lifetimes.len();
        let types = declared.generics.types.len();
        let are_types_inferred = is_in_expression && segment.types.is_empty();
        let fits =
            [0, lifetimes].contains(&segment.lifetimes.len()) && (are_types_inferred || segment.types.len() == types);
        if !fits || !segment.bindings.is_empty() {
            let takes = format!("{} and {}", count(lifetimes, "lifetime"), count(types, "type"));
            return Err(span.mistake(format!("{} takes {takes} in <>", declared.name)));
        }
        let lifetimes =
            (0..lifetimes).map(|index| self.lifetime(segment.lifetimes.get(index), span)).collect::<Result<_>>()?;
        let args = if are_types_inferred { vec![TyHead::Hole.into(); types] } else { self.types(&segment.types)? };
        Ok(Ty::new(TyHead::Adt(id), lifetimes, args))
    }

    /// Resolves an associated type such as `I::Item`, by finding the bound on `I` whose trait has an `Item`.
    fn associated(&self, subject: &Ty, name: &str) -> Option<Ty> {
        let mut bounds: Vec<TraitBound> = self.generics.bounds.iter().chain(&self.own_trait).cloned().collect();
        while let Some(bound) = bounds.pop() {
            let declared = &self.declarations.traits[bound.of_trait];
            match declared.types.position(|known| known == name) {
                Some(index) if bound.args[0] == *subject => {
                    return Some(Ty::of(TyHead::Associated(bound.of_trait, index), bound.args));
                }
                _ => {
                    for supertrait in &declared.generics.bounds {
                        bounds.push(supertrait.map(|ty| ty.substituted(&[], &bound.args)));
                    }
                }
            }
        }
        None
    }
}
