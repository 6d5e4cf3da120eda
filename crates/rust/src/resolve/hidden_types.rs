//! Reads the types that are known only by their traits: `dyn Trait` and `impl Trait`.

use super::scope::{Elision, ImplTrait, TypeScope};
use crate::edition::Edition;
use crate::ids::{OpaqueId, TypeParameterId};
use crate::parse::ast::{Bounds, Ident};
use crate::source::Span;
use crate::types::declarations::{BuiltInTrait, OpaqueDef, TraitBound};
use crate::types::ty::{LifetimeRef, ObjectTraits, Ty, TyHead};
use faultline_base::Result;
use std::cell::OnceCell;

impl TypeScope<'_> {
    /// Reads a `dyn`. If it names no lifetime, it gets `outlived`, which is that of the reference around it.
    pub(super) fn trait_object(&mut self, given: &Bounds, outlived: Option<LifetimeRef>, span: Span) -> Result<Ty> {
        if given.lifetimes.len() > 1 || given.may_be_unsized || given.captured.is_some() {
            return Err(span.mistake("a dyn lists only traits, and at most one lifetime"));
        }
        let declarations = self.names.declarations;
        let written = given.lifetimes.first().map(|lifetime| self.lifetime(Some(lifetime), span)).transpose()?;
        // `Self` is not among the arguments of a trait object. `!` holds its place while the bounds are read.
        let stand_in = Ty::from(TyHead::Never);
        let binder: Vec<_> = given.traits.iter().flat_map(|bound| bound.binder.clone()).collect();
        let (listed, own) = self.in_binder(&binder, |scope| {
            given
                .traits
                .iter()
                .map(|bound| scope.open_bounds(stand_in.clone(), &bound.path))
                .collect::<Result<Vec<_>>>()
        })?;

        let mut traits = ObjectTraits { principal: None, is_send: false, is_sync: false };
        let mut lifetimes =
            vec![outlived.unwrap_or(if self.is_in_body { LifetimeRef::Erased } else { LifetimeRef::Static })];
        let mut args = Vec::new();
        for bounds in listed {
            let declared = &declarations.traits[bounds[0].of_trait];
            match (declared.built_in, declared.name.as_str()) {
                (Some(BuiltInTrait::Auto), "Send") => traits.is_send = true,
                (Some(BuiltInTrait::Auto), _) => traits.is_sync = true,
                _ if traits.principal.is_some() => {
                    return Err(span.mistake("a dyn can have only one trait besides Send and Sync"));
                }
                _ => {
                    traits.principal = Some(bounds[0].of_trait);
                    lifetimes.extend(&bounds[0].lifetimes);
                    args = self.object_arguments(&bounds, span)?;
                    let implied = declarations.with_supertraits([bounds[0].clone()]);
                    let is_static = |bound: &TraitBound| {
                        let outlives = &declarations.traits[bound.of_trait].generics.type_outlives;
                        outlives.contains(&(TyHead::Parameter(TypeParameterId::SELF).into(), LifetimeRef::Static))
                    };
                    if implied.iter().any(is_static) {
                        lifetimes[0] = LifetimeRef::Static;
                    }
                }
            }
        }
        if let Some(written) = written {
            lifetimes[0] = written;
        }
        Ok(Ty::new(TyHead::Dyn(traits), lifetimes, args).closed(own))
    }

    /// Returns the arguments of a trait object's type, in the order that `TyHead::Dyn` describes.
    fn object_arguments(&self, written: &[TraitBound], span: Span) -> Result<Vec<Ty>> {
        let declarations = self.names.declarations;
        let mut args = written[0].args[1..].to_vec();
        for implied in declarations.with_supertraits([written[0].without_bindings()]) {
            let given = written.iter().find(|bound| bound.is_like(&implied));
            for (id, associated) in declarations.traits[implied.of_trait].types.iter_enumerated() {
                match given.and_then(|given| given.binding(id)) {
                    _ if implied.binding(id).is_some() => {}
                    Some(value) => args.push(value.clone()),
                    None => {
                        return Err(span.mistake(format!(
                            "this dyn must give its associated type, as in <{} = …>",
                            associated.name
                        )));
                    }
                }
            }
        }
        if written[0].args[1..].iter().any(|arg| arg.head == TyHead::Never) {
            return Err(span.mistake("this dyn must give the trait's type parameter, whose default is Self"));
        }
        Ok(args)
    }

    pub(super) fn impl_trait_type(&mut self, given: &Bounds, span: Span) -> Result<Ty> {
        match self.impl_trait {
            _ if given.traits.is_empty() => Err(span.mistake("impl needs a trait after it")),
            ImplTrait::Parameter if given.captured.is_none() => self.anonymous_parameter(given, span),
            ImplTrait::Opaque => self.opaque(given, span),
            ImplTrait::InTrait => Err(span.unsupported("an impl Trait that a trait's function returns")),
            _ => Err(span.mistake("impl Trait can stand only among a function's parameters, or in its return type")),
        }
    }

    fn anonymous_parameter(&mut self, given: &Bounds, span: Span) -> Result<Ty> {
        self.check_room(span)?;
        let id = self.generics.types.push(format!("impl {}", given.traits[0].path.text()));
        let ty = Ty::from(TyHead::Parameter(id));
        let seen = self.seen.len();
        let promises = self.with_elision(Elision::Forbidden, |scope| scope.promises(&ty, given))?;
        // The lifetimes in here are no candidates for an elided one in the output.
        self.seen.truncate(seen);
        self.generics.bounds.extend(promises.bounds);
        self.generics.type_outlives.extend(promises.outlives.into_iter().map(|lifetime| (ty.clone(), lifetime)));
        Ok(ty)
    }

    fn opaque(&mut self, given: &Bounds, span: Span) -> Result<Ty> {
        // The type's own arguments depend on its bounds, so `!` holds its place while they are read.
        let mut promises = self.promises(&TyHead::Never.into(), given)?;
        let mut mentioned = promises.outlives.clone();
        for bound in &promises.bounds {
            mentioned.extend(bound.lifetimes.iter().copied().chain(bound.types().flat_map(Ty::all_lifetimes)));
        }
        let captured = match &given.captured {
            Some(names) => self.listed_captures(names, &mentioned, span)?,
            None if self.edition >= Edition::Rust2024 => self.generics.own_lifetimes(),
            None => mentioned,
        };
        let mut lifetimes = self.generics.own_lifetimes();
        for lifetime in lifetimes.iter_mut().filter(|lifetime| !captured.contains(lifetime)) {
            *lifetime = LifetimeRef::Static;
        }
        let id = OpaqueId::new(self.names.declarations.opaques.len() + self.opaques.len());
        let ty = Ty::new(TyHead::Opaque(id), lifetimes, self.generics.own_types());
        for bound in &mut promises.bounds {
            bound.args =
                bound.args.iter().map(|arg| if arg.head == TyHead::Never { ty.clone() } else { arg.clone() }).collect();
        }
        self.opaques.push(OpaqueDef { ty: ty.clone(), promises, hidden: OnceCell::new() });
        Ok(ty)
    }

    /// Reads a `use<…>`, which must list every type parameter, and every lifetime that the bounds mention.
    fn listed_captures(&mut self, names: &[Ident], mentioned: &[LifetimeRef], span: Span) -> Result<Vec<LifetimeRef>> {
        let (lifetimes, types): (Vec<_>, Vec<_>) = names.iter().partition(|name| name.text.starts_with('\''));
        let captured = lifetimes.into_iter().map(|name| self.lifetime(Some(name), span)).collect::<Result<Vec<_>>>()?;
        let lists_all_types = types.len() == self.generics.types.len()
            && self.generics.types.iter().all(|known| types.iter().any(|name| name.text == *known));
        let is_listed =
            |lifetime: &LifetimeRef| !matches!(lifetime, LifetimeRef::Parameter(_)) || captured.contains(lifetime);
        if !lists_all_types || !mentioned.iter().all(is_listed) {
            return Err(span.mistake("use<…> must list each type parameter, and each lifetime that is in the bounds"));
        }
        Ok(captured)
    }
}
