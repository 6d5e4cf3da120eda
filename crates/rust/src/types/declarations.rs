//! What the library and the program declare, with every name resolved.

use super::ty::{LifetimeRef, Ty, TyHead};
use crate::ids::{
    AdtId, AssociatedTypeId, FieldId, FunctionId, LifetimeParameterId, TraitId, TypeParameterId, VariantId,
};
use crate::parse::ast::{FunctionKind, VariantShape};
use crate::source::Span;
use index_vec::IndexVec;
use std::collections::HashMap;
use std::rc::Rc;

/// The statement that a type implements a trait: `args[0]: Trait<args[1..], Associated = …>`.
#[derive(Clone, Debug)]
pub struct TraitBound {
    pub of_trait: TraitId,
    pub args: Vec<Ty>,
    pub bindings: Vec<(AssociatedTypeId, Ty)>,
}

impl TraitBound {
    pub fn new(of_trait: TraitId, args: Vec<Ty>) -> Self {
        Self { of_trait, args, bindings: Vec::new() }
    }

    pub fn map(&self, mut change: impl FnMut(&Ty) -> Ty) -> Self {
        let args = self.args.iter().map(&mut change).collect();
        let bindings = self.bindings.iter().map(|(index, ty)| (*index, change(ty))).collect();
        Self { of_trait: self.of_trait, args, bindings }
    }
}

#[derive(Clone)]
pub struct LifetimeParameter {
    /// The name, or None for an elided lifetime.
    pub name: Option<String>,
}

/// The parameters and bounds of an item. A method's generics start with those of its impl or trait.
#[derive(Clone, Default)]
pub struct GenericsDef {
    pub lifetimes: IndexVec<LifetimeParameterId, LifetimeParameter>,
    pub types: IndexVec<TypeParameterId, String>,
    pub bounds: Vec<TraitBound>,
    /// The bounds `'a: 'b`, each as the longer and the shorter lifetime.
    pub outlives: Vec<(LifetimeRef, LifetimeRef)>,
    pub type_outlives: Vec<(Ty, LifetimeRef)>,
}

impl GenericsDef {
    pub fn own_lifetimes(&self) -> Vec<LifetimeRef> {
        self.lifetimes.indices().map(LifetimeRef::Parameter).collect()
    }

    pub fn own_types(&self) -> Vec<Ty> {
        self.types.indices().map(|id| TyHead::Parameter(id).into()).collect()
    }
}

#[derive(Clone)]
pub struct VariantDef {
    pub name: String,
    pub shape: VariantShape,
    pub fields: IndexVec<FieldId, (String, Ty)>,
}

/// A struct, which has one variant, or an enum.
#[derive(Clone, Default)]
pub struct AdtDef {
    pub name: String,
    pub span: Span,
    pub is_enum: bool,
    pub generics: GenericsDef,
    pub variants: IndexVec<VariantId, VariantDef>,
    /// Whether the fields only model what a library type holds, so that a program cannot name them.
    pub is_opaque: bool,
    /// Whether the program declares the type, and not the library.
    pub is_user_defined: bool,
    /// Whether the type owns its fields through a pointer.
    pub is_on_heap: bool,
    /// Whether a value can be changed through a shared reference.
    pub is_cell: bool,
    /// Whether the type has an `impl Drop`.
    pub has_destructor: bool,
    /// Whether the type of a field lacks a lifetime (E0106).
    pub lacks_lifetime: bool,
    pub properties: AdtProperties,
}

