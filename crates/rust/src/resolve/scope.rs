//! Reads written types and bounds, where some generic parameters are in scope.

use super::names::{follow, lookup, twice, unknown};
use crate::limits::{MOST_PARAMETERS, MOST_TYPE_PARTS};
use crate::parse::ast::{self, Name, Path, Segment, Type};
use crate::source::Span;
use crate::types::declarations::{Bound, Declarations, Definition, Generics, RegionParameter};
use crate::types::ty::{Head, Region, Ty};
use faultline_base::Result;
use faultline_base::words::count;
use std::collections::HashMap;

/// What a lifetime that is left out stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Elision {
    /// A new parameter each time, as in a function's inputs.
    Fresh,
    Fixed(Region),
    /// Nothing, which is E0106.
    Missing,
    /// Whatever fits, as in a function's body.
    Inferred,
}

/// The values of the constants that are plain numbers, by function, for the lengths of arrays.
pub type Lengths = HashMap<usize, u64>;

#[derive(Clone)]
pub struct Scope<'a> {
    pub declarations: &'a Declarations,
    pub lengths: &'a Lengths,
    pub in_library: bool,
    pub generics: Generics,
    /// What `Self` is.
    pub owner: Option<Ty>,
    /// The trait that is being declared or implemented.
    pub own_trait: Option<Bound>,
    pub elision: Elision,
    /// The lifetimes that were written or left out since this was last emptied. Those within `Self` do not count.
    pub seen: Vec<Region>,
    pub missing: Vec<Span>,
}

impl<'a> Scope<'a> {
    pub fn new(declarations: &'a Declarations, lengths: &'a Lengths, in_library: bool) -> Self {
        let (generics, seen, missing, elision) = (Generics::default(), Vec::new(), Vec::new(), Elision::Missing);
        Self { declarations, lengths, in_library, generics, owner: None, own_trait: None, elision, seen, missing }
    }

