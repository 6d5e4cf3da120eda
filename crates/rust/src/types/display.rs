//! Types and bounds as rustc prints them.

use super::declarations::{BuiltInTrait, DeclarationTable, GenericsDef, TraitBound};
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
            TyHead::Associated(of_trait, id) => {
                format!("{}::{}", self.ty(&ty.args[0]), self.declarations.traits[of_trait].types[id].name)
            }
            TyHead::Opaque(_) => {
                let bounds = self.declarations.promises_of(ty).and_then(|promises| promises.bounds.first());
                format!("impl {}", bounds.map_or("Trait", |bound| &self.declarations.traits[bound.of_trait].name))
            }
            TyHead::Dyn(traits) => {
                let principal = traits.principal.map(|id| self.declarations.traits[id].name.as_str());
                let names = [principal, traits.is_send.then_some("Send"), traits.is_sync.then_some("Sync")];
                format!("dyn {}", names.into_iter().flatten().collect::<Vec<_>>().join(" + "))
            }
            TyHead::FnPointer => {
                let (inputs, output) = ty.inputs_and_output();
                self.callable("fn", inputs, Some(output))
            }
            TyHead::FnItem(id) => format!("the function {}", self.declarations.functions[id].name),
            TyHead::Closure(start) => format!("the closure on line {}", start.line),
            TyHead::Hole => "_".into(),
        }
    }

    /// Prints the trait of a bound, without the type that must implement it.
    pub fn required(&self, bound: &TraitBound) -> String {
        let declared = &self.declarations.traits[bound.of_trait];
        if let Some(BuiltInTrait::Callable(_)) = declared.built_in {
            return self.callable(
                &declared.name,
                &bound.args[1].args,
                bound.bindings.first().map(|(_, output)| output),
            );
        }
        let others = if bound.args.iter().all(|arg| arg == bound.subject()) { &[] } else { &bound.args[1..] };
        let mut parts: Vec<String> = others.iter().map(|ty| self.ty(ty)).collect();
        for (id, value) in bound.bindings.iter().filter(|(_, value)| !matches!(value.head, TyHead::Variable(_))) {
            parts.push(format!("{} = {}", declared.types[*id].name, self.ty(value)));
        }
        if parts.is_empty() { declared.name.clone() } else { format!("{}<{}>", declared.name, parts.join(", ")) }
    }

    fn callable(&self, name: &str, inputs: &[Ty], output: Option<&Ty>) -> String {
        match output.filter(|output| !output.is_unit()) {
            Some(output) => format!("{name}({}) -> {}", self.list(inputs), self.ty(output)),
            None => format!("{name}({})", self.list(inputs)),
        }
    }

    fn applied(&self, name: &str, args: &[Ty]) -> String {
        if args.is_empty() { name.into() } else { format!("{name}<{}>", self.list(args)) }
    }

    fn list(&self, types: &[Ty]) -> String {
        types.iter().map(|ty| self.ty(ty)).collect::<Vec<_>>().join(", ")
    }
}