/// The properties of a struct or an enum that follow from its fields.
#[derive(Clone, Default, PartialEq)]
pub struct AdtProperties {
    /// The variance of each lifetime parameter, and then of each type parameter.
    pub variances: Vec<Variance>,
    /// What dropping a value does with each parameter, in the order of `variances`.
    pub drop_uses: Vec<DropUse>,
    pub always_needs_drop: bool,
    /// For each type parameter, whether its values are stored inline, and not behind a pointer.
    pub is_in_place: Vec<bool>,
    /// The parameters that must outlive a lifetime for the fields to be well formed, by their index in `variances`.
    pub outlives: Vec<(usize, LifetimeRef)>,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Variance {
    Unused,
    /// A longer lifetime can be used in place of a shorter one.
    Covariant,
    Invariant,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum DropUse {
    None,
    /// Values of the parameter's type are dropped in turn.
    Drops,
    /// A destructor may use the parameter in any way.
    Uses,
}

#[derive(Clone)]
pub struct TraitDef {
    pub name: String,
    /// The trait's generics, whose bounds are its supertraits.
    pub generics: GenericsDef,
    /// The default of each type parameter, if it has one.
    pub defaults: Vec<Option<Ty>>,
    pub types: IndexVec<AssociatedTypeId, String>,
    /// Whether the prelude lists every impl for its own types, so that a missing impl is the program's mistake.
    pub is_complete: bool,
}

pub struct ImplDef {
    pub generics: GenericsDef,
    /// The bound that the impl proves. Its bindings are the impl's associated types.
    pub header: TraitBound,
}

#[derive(Clone)]
pub struct FunctionDef {
    pub name: String,
    pub kind: FunctionKind,
    pub generics: GenericsDef,
    /// The type of the function's impl, or `Self` in a trait. A free function has none.
    pub owner: Option<Ty>,
    pub of_trait: Option<TraitId>,
    /// The number of lifetime parameters that come from the impl or the trait.
    pub inherited_lifetimes: usize,
    /// The number of type parameters that come from the impl or the trait.
    pub inherited_types: usize,
    pub has_self: bool,
    pub inputs: Vec<Ty>,
    pub output: Ty,
    /// Whether the signature lacks a lifetime (E0106).
    pub lacks_lifetime: bool,
}

/// What a name stands for.
#[derive(Clone)]
pub enum Resolution {
    Adt(AdtId),
    Variant(AdtId, VariantId),
    Trait(TraitId),
    Function(FunctionId),
    Alias(Ty),
    Module(String),
}

#[derive(Clone, Default)]
pub struct DeclarationTable {
    pub adts: IndexVec<AdtId, Rc<AdtDef>>,
    pub traits: IndexVec<TraitId, Rc<TraitDef>>,
    pub impls: IndexVec<TraitId, Rc<Vec<Rc<ImplDef>>>>,
    pub functions: IndexVec<FunctionId, Rc<FunctionDef>>,
    /// The library's names, which all programs share.
    pub library: Rc<LibraryNames>,
    /// The program's functions that belong to a type, by name.
    pub methods: HashMap<String, Vec<FunctionId>>,
    /// The program's names, each with the block in which it is in scope.
    pub names: HashMap<String, Vec<(Span, Resolution)>>,
    /// Whether the program has a `use std::…::*`, which brings in more than the prelude declares.
    pub imports_a_whole_module: bool,
}

#[derive(Clone, Default)]
pub struct LibraryNames {
    /// Every item of the library by name, with the module that holds it.
    pub items: HashMap<String, (String, Resolution)>,
    /// The names that are in scope without a `use`.
    pub prelude: HashMap<String, Resolution>,
    pub methods: HashMap<String, Vec<FunctionId>>,
}

impl DeclarationTable {
    /// Returns a struct or an enum of the library. Panics if `prelude.txt` lacks it, so the name must not be the
    /// user's.
    pub fn library_adt(&self, name: &str) -> AdtId {
        match self.library.items.get(name) {
            Some((_, Resolution::Adt(id))) => *id,
            _ => unreachable!("the prelude declares {name}"),
        }
    }

    /// Returns a trait of the library, on the same terms as `library_adt`.
    pub fn library_trait(&self, name: &str) -> TraitId {
        match self.library.items.get(name) {
            Some((_, Resolution::Trait(id))) => *id,
            _ => unreachable!("the prelude declares {name}"),
        }
    }

    /// Returns a function of the library, on the same terms as `library_adt`.
    pub fn library_function(&self, name: &str) -> FunctionId {
        match self.library.items.get(name) {
            Some((_, Resolution::Function(id))) => *id,
            _ => unreachable!("the prelude declares {name}"),
        }
    }

    /// Builds a bound on the library's trait of this name.
    pub fn bound(&self, name: &str, args: Vec<Ty>) -> TraitBound {
        TraitBound::new(self.library_trait(name), args)
    }

    pub fn adt_of(&self, ty: &Ty) -> Option<&AdtDef> {
        if let TyHead::Adt(id) = ty.head { Some(&self.adts[id]) } else { None }
    }

    pub fn is_box(&self, ty: &Ty) -> bool {
        self.adt_of(ty).is_some_and(|adt| adt.is_on_heap && adt.name == "Box")
    }

    /// Returns the type of a field of a struct, an enum or a tuple.
    pub fn field(&self, ty: &Ty, variant: VariantId, index: FieldId) -> Ty {
        match self.adt_of(ty) {
            Some(adt) => adt.variants[variant].fields[index].1.substituted(&ty.lifetimes, &ty.args),
            None => ty.args[index.index()].clone(),
        }
    }

    /// Returns the methods of this name, the program's before the library's.
    pub fn methods_named(&self, name: &str) -> impl Iterator<Item = FunctionId> {
        let own = self.methods.get(name).into_iter().flatten();
        let of_library = self.library.methods.get(name).into_iter().flatten();
        own.chain(of_library).copied()
    }
}
