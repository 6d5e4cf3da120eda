//! Reads a written type.

use super::names::unknown;
use super::scope::{Elision, TypeScope};
use crate::ids::{AdtId, AliasId, TypeParameterId};
use crate::limits::MOST_TYPE_PARTS;
use crate::parse::ast::{self, Path, PathSegment, TypeExpr};
use crate::source::Span;
use crate::types::bounds::TraitBound;
use crate::types::declarations::GenericsDef;
use crate::types::scopes::{Namespace, Resolution};
use crate::types::ty::{LifetimeRef, Ty, TyHead};
use faultline_base::Result;
use faultline_base::words::count;

impl TypeScope<'_> {
    pub fn ty(&mut self, given: &TypeExpr) -> Result<Ty> {
        Ok(match given {
            TypeExpr::Path(path) => match self.prefix(path, false)? {
                Some((ty, _)) if self.is_a_constant(&ty) => {
                    return Err(path.span.mistake(format!("{} is not a type", path.text())));
                }
                Some((ty, rest)) => rest.iter().try_fold(ty, |owner, name| self.associated(&owner, name, path))?,
                None if matches!(self.names.follow(path, Namespace::Types)?, (Resolution::Trait(_), [_])) => {
                    return Err(path.span.mistake(format!("{} is a trait; write dyn or impl before it", path.text())));
                }
                None => return Err(path.span.mistake(format!("{} is not a type", path.text()))),
            },
            TypeExpr::Reference { lifetime, is_mutable, target, span } => {
                let lifetime = self.lifetime(lifetime.as_ref(), *span)?;
                self.ty_behind(target, Some(lifetime))?.reference(*is_mutable, lifetime)
            }
            TypeExpr::Tuple(parts) => {
                Ty::of(TyHead::Tuple, parts.iter().map(|part| self.ty(part)).collect::<Result<_>>()?)
            }
            TypeExpr::Array(element, length) => Ty::of(TyHead::Array, vec![self.ty(element)?, self.length(length)?]),
            TypeExpr::Length(length) => TyHead::Length(*length).into(),
            TypeExpr::Slice(element) => Ty::of(TyHead::Slice, vec![self.ty(element)?]),
            TypeExpr::Never => TyHead::Never.into(),
            TypeExpr::Hole(_) if self.is_in_body => TyHead::Hole.into(),
            TypeExpr::Hole(span) => return Err(span.mistake("_ can stand for a type only inside a function")),
            TypeExpr::Dyn(bounds, span) => self.trait_object(bounds, None, *span)?,
            TypeExpr::Impl(bounds, span) => self.impl_trait_type(bounds, *span)?,
            TypeExpr::Function { binder, inputs, output } => {
                let ((mut parts, output), own) =
                    self.in_binder(binder, |scope| scope.call_signature(inputs, output))?;
                parts.push(output);
                Ty::of(TyHead::FnPointer, parts).closed(own)
            }
        })
    }

    /// Reads a type that has to outlive a lifetime. A trait object without a lifetime of its own gets that one.
    fn ty_behind(&mut self, given: &TypeExpr, outlived: Option<LifetimeRef>) -> Result<Ty> {
        match given {
            TypeExpr::Dyn(bounds, span) => self.trait_object(bounds, outlived, *span),
            _ => self.ty(given),
        }
    }

    /// Reads the types that a closure's parameters and result are given, as a function pointer. As in a function, each
    /// call chooses the lifetimes that the parameters leave out.
    pub fn closure_signature(&mut self, given: &ast::Closure) -> Result<Ty> {
        let (mut parts, own) = self.in_binder(&[], |scope| {
            scope.with_elision(Elision::Bound, |scope| {
                given.parameters.iter().map(|(_, ty)| scope.ty(ty)).collect::<Result<Vec<_>>>()
            })
        })?;
        parts.push(self.ty(&given.output)?);
        Ok(Ty::of(TyHead::FnPointer, parts).closed(own))
    }

    pub fn is_a_constant(&self, ty: &Ty) -> bool {
        matches!(ty.head, TyHead::Parameter(id) if self.generics.constants.contains(&id))
    }

    /// Reads the length of an array, or the argument for a `const N: usize`.
    pub fn length(&mut self, given: &TypeExpr) -> Result<Ty> {
        let TypeExpr::Path(path) = given else { return self.ty(given) };
        if let Some(parameter) =
            path.word().and_then(|word| self.parameter_named(word)).filter(|ty| self.is_a_constant(ty))
        {
            return Ok(parameter);
        }
        let length = match self.names.follow(path, Namespace::Values) {
            Ok((Resolution::Function(constant), [_])) => self.lengths.get(&constant),
            _ if path.word().is_none() => None,
            _ => return Err(path.span.mistake("an array's length must be a number or a constant")),
        };
        let construct = "an array's length that is not a plain number, or a usize constant that is one,";
        length.map(|&length| TyHead::Length(length).into()).ok_or_else(|| path.span.unsupported(construct))
    }

    pub fn parameter_named(&self, name: &str) -> Option<Ty> {
        self.generics.types.position(|known| known == name).map(|id| TyHead::Parameter(id).into())
    }

    /// Returns the type that a path starts with and the segments after it, or None if it starts with no type. In an
    /// expression, the type's arguments may be left out.
    pub fn prefix<'p>(&mut self, path: &'p Path, is_in_expression: bool) -> Result<Option<(Ty, &'p [PathSegment])>> {
        let [first, rest @ ..] = &path.segments[..] else { return Ok(None) };
        if let Some(qualifier) = &path.qualifier {
            let ty = self.ty(&qualifier.ty)?;
            let Some(of_trait) = &qualifier.of_trait else { return Ok(Some((ty, &path.segments))) };
            let bound = self.implemented_trait(ty, of_trait)?;
            let id = self.names.declarations.traits[bound.of_trait].types.position(|known| known.name == first.name);
            return Ok(Some((bound.associated(id.filter(|_| first.is_bare()).ok_or_else(|| unknown(path))?), rest)));
        }
        let own = self.parameter_named(&first.name).or_else(|| self.owner.clone().filter(|_| first.name == "Self"));
        if let Some(ty) = own.filter(|_| first.is_bare() && !path.is_generated) {
            return Ok(Some((ty, rest)));
        }
        let (resolution, segments) = self.names.follow(path, Namespace::Types)?;
        let ty = match resolution {
            Resolution::Adt(id) => self.adt(id, &segments[0], path.span, is_in_expression)?,
            Resolution::Alias(id) => self.alias(id, &segments[0], path.span, is_in_expression)?,
            Resolution::Primitive(ty) if segments[0].is_bare() => ty,
            _ => return Ok(None),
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
        let declared = &self.names.declarations.adts[id];
        let item = GenericItem { name: &declared.name, generics: &declared.generics, defaults: &declared.defaults };
        let (lifetimes, types) = self.plain_arguments(item, segment, span, is_in_expression)?;
        Ok(Ty::new(TyHead::Adt(id), lifetimes, types))
    }

    fn alias(&mut self, id: AliasId, segment: &PathSegment, span: Span, is_in_expression: bool) -> Result<Ty> {
        if let Some((_, member)) = self.member.as_ref().filter(|(list, _)| *list == id) {
            return Ok(member.clone());
        }
        let declared = &self.names.declarations.aliases[id];
        let circular = || {
            span.mistake(format!("the type {} is defined in terms of itself, or of one with a mistake", declared.name))
        };
        let ty = declared.ty.as_ref().ok_or_else(circular)?;
        let item = GenericItem { name: &declared.name, generics: &declared.generics, defaults: &declared.defaults };
        let (lifetimes, types) = self.plain_arguments(item, segment, span, is_in_expression)?;
        Ok(ty.substituted(&lifetimes, &types))
    }

    fn plain_arguments(
        &mut self,
        item: GenericItem,
        segment: &PathSegment,
        span: Span,
        is_in_expression: bool,
    ) -> Result<(Vec<LifetimeRef>, Vec<Ty>)> {
        if !segment.bindings.is_empty() {
            return Err(span.mistake(format!("{} is not a trait, so it has no associated types", item.name)));
        }
        self.arguments(item, segment, Vec::new(), span, is_in_expression)
    }

    /// Reads the arguments in `<>` of a type or a trait. `types` has those that come before them, which is a trait's `Self`.
    pub(super) fn arguments(
        &mut self,
        GenericItem { name, generics, defaults }: GenericItem,
        segment: &PathSegment,
        mut types: Vec<Ty>,
        span: Span,
        is_in_expression: bool,
    ) -> Result<(Vec<LifetimeRef>, Vec<Ty>)> {
        let lifetime_count = generics.lifetimes.len();
        let type_count = generics.types.len() - types.len();
        let wrong = || {
            span.mistake(format!(
                "{name} takes {} and {} in <>",
                count(lifetime_count, "lifetime"),
                count(type_count, "type")
            ))
        };
        if ![0, lifetime_count].contains(&segment.lifetimes.len()) || segment.types.len() > type_count {
            return Err(wrong());
        } else if segment.lifetimes.len() < lifetime_count && self.elision == Elision::InImplHeader {
            return Err(span.mistake(format!("an impl must name the lifetime of {name}, as in impl<'a> {name}<'a>")));
        }
        let lifetimes: Vec<LifetimeRef> = (0..lifetime_count)
            .map(|index| self.lifetime(segment.lifetimes.get(index), span))
            .collect::<Result<_>>()?;
        for given in &segment.types {
            let id = TypeParameterId::new(types.len());
            let bound = generics.type_outlives.iter().find(|(ty, _)| ty.head == TyHead::Parameter(id));
            types.push(match given {
                _ if generics.constants.contains(&id) => self.length(given)?,
                TypeExpr::Length(_) => return Err(wrong()),
                _ => self.ty_behind(given, bound.map(|(_, outlived)| outlived.substituted(&lifetimes)))?,
            });
        }
        while types.len() < generics.types.len() {
            types.push(match defaults.get(types.len()) {
                _ if is_in_expression && segment.types.is_empty() => TyHead::Hole.into(),
                Some(Some(default)) => default.substituted(&lifetimes, &types),
                _ => return Err(wrong()),
            });
        }
        Ok((lifetimes, types))
    }

    /// Resolves an associated type such as `I::Item`, by finding the bound on `I` whose trait has an `Item`.
    pub fn associated(&self, subject: &Ty, name: &PathSegment, path: &Path) -> Result<Ty> {
        let declarations = self.names.declarations;
        let is_self = path.segments[0].name == "Self" && path.segments.len() == 2;
        let may_be_bounded = is_self || matches!(subject.head, TyHead::Parameter(_));
        // `Self::Item` is found in the trait that is being declared or implemented, and `I::Item` in the bounds on `I`.
        let stated: Vec<&TraitBound> = match &self.own_trait {
            Some(own) if is_self && own.subject() == subject => vec![own],
            _ => self.generics.bounds.iter().filter(|bound| bound.subject() == subject && may_be_bounded).collect(),
        };
        let mut found = Vec::new();
        for bound in declarations.with_supertraits(stated.into_iter().cloned()) {
            let id =
                declarations.traits[bound.of_trait].types.position(|known| known.name == name.name && name.is_bare());
            found.extend(id.map(|id| (bound.associated(id), bound.has_bound_lifetimes())));
        }
        match &found[..] {
            [(_, true)] => Err(path.span.unsupported("an associated type of a bound with for<…>")),
            [(only, false)] => Ok(only.clone()),
            [] => Err(path.span.mistake(format!("no bound says which trait {} comes from", path.text()))),
            _ => Err(path.span.mistake(format!("{} is ambiguous; write <Type as Trait>::{}", path.text(), name.name))),
        }
    }
}

/// A type, an alias or a trait, as far as its arguments are concerned.
#[derive(Clone, Copy)]
pub(super) struct GenericItem<'g> {
    pub name: &'g str,
    pub generics: &'g GenericsDef,
    pub defaults: &'g [Option<Ty>],
}
