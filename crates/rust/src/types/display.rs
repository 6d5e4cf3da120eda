//! Types and bounds as rustc prints them.

use super::declarations::{Bound, Declarations, Generics};
use super::ty::{Head, Ty};

pub struct Printer<'a> {
    pub declarations: &'a Declarations,
    pub generics: &'a Generics,
    /// What to call a type that is not known yet.
    pub variable: &'a dyn Fn(u32) -> &'static str,
}

impl Printer<'_> {
    pub fn ty(&self, ty: &Ty) -> String {
        match ty.head {
            Head::Scalar(scalar) => scalar.name().into(),
            Head::Str => "str".into(),
            Head::Never => "!".into(),
            Head::Tuple if ty.args.len() == 1 => format!("({},)", self.list(&ty.args)),
            Head::Tuple => format!("({})", self.list(&ty.args)),
            Head::Reference(is_mutable) => format!("&{}{}", if is_mutable { "mut " } else { "" }, self.list(&ty.args)),
            Head::Array => format!("[{}; {}]", self.ty(&ty.args[0]), self.ty(&ty.args[1])),
            Head::Length(length) => length.to_string(),
            Head::Slice => format!("[{}]", self.list(&ty.args)),
            Head::Adt(id) => self.applied(&self.declarations.adts[id].name, &ty.args),
            Head::Parameter(index) => self.generics.types.get(index as usize).map_or("_", String::as_str).into(),
            Head::Variable(index) => (self.variable)(index).into(),
            Head::Associated(..) | Head::Hole => "_".into(),
        }
    }

    /// The trait, without the type that is bound by it.
    pub fn required(&self, bound: &Bound) -> String {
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
