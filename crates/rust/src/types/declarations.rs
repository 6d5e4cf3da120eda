//! What the library and the program declare, with every name resolved. An item is known by its place in its list.

use super::ty::{Head, Region, Ty};
use crate::parse::ast::{FunctionKind, Shape};
use crate::source::Span;
use std::collections::HashMap;
use std::rc::Rc;

/// `args[0]: Trait<args[1..], Associated = …>`
#[derive(Clone, Debug)]
pub struct Bound {
    pub of_trait: usize,
    pub args: Vec<Ty>,
    pub bindings: Vec<(usize, Ty)>,
}

impl Bound {
    pub fn new(of_trait: usize, args: Vec<Ty>) -> Self {
        Self { of_trait, args, bindings: Vec::new() }
    }

    pub fn map(&self, mut change: impl FnMut(&Ty) -> Ty) -> Self {
        let args = self.args.iter().map(&mut change).collect();
        let bindings = self.bindings.iter().map(|(index, ty)| (*index, change(ty))).collect();
        Self { of_trait: self.of_trait, args, bindings }
    }
}

#[derive(Clone)]
pub struct RegionParameter {
    /// None if it was left out.
    pub name: Option<String>,
}

/// Those of a method start with those of its impl or trait.
#[derive(Clone, Default)]
pub struct Generics {
    pub regions: Vec<RegionParameter>,
    pub types: Vec<String>,
    pub bounds: Vec<Bound>,
    /// Each says that the first outlives the second.
    pub outlives: Vec<(Region, Region)>,
    pub type_outlives: Vec<(Ty, Region)>,
}

impl Generics {
    pub fn own_regions(&self) -> Vec<Region> {
        (0..self.regions.len() as u32).map(Region::Parameter).collect()
    }

    pub fn own_types(&self) -> Vec<Ty> {
        (0..self.types.len() as u32).map(|index| Head::Parameter(index).into()).collect()
    }
}

#[derive(Clone)]
pub struct Variant {
    pub name: String,
    pub shape: Shape,
    pub fields: Vec<(String, Ty)>,
}

/// A struct, which has one variant, or an enum.
#[derive(Clone, Default)]
pub struct Adt {
    pub name: String,
    pub span: Span,
    pub is_enum: bool,
    pub generics: Generics,
    pub variants: Vec<Variant>,
    /// Its fields only stand for what it holds, and a program cannot name them.
    pub is_opaque: bool,
    /// The program declares it, and not the library.
    pub is_own: bool,
    /// It owns its fields through a pointer.
    pub is_on_heap: bool,
    /// It can be changed through a shared reference.
    pub is_cell: bool,
    /// There is an `impl Drop` for it.
    pub has_destructor: bool,
    /// A lifetime is missing from it (E0106).
    pub is_flawed: bool,
    /// What follows from its fields.
    pub summary: Summary,
}

#[derive(Clone, Default, PartialEq)]
pub struct Summary {
    /// For each lifetime parameter, and then for each type parameter.
    pub variances: Vec<Variance>,
    /// The same: what dropping a value does with it.
    pub drop_uses: Vec<DropUse>,
    pub always_needs_drop: bool,
    /// For each type parameter: whether a value of it lies within the value itself, and not behind a pointer.
    pub is_in_place: Vec<bool>,
    /// Parameters, counted as above, that must outlive a lifetime for the fields to make sense.
    pub outlives: Vec<(usize, Region)>,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Variance {
    Unused,
    /// A longer lifetime will do for a shorter one.
    Covariant,
    Invariant,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum DropUse {
    None,
    /// Values of the type are dropped in turn.
    Drops,
    /// A destructor may use it in any way.
    Uses,
}

#[derive(Clone)]
pub struct Trait {
    pub name: String,
    /// Its bounds are its supertraits.
    pub generics: Generics,
    pub defaults: Vec<Option<Ty>>,
    pub types: Vec<String>,
    /// The prelude has all of its impls for the types there, so a type that has none does not implement it.
    pub is_complete: bool,
}

pub struct Impl {
    pub generics: Generics,
    /// Its bindings are the impl's associated types.
    pub header: Bound,
}

#[derive(Clone)]
pub struct Function {
    pub name: String,
    pub kind: FunctionKind,
    pub generics: Generics,
    /// The type of its impl, or a trait's `Self`.
    pub owner: Option<Ty>,
    pub of_trait: Option<usize>,
    /// How many of its lifetimes, and of its types, are the owner's.
    pub inherited: (usize, usize),
    pub has_self: bool,
    pub inputs: Vec<Ty>,
    pub output: Ty,
    /// A lifetime is missing from it (E0106).
    pub is_flawed: bool,
}

#[derive(Clone)]
pub enum Definition {
    Adt(usize),
    Variant(usize, usize),
    Trait(usize),
    Function(usize),
    Alias(Ty),
    Module(String),
}

#[derive(Clone, Default)]
pub struct Declarations {
    pub adts: Vec<Rc<Adt>>,
    pub traits: Vec<Rc<Trait>>,
    /// For each trait.
    pub impls: Vec<Rc<Vec<Rc<Impl>>>>,
    pub functions: Vec<Rc<Function>>,
    /// Shared with the library until a program adds to them.
    pub library: Rc<LibraryNames>,
    /// The program's functions that belong to a type, by name.
    pub methods: HashMap<String, Vec<usize>>,
    /// The program's names, each with the block in which it is known.
    pub names: HashMap<String, Vec<(Span, Definition)>>,
    /// The program has a `use std::…::*`, which brings in more than the prelude declares.
    pub imports_a_whole_module: bool,
}

#[derive(Clone, Default)]
pub struct LibraryNames {
    /// Each with its module.
    pub items: HashMap<String, (String, Definition)>,
    /// Those that need no `use`.
    pub prelude: HashMap<String, Definition>,
    pub methods: HashMap<String, Vec<usize>>,
}

impl Declarations {
    /// The place of one of the library's items in its list. A test makes sure of each name that the checker asks for.
    pub fn known(&self, name: &str) -> usize {
        match self.library.items.get(name) {
            Some((_, Definition::Adt(id) | Definition::Trait(id) | Definition::Function(id))) => *id,
            _ => unreachable!("the prelude declares {name}"),
        }
    }

    pub fn bound(&self, name: &str, args: Vec<Ty>) -> Bound {
        Bound::new(self.known(name), args)
    }

    pub fn adt_of(&self, ty: &Ty) -> Option<&Adt> {
        if let Head::Adt(id) = ty.head { Some(&self.adts[id]) } else { None }
    }

    pub fn is_box(&self, ty: &Ty) -> bool {
        self.adt_of(ty).is_some_and(|adt| adt.is_on_heap && adt.name == "Box")
    }

    /// The type of a field of a struct, an enum or a tuple.
    pub fn field(&self, ty: &Ty, variant: usize, index: usize) -> Ty {
        match self.adt_of(ty) {
            Some(adt) => adt.variants[variant].fields[index].1.substituted(&ty.regions, &ty.args),
            None => ty.args[index].clone(),
        }
    }

    pub fn methods_named(&self, name: &str) -> impl Iterator<Item = usize> {
        [&self.methods, &self.library.methods].map(|methods| methods.get(name)).into_iter().flatten().flatten().copied()
    }
}
