//! Types and bounds as rustc prints them.

use super::declarations::{DeclarationTable, GenericsDef, TraitBound};
use super::ty::{Ty, TyHead};
use crate::ids::TypeVariableId;

pub struct TypePrinter<'a> {
    pub declarations: &'a DeclarationTable,
    pub generics: &'a GenericsDef,
    /// Returns the name to print for a type that is not known yet.
    pub variable: &'a dyn Fn(TypeVariableId) -> &'static str,
}

impl TypePrinter<'_> {
    pub fn ty(&self, ty: &Ty) -> String {
        match ty.head {
            TyHead::Scalar(scalar) => scalar.name().into(),
            TyHead::Str => "str".into(),
            TyHead::Never => "!".into(),
            TyHead::Tuple if ty.args.len() == 1 => format!("({},)", self.list(&ty.args)),
            TyHead::Tuple => format!("({})", self.list(&ty.args)),
            TyHead::Reference(is_mutable) => {
                format!("&{}{}", if is_mutable { "mut " } else { "" }, self.list(&ty.args))
            }
            TyHead::Array => format!("[{}; {}]", self.ty(&ty.args[0]), self.ty(&ty.args[1])),
            TyHead::Length(length) => length.to_string(),
            TyHead::Slice => format!("[{}]", self.list(&ty.args)),
            TyHead::Adt(id) => self.applied(&self.declarations.adts[id].name, &ty.args),
            TyHead::Parameter(id) => self.generics.types.get(id).map_or("_", String::as_str).into(),
            TyHead::Variable(index) => (self.variable)(index).into(),
            TyHead::Associated(..) | TyHead::Hole => "_".into(),
        }
    }

    /// Prints the trait of a bound, without the type that must implement it.
    pub fn required(&self, bound: &TraitBound) -> String {
        let others = if bound.args.iter().all(|arg| *arg == bound.args[0]) { &[] } else { &bound.args[1..] };
        self.applied(&self.declarations.traits[bound.of_trait].name, others)
    }

    fn applied(&self, name: &str, args: &[Ty]) -> String {
        if args.is_empty() { name.into() } else { format!("{name}<{}>", self.list(args)) }
    }

    fn list(&self, types: &[Ty]) -> String {
        types.iter().map(|ty| self.ty(ty)).collect::<Vec<_>>().join(", ")
    }
}
