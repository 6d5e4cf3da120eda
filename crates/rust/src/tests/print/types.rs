//! Prints types with their lifetimes, which the checker's own messages leave out.

use super::{enclosed, list, mutability};
use crate::constraints::parameter_of;
use crate::ids::LifetimeId;
use crate::types::declarations::{DeclarationTable, GenericsDef, TraitBound};
use crate::types::ty::{LifetimeRef, Ty, TyHead};

/// Prints the types of one item. An elided parameter is `'_N` and a variable is `'?N`, where N is its `LifetimeId`.
/// A lifetime that a `for<…>` binds is `'^DEPTH.INDEX`.
pub struct FullTypePrinter<'a> {
    pub declarations: &'a DeclarationTable,
    pub generics: &'a GenericsDef,
}

impl FullTypePrinter<'_> {
    pub fn lifetime_id(&self, id: LifetimeId) -> String {
        let Some(parameter) = parameter_of(id) else { return "'static".into() };
        match self.generics.lifetimes.get(parameter) {
            Some(declared) => declared.name.clone().unwrap_or_else(|| format!("'_{}", id.index())),
            None => format!("'?{}", id.index()),
        }
    }

    pub fn lifetime(&self, lifetime: LifetimeRef) -> String {
        match lifetime {
            LifetimeRef::Static => "'static".into(),
            LifetimeRef::Parameter(id) => self.lifetime_id(LifetimeId::new(1 + id.index())),
            LifetimeRef::Variable(id) => {
                self.lifetime_id(LifetimeId::new(1 + self.generics.lifetimes.len() + id.index()))
            }
            LifetimeRef::Erased => "'_".into(),
            LifetimeRef::Bound { depth, index } => format!("'^{depth}.{index}"),
            LifetimeRef::Placeholder(number) => format!("'!{number}"),
        }
    }

    pub fn ty(&self, ty: &Ty) -> String {
        let mut parts: Vec<String> = ty.lifetimes.iter().map(|&lifetime| self.lifetime(lifetime)).collect();
        parts.extend(ty.args.iter().map(|arg| self.ty(arg)));
        match ty.head {
            TyHead::Scalar(scalar) => scalar.name().into(),
            TyHead::Str => "str".into(),
            TyHead::Never => "!".into(),
            TyHead::Tuple if parts.len() == 1 => format!("({},)", parts[0]),
            TyHead::Tuple => format!("({})", parts.join(", ")),
            TyHead::Reference(is_mutable) => format!("&{} {}{}", parts[0], mutability(is_mutable), parts[1]),
            TyHead::Array | TyHead::Slice => format!("[{}]", parts.join("; ")),
            TyHead::Length(length) => length.to_string(),
            TyHead::Adt(id) => self.declarations.adts[id].name.clone() + &enclosed("<", parts.join(", "), ">"),
            TyHead::Parameter(id) => self.generics.types[id].clone(),
            TyHead::Associated(of_trait, id) => {
                format!("{}::{}", parts[0], self.declarations.traits[of_trait].types[id].name)
            }
            TyHead::Opaque(id) => format!("impl#{}{}", id.index(), enclosed("<", parts.join(", "), ">")),
            TyHead::Dyn(traits) => {
                let name = list(traits.principal, |id| self.declarations.traits[id].name.clone());
                format!("dyn {name}{} + {}", enclosed("<", parts[1..].join(", "), ">"), parts[0])
            }
            TyHead::FnPointer => format!("fn({}) -> {}", parts[..parts.len() - 1].join(", "), parts[parts.len() - 1]),
            TyHead::FnItem(id) => {
                format!("fn {}{}", self.declarations.functions[id].name, enclosed("<", parts.join(", "), ">"))
            }
            TyHead::Closure(start) => format!("closure@{}<{}>", start.line, parts.join(", ")),
            TyHead::Variable(_) | TyHead::Hole => "_".into(),
        }
    }

    pub fn bound(&self, bound: &TraitBound) -> String {
        let declared = &self.declarations.traits[bound.of_trait];
        let mut parts: Vec<String> = bound.args[1..].iter().map(|arg| self.ty(arg)).collect();
        parts.extend(
            bound.bindings.iter().map(|(id, value)| format!("{} = {}", declared.types[*id].name, self.ty(value))),
        );
        format!("{}: {}{}", self.ty(&bound.args[0]), declared.name, enclosed("<", parts.join(", "), ">"))
    }

    /// Returns the names of the lifetime parameters, followed by those of the type parameters.
    pub fn parameters(&self) -> Vec<String> {
        let lifetimes = self.generics.own_lifetimes().into_iter().map(|lifetime| self.lifetime(lifetime));
        lifetimes.chain(self.generics.types.iter().cloned()).collect()
    }

    pub fn where_clause(&self) -> String {
        let GenericsDef { bounds, outlives, type_outlives, .. } = self.generics;
        let clauses = [
            list(bounds, |bound| self.bound(bound)),
            list(outlives, |&(longer, shorter)| format!("{}: {}", self.lifetime(longer), self.lifetime(shorter))),
            list(type_outlives, |(ty, shorter)| format!("{}: {}", self.ty(ty), self.lifetime(*shorter))),
        ];
        enclosed(" where ", list(clauses.iter().filter(|clause| !clause.is_empty()), String::clone), "")
    }
}