    pub fn add_parameters(&mut self, given: &ast::Generics) -> Result<()> {
        for name in &given.lifetimes {
            self.check_room(name.span)?;
            if self.named_region(name).is_ok() || name.text == "'_" {
                return Err(twice(name));
            }
            self.generics.regions.push(RegionParameter { name: Some(name.text.clone()) });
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
        match self.generics.regions.len() + self.generics.types.len() {
            ..MOST_PARAMETERS => Ok(()),
            _ => {
                Err(span.too_large(format!("this item has more than {MOST_PARAMETERS} lifetimes and type parameters")))
            }
        }
    }

    pub fn add_bounds(&mut self, given: &ast::Generics) -> Result<()> {
        let before = std::mem::replace(&mut self.elision, Elision::Missing);
        for (bounded, path) in &given.bounds {
            let (bounded, missing) = (self.ty(bounded)?, self.missing.len());
            let bound = self.bound(bounded, path)?;
            if !self.in_library && !matches!(bound.args[0].head, Head::Parameter(_)) || self.missing.len() > missing {
                return Err(path.span.unsupported("this kind of bound"));
            }
            self.generics.bounds.push(bound);
        }
        for (longer, shorter) in &given.outlives {
            self.generics.outlives.push((self.named_region(longer)?, self.named_region(shorter)?));
        }
        for (ty, region) in &given.type_outlives {
            let outlives = (self.ty(ty)?, self.named_region(region)?);
            self.generics.type_outlives.push(outlives);
        }
        self.elision = before;
        Ok(())
    }

    pub fn bound(&mut self, bounded: Ty, path: &Path) -> Result<Bound> {
        let (Definition::Trait(of_trait), [segment]) = follow(self.declarations, path, self.in_library)? else {
            return Err(path.span.mistake(format!("{} is not a trait", path.text())));
        };
        let (declared, mut bound) = (&self.declarations.traits[of_trait], Bound::new(of_trait, vec![bounded]));
        let wrong = || path.span.unknown(format!("the trait {} with these arguments", declared.name));
        for given in &segment.types {
            bound.args.push(self.ty(given)?);
        }
        for default in declared.defaults.iter().skip(bound.args.len()) {
            bound.args.push(default.as_ref().ok_or_else(wrong)?.substituted(&[], &bound.args));
        }
        for (name, value) in &segment.bindings {
            let index = declared.types.iter().position(|known| known == name).ok_or_else(wrong)?;
            bound.bindings.push((index, self.ty(value)?));
        }
        if bound.args.len() == declared.defaults.len() && segment.lifetimes.is_empty() {
            Ok(bound)
        } else {
            Err(wrong())
        }
    }

    fn named_region(&self, name: &Name) -> Result<Region> {
        match self.generics.regions.iter().position(|known| known.name.as_ref() == Some(&name.text)) {
            Some(index) => Ok(Region::Parameter(index as u32)),
            None if name.text == "'static" => Ok(Region::Static),
            None => {
                Err(name.span.mistake(format!("the lifetime {0} is not declared; add <{0}> to the item", name.text)))
            }
        }
    }

    fn region(&mut self, name: Option<&Name>, span: Span) -> Result<Region> {
        let region = match (name.filter(|name| name.text != "'_"), self.elision) {
            (Some(name), _) => self.named_region(name)?,
            (None, Elision::Fresh) => {
                self.check_room(span)?;
                self.generics.regions.push(RegionParameter { name: None });
                Region::Parameter(self.generics.regions.len() as u32 - 1)
            }
            (None, Elision::Fixed(region)) => region,
            (None, Elision::Inferred) => Region::Erased,
            (None, Elision::Missing) => {
                self.missing.push(span);
                Region::Static
            }
        };
        self.seen.push(region);
        Ok(region)
    }

    pub fn ty(&mut self, given: &Type) -> Result<Ty> {
        Ok(match given {
            Type::Path(path) => match self.prefix(path, false)? {
                Some((ty, [])) => ty,
                Some((ty, [name])) if self.in_library => {
                    self.associated(&ty, &name.name).ok_or_else(|| unknown(path))?
                }
                Some(_) => return Err(path.span.unsupported(format!("the associated type {}", path.text()))),
                None => return Err(path.span.mistake(format!("{} is not a type", path.text()))),
            },
            Type::Reference { lifetime, is_mutable, target, span } => {
                let region = self.region(lifetime.as_ref(), *span)?;
                self.ty(target)?.reference(*is_mutable, region)
            }
            Type::Tuple(parts) => Ty::of(Head::Tuple, self.types(parts)?),
            Type::Array(element, length) => Ty::of(Head::Array, vec![self.ty(element)?, self.length(length)?]),
            Type::Length(length) => Head::Length(*length).into(),
            Type::Slice(element) => Ty::of(Head::Slice, vec![self.ty(element)?]),
            Type::Never => Head::Never.into(),
            Type::Hole(_) if self.elision == Elision::Inferred => Head::Hole.into(),
            Type::Hole(span) => return Err(span.mistake("_ can stand for a type only inside a function")),
        })
    }

    pub fn types(&mut self, given: &[Type]) -> Result<Vec<Ty>> {
        given.iter().map(|one| self.ty(one)).collect()
    }

    pub fn length(&mut self, given: &Type) -> Result<Ty> {
        let (Type::Path(path), false) = (given, self.in_library) else { return self.ty(given) };
        let length = match path.word().and_then(|word| lookup(self.declarations, word, path.span)) {
            Some(Definition::Function(constant)) => self.lengths.get(&constant),
            _ if path.word().is_none() => None,
            _ => return Err(path.span.mistake("an array's length must be a number or a constant")),
        };
        let construct = "an array's length that is not a plain number, or a usize constant that is one,";
        length.map(|&length| Head::Length(length).into()).ok_or_else(|| path.span.unsupported(construct))
    }

    /// The type that a path starts with, if it does, and the segments after it. In an expression, a type's
    /// arguments may be left out.
    pub fn prefix<'p>(&mut self, path: &'p Path, is_in_expression: bool) -> Result<Option<(Ty, &'p [Segment])>> {
        let [first, rest @ ..] = &path.segments[..] else { return Ok(None) };
        let parameter = self.generics.types.iter().position(|known| *known == first.name && !path.is_generated);
        let own = parameter.map(|index| Head::Parameter(index as u32).into());
        let (ty, segments) = match own.or_else(|| self.owner.clone().filter(|_| first.name == "Self")) {
            Some(ty) if first.is_bare() => return Ok(Some((ty, rest))),
            _ => match follow(self.declarations, path, self.in_library)? {
                (Definition::Adt(id), segments) => (self.adt(id, &segments[0], path.span, is_in_expression)?, segments),
                (Definition::Alias(ty), segments) if segments[0].is_bare() => (ty, segments),
                _ => return Ok(None),
            },
        };
        // Aliases of aliases can double a type's size with each line.
        let mut parts = 0;
        if ty.any(&mut |_| {
            parts += 1;
            parts > MOST_TYPE_PARTS
        }) {
            return Err(path.span.too_large(format!("this type has more than {MOST_TYPE_PARTS} parts")));
        }
        Ok(Some((ty, &segments[1..])))
    }

    pub fn adt(&mut self, id: usize, segment: &Segment, span: Span, is_in_expression: bool) -> Result<Ty> {
        let declared = &self.declarations.adts[id];
        let (lifetimes, types) = (declared.generics.regions.len(), declared.generics.types.len());
        let are_types_inferred = is_in_expression && segment.types.is_empty();
        let fits =
            [0, lifetimes].contains(&segment.lifetimes.len()) && (are_types_inferred || segment.types.len() == types);
        if !fits || !segment.bindings.is_empty() {
            let takes = format!("{} and {}", count(lifetimes, "lifetime"), count(types, "type"));
            return Err(span.mistake(format!("{} takes {takes} in <>", declared.name)));
        }
        let regions =
            (0..lifetimes).map(|index| self.region(segment.lifetimes.get(index), span)).collect::<Result<_>>()?;
        let args = if are_types_inferred { vec![Head::Hole.into(); types] } else { self.types(&segment.types)? };
        Ok(Ty::new(Head::Adt(id), regions, args))
    }

    /// `I::Item`, by the bound on `I` whose trait has an `Item`.
    fn associated(&self, subject: &Ty, name: &str) -> Option<Ty> {
        let mut bounds: Vec<Bound> = self.generics.bounds.iter().chain(&self.own_trait).cloned().collect();
        while let Some(bound) = bounds.pop() {
            let declared = &self.declarations.traits[bound.of_trait];
            match declared.types.iter().position(|known| known == name) {
                Some(index) if bound.args[0] == *subject => {
                    return Some(Ty::of(Head::Associated(bound.of_trait, index), bound.args));
                }
                _ => bounds
                    .extend(declared.generics.bounds.iter().map(|up| up.map(|ty| ty.substituted(&[], &bound.args)))),
            }
        }
        None
    }
}
