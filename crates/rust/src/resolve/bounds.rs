//! Reads written bounds.

use super::scope::{Elision, TypeScope};
use super::written_types::GenericItem;
use crate::ids::TraitId;
use crate::parse::ast::{self, BoundExpr, Bounds, Path, PathSegment, TypeExpr};
use crate::source::Span;
use crate::types::declarations::{BuiltInTrait, Promises, TraitBound};
use crate::types::scopes::{Namespace, Resolution};
use crate::types::ty::{Ty, TyHead};
use faultline_base::Result;

impl TypeScope<'_> {
    pub fn add_bounds(&mut self, given: &ast::Generics) -> Result<()> {
        // A bound may name `I::Item` before the bound on `I` is stated, so those that fail are tried again.
        let mut waiting: Vec<&(TypeExpr, Bounds)> = given.bounds.iter().collect();
        for _ in 0..2 {
            waiting.retain(|(bounded, bounds)| self.add_bounds_on(bounded, bounds).is_err());
        }
        for (bounded, bounds) in waiting {
            self.add_bounds_on(bounded, bounds)?;
        }
        for (longer, shorter) in &given.outlives {
            self.generics.outlives.push((self.named_lifetime(longer)?, self.named_lifetime(shorter)?));
        }
        Ok(())
    }

    /// Adds the bounds on one type. If that fails, it has added none.
    pub fn add_bounds_on(&mut self, bounded: &TypeExpr, bounds: &Bounds) -> Result<()> {
        let before = (
            self.generics.bounds.len(),
            self.generics.type_outlives.len(),
            self.bound_lifetimes.len(),
            self.missing.len(),
        );
        let outcome = self.with_elision(Elision::Forbidden, |scope| {
            for bound in &bounds.traits {
                let (found, own) = scope.in_binder(&bound.binder, |scope| {
                    let subject = scope.ty(bounded)?;
                    scope.open_bounds(subject, &bound.path)
                })?;
                scope.generics.bounds.extend(found.iter().map(|bound| bound.closed(own.clone())));
            }
            for lifetime in &bounds.lifetimes {
                let outlives = (scope.ty(bounded)?, scope.named_lifetime(lifetime)?);
                scope.generics.type_outlives.push(outlives);
            }
            Ok(())
        });
        if outcome.is_err() {
            self.generics.bounds.truncate(before.0);
            self.generics.type_outlives.truncate(before.1);
            self.bound_lifetimes.truncate(before.2);
            self.missing.truncate(before.3);
        }
        outcome
    }

    /// Adds the bound `Sized` that each type parameter has unless it says `?Sized`.
    pub fn add_sized(&mut self, given: &ast::Generics) {
        for parameter in given.types.iter().filter(|parameter| !parameter.is_constant) {
            let name = parameter.name.text.as_str();
            let lifts_it = |(bounded, bounds): &(TypeExpr, Bounds)| {
                bounds.may_be_unsized && matches!(bounded, TypeExpr::Path(path) if path.word() == Some(name))
            };
            if let Some(ty) = self.parameter_named(name).filter(|_| !given.bounds.iter().any(lifts_it)) {
                self.generics.bounds.push(self.names.declarations.bound("Sized", vec![ty]));
            }
        }
    }

    /// Reads the bounds on an associated type or an `impl Trait`.
    pub fn promises(&mut self, subject: &Ty, given: &Bounds) -> Result<Promises> {
        let mut promises = Promises::default();
        for bound in &given.traits {
            promises.bounds.extend(self.closed_bounds(subject, bound)?);
        }
        if !given.may_be_unsized {
            promises.bounds.push(self.names.declarations.bound("Sized", vec![subject.clone()]));
        }
        for lifetime in &given.lifetimes {
            promises.outlives.push(self.lifetime(Some(lifetime), lifetime.span)?);
        }
        Ok(promises)
    }

    fn closed_bounds(&mut self, subject: &Ty, given: &BoundExpr) -> Result<Vec<TraitBound>> {
        let (found, own) = self.in_binder(&given.binder, |scope| scope.open_bounds(subject.clone(), &given.path))?;
        Ok(found.iter().map(|bound| bound.closed(own.clone())).collect())
    }

    /// Reads the trait of an impl, or of a `<Type as Trait>`.
    pub fn implemented_trait(&mut self, subject: Ty, path: &Path) -> Result<TraitBound> {
        if path.segments.iter().any(|segment| !segment.bindings.is_empty()) {
            return Err(path.span.mistake("a trait cannot be given its associated types here"));
        }
        Ok(self.open_bounds(subject, path)?.swap_remove(0))
    }

    /// Reads the trait in a path such as `Default::default`. Each type that is not written is a `_`.
    pub fn trait_in_expression(&mut self, of_trait: TraitId, segment: &PathSegment, span: Span) -> Result<TraitBound> {
        let declared = &self.names.declarations.traits[of_trait];
        let item = GenericItem { name: &declared.name, generics: &declared.generics, defaults: &declared.defaults };
        let (lifetimes, args) = self.arguments(item, segment, vec![TyHead::Hole.into()], span, true)?;
        Ok(TraitBound { of_trait, lifetimes, args, bindings: Vec::new() })
    }

    /// Reads one written bound, inside its binder. The first result is on the trait that is named. Any others are on its
    /// supertraits, and give their associated types, as the `-> B` of `Fn(A) -> B` does.
    pub(super) fn open_bounds(&mut self, subject: Ty, path: &Path) -> Result<Vec<TraitBound>> {
        let declarations = self.names.declarations;
        let (Resolution::Trait(of_trait), [segment]) = self.names.follow(path, Namespace::Types)? else {
            return Err(path.span.mistake(format!("{} is not a trait", path.text())));
        };
        let declared = &declarations.traits[of_trait];
        if !declared.has_header {
            let cause = format!("the trait {} is among its own supertraits, or has one with a mistake", declared.name);
            return Err(path.span.mistake(cause));
        }
        let is_callable = matches!(declared.built_in, Some(BuiltInTrait::Callable(_)));
        if is_callable != segment.is_like_a_call && !self.names.in_library {
            return Err(path.span.mistake("Fn, FnMut and FnOnce are written as in Fn(A) -> B, and no other trait is"));
        }
        let (named, values) = match segment {
            PathSegment { is_like_a_call: true, types, bindings, .. } => {
                let inputs = if let [TypeExpr::Tuple(inputs)] = &types[..] { &inputs[..] } else { &[] };
                let (inputs, output) = self.call_signature(inputs, &bindings[0].1)?;
                (TraitBound::new(of_trait, vec![subject, Ty::of(TyHead::Tuple, inputs)]), vec![output])
            }
            _ => {
                let item =
                    GenericItem { name: &declared.name, generics: &declared.generics, defaults: &declared.defaults };
                let (lifetimes, args) = self.arguments(item, segment, vec![subject], path.span, false)?;
                let values = segment.bindings.iter().map(|(_, value)| self.ty(value)).collect::<Result<_>>()?;
                (TraitBound { of_trait, lifetimes, args, bindings: Vec::new() }, values)
            }
        };
        let mut bounds = vec![named];
        for ((name, _), value) in segment.bindings.iter().zip(values) {
            let implied = declarations.with_supertraits([bounds[0].without_bindings()]).into_iter();
            let (owner, id) = implied
                .filter_map(|bound| {
                    Some((
                        bound.without_bindings(),
                        declarations.traits[bound.of_trait].types.position(|known| known.name == *name)?,
                    ))
                })
                .next()
                .ok_or_else(|| path.span.mistake(format!("the trait {} has no type {name}", declared.name)))?;
            match bounds.iter_mut().find(|known| known.is_like(&owner)) {
                Some(known) if known.binding(id).is_some() => {
                    return Err(path.span.mistake(format!("{name} is given twice")));
                }
                Some(known) => known.bindings.push((id, value)),
                None => bounds.push(owner.with_binding(id, value)),
            }
        }
        Ok(bounds)
    }
}
