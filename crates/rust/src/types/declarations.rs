//! What the library and the program declare, with every name resolved.

pub use super::bounds::TraitBound;
use super::lazy_table::LazyTable;
use super::scopes::{NameTable, Namespace, Resolution, Scope, Visibility};
use super::ty::{LifetimeRef, Ty, TyHead};
pub use super::variance::Variance;
use crate::ids::{
    AdtId, AliasId, AssociatedTypeId, FieldId, FunctionId, LifetimeParameterId, OpaqueId, ScopeId, TraitId,
    TypeParameterId, VariantId,
};
use crate::parse::ast::{FunctionKind, VariantShape};
use crate::source::Span;
use index_vec::IndexVec;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::cell::OnceCell;
use std::rc::Rc;

#[derive(Clone, Serialize, Deserialize)]
pub struct LifetimeParameter {
    /// The name, or None for an elided lifetime.
    pub name: Option<String>,
}

/// The parameters and bounds of an item. A method's generics start with those of its impl or trait.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct GenericsDef {
    pub lifetimes: IndexVec<LifetimeParameterId, LifetimeParameter>,
    pub types: IndexVec<TypeParameterId, String>,
    /// Those of the type parameters that are constants, as in `const N: usize`.
    pub constants: Vec<TypeParameterId>,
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

#[derive(Clone, Serialize, Deserialize)]
pub struct VariantDef {
    pub name: String,
    pub shape: VariantShape,
    pub fields: IndexVec<FieldId, FieldDef>,
    /// The function that the name of a variant with numbered fields stands for, as in `.map(Some)`.
    pub constructor: Option<FunctionId>,
    /// The number that a cast gives.
    pub number: i64,
    /// Whether the variant is marked `#[default]`.
    pub is_default: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct FieldDef {
    pub name: String,
    pub ty: Ty,
    pub visibility: Visibility,
}

/// A struct, which has one variant, or an enum.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct AdtDef {
    pub name: String,
    pub span: Span,
    pub is_enum: bool,
    pub generics: GenericsDef,
    /// The default of each type parameter, if it has one.
    pub defaults: Vec<Option<Ty>>,
    pub variants: IndexVec<VariantId, VariantDef>,
    /// Whether this is a library type whose fields a program cannot name.
    pub is_opaque: bool,
    /// Whether the program declares the type, and not the library.
    pub is_user_defined: bool,
    /// Whether the type owns its fields through a pointer.
    pub is_on_heap: bool,
    /// Whether a value can be changed through a shared reference.
    pub is_cell: bool,
    /// Whether what the type points at can become a slice or a trait object, as with `Box` and `Rc`.
    pub is_pointer: bool,
    /// Whether the type is `PhantomData`, which only pretends to hold a value of its argument.
    pub is_phantom: bool,
    /// Whether a `#[repr]` fixes how the type is laid out in bytes.
    pub has_repr: bool,
    /// Whether the type has an `impl Drop`.
    pub has_destructor: bool,
    /// Whether the type of a field lacks a lifetime (E0106).
    pub lacks_lifetime: bool,
    pub properties: AdtProperties,
}

impl AdtDef {
    /// Returns whether the type's name is also a value, as in `Point(1, 2)` or `Unit`.
    pub fn has_a_constructor(&self, in_library: bool) -> bool {
        !self.is_enum
            && (in_library || !self.is_opaque)
            && self.variants.iter().any(|only| only.shape != VariantShape::Named)
    }

    pub fn field_types(&self) -> impl Iterator<Item = &Ty> {
        self.variants.iter().flat_map(|variant| &variant.fields).map(|field| &field.ty)
    }
}

/// The properties of a struct or an enum that follow from its fields.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct AdtProperties {
    /// The variance of each lifetime parameter, and then of each type parameter.
    pub variances: Vec<Variance>,
    /// What dropping a value does with each parameter, in the order of `variances`.
    pub drop_uses: Vec<DropUse>,
    pub always_needs_drop: bool,
    /// Whether a field holds an associated type, at any depth. What a drop does then depends on that type's value.
    pub holds_associated_types: bool,
    /// For each type parameter, whether its values are stored inline, and not behind a pointer.
    pub is_in_place: Vec<bool>,
    /// The parameters that must outlive a lifetime for the fields to be well formed, by their index in `variances`.
    pub outlives: Vec<(usize, LifetimeRef)>,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
pub enum DropUse {
    None,
    /// Values of the parameter's type are dropped in turn.
    Drops,
    /// A destructor may use the parameter in any way.
    Uses,
}

/// How a closure is called, from the least demanding way to the most.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
pub enum CallKind {
    Fn,
    FnMut,
    FnOnce,
}

impl CallKind {
    pub const ALL: [Self; 3] = [Self::Fn, Self::FnMut, Self::FnOnce];

    pub fn trait_name(self) -> &'static str {
        ["Fn", "FnMut", "FnOnce"][self as usize]
    }

    /// Names the library's type that stands for this kind among a closure's arguments.
    pub fn marker_name(self) -> &'static str {
        ["OnlyReads", "Changes", "Consumes"][self as usize]
    }
}

/// The traits that some types have without an impl.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum BuiltInTrait {
    Sized,
    /// `Send` or `Sync`, which a type has if all its fields do.
    Auto,
    /// `Copy` or `Clone`, which tuples, functions and closures can have.
    Duplicable,
    /// A trait such as `Debug`, which a short tuple has if all its fields do.
    OfTuples,
    Callable(CallKind),
    /// Says that a closure's kind allows it to be called in this way. E0525 is the failure of such a bound.
    ClosureKind(CallKind),
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct TraitDef {
    pub name: String,
    /// The trait's generics. The bounds on `Self` among them are its supertraits.
    pub generics: GenericsDef,
    /// The default of each type parameter, if it has one.
    pub defaults: Vec<Option<Ty>>,
    pub types: IndexVec<AssociatedTypeId, AssociatedTypeDef>,
    /// The trait's functions and constants.
    pub functions: Vec<FunctionId>,
    pub built_in: Option<BuiltInTrait>,
    /// Whether the library lists every impl for its own types, so that a missing impl is the program's mistake.
    pub is_complete: bool,
    pub is_user_defined: bool,
    /// Whether the supertraits and the defaults have been resolved yet.
    pub has_header: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct AssociatedTypeDef {
    pub name: String,
    pub promises: Promises,
}

/// What is known of a type that is itself hidden, such as an associated type or an `impl Trait`.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Promises {
    pub bounds: Vec<TraitBound>,
    /// The lifetimes that the type outlives.
    pub outlives: Vec<LifetimeRef>,
}

/// An `impl Trait` in a return type. Its types are written with the generics of its function.
#[derive(Clone, Serialize, Deserialize)]
pub struct OpaqueDef {
    pub ty: Ty,
    pub promises: Promises,
    /// The type that the function really returns, once its body has been inferred. Only `Send` and `Sync` see it.
    #[serde(skip)]
    pub hidden: OnceCell<Ty>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct AliasDef {
    pub name: String,
    pub generics: GenericsDef,
    pub defaults: Vec<Option<Ty>>,
    /// The type that the alias stands for, once that has been resolved.
    pub ty: Option<Ty>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ImplDef {
    pub generics: GenericsDef,
    /// The bound that the impl proves. Its bindings are the impl's associated types.
    pub header: TraitBound,
    /// Whether this is an impl such as `!Send`, which says that the bound does not hold.
    pub is_negative: bool,
    /// The functions and constants that the impl gives. This is None for a derived impl.
    pub functions: Option<Vec<FunctionId>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct FunctionDef {
    pub name: String,
    pub kind: FunctionKind,
    pub visibility: Visibility,
    pub generics: GenericsDef,
    /// The type of the function's impl, or `Self` in a trait. A free function has none.
    pub owner: Option<Ty>,
    pub container: Container,
    pub inherited: Inherited,
    /// The number of type parameters at the end that stand for an `impl Trait` among the inputs.
    pub anonymous_types: usize,
    pub has_self: bool,
    /// Whether the function has a body. In a trait, that makes it optional for an impl.
    pub has_body: bool,
    pub is_const: bool,
    pub inputs: Vec<Ty>,
    pub output: Ty,
    /// Each `impl Trait` in the output.
    pub opaques: Vec<OpaqueId>,
    /// Whether the signature lacks a lifetime (E0106).
    pub lacks_lifetime: bool,
}

/// What a function is declared in.
#[derive(Clone, Default, Serialize, Deserialize)]
pub enum Container {
    /// A module, or an impl without a trait.
    #[default]
    Plain,
    /// The declaration of a trait. The bound is that of `Self`.
    Trait(TraitBound),
    /// An impl of a trait, with its header. A call names the trait's function, and never this one.
    TraitImpl(TraitBound),
}

impl Container {
    pub fn bound(&self) -> Option<&TraitBound> {
        match self {
            Self::Plain => None,
            Self::Trait(bound) | Self::TraitImpl(bound) => Some(bound),
        }
    }
}

/// How many of a function's parameters and bounds come from its impl or its trait.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Inherited {
    pub lifetimes: usize,
    pub types: usize,
    pub bounds: usize,
    pub outlives: usize,
    pub type_outlives: usize,
}

impl Inherited {
    pub fn all_of(generics: &GenericsDef) -> Self {
        Self {
            lifetimes: generics.lifetimes.len(),
            types: generics.types.len(),
            bounds: generics.bounds.len(),
            outlives: generics.outlives.len(),
            type_outlives: generics.type_outlives.len(),
        }
    }
}

impl FunctionDef {
    /// Makes a function without generics or inputs that returns `()`, for the caller to fill in.
    pub fn named(name: &str, kind: FunctionKind) -> Self {
        Self {
            name: name.into(),
            kind,
            visibility: Visibility::Everywhere,
            generics: GenericsDef::default(),
            owner: None,
            container: Container::Plain,
            inherited: Inherited::default(),
            anonymous_types: 0,
            has_self: false,
            has_body: true,
            is_const: false,
            inputs: Vec::new(),
            output: Ty::unit(),
            opaques: Vec::new(),
            lacks_lifetime: false,
        }
    }

    /// Returns the trait that declares this function.
    pub fn of_trait(&self) -> Option<TraitId> {
        if let Container::Trait(bound) = &self.container { Some(bound.of_trait) } else { None }
    }

    /// Returns whether each call may choose this lifetime anew, even through a value that holds the function. That is
    /// so for a lifetime of the function's own that is in an input, and in no bound.
    pub fn is_late_bound(&self, id: LifetimeParameterId) -> bool {
        let lifetime = LifetimeRef::Parameter(id);
        let is_in = |ty: &Ty| ty.any(&mut |part| part.lifetimes.contains(&lifetime));
        let GenericsDef { bounds, outlives, type_outlives, .. } = &self.generics;
        id.index() >= self.inherited.lifetimes
            && self.inputs.iter().any(is_in)
            && !bounds.iter().any(|bound| bound.lifetimes.contains(&lifetime) || bound.types().any(is_in))
            && !outlives.iter().any(|&(longer, shorter)| longer == lifetime || shorter == lifetime)
            && !type_outlives.iter().any(|(ty, shorter)| *shorter == lifetime || is_in(ty))
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(bound(deserialize = "'de: 'static"))]
pub struct DeclarationTable {
    pub adts: IndexVec<AdtId, Rc<AdtDef>>,
    pub traits: IndexVec<TraitId, Rc<TraitDef>>,
    pub impls: LazyTable<TraitId, Vec<Rc<ImplDef>>>,
    pub functions: LazyTable<FunctionId, FunctionDef>,
    pub aliases: IndexVec<AliasId, Rc<AliasDef>>,
    pub opaques: IndexVec<OpaqueId, OpaqueDef>,
    pub scopes: IndexVec<ScopeId, Rc<Scope>>,
    /// The library's names, which all programs share.
    pub library: Rc<LibraryNames>,
    /// The program's functions that belong to a type or a trait, by name.
    pub methods: FxHashMap<String, Vec<FunctionId>>,
    /// Whether the program has a `use std::…::*`, which brings in more than the library declares.
    pub imports_a_whole_module: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct LibraryNames {
    /// The library's items by name, wherever they are. Of several with one name, this has the first.
    pub items: NameTable,
    pub methods: FxHashMap<String, Vec<FunctionId>>,
    /// The number of the library's scopes. The program's outermost scope comes next.
    pub scope_count: usize,
    pub function_count: usize,
}

impl DeclarationTable {
    pub fn add_impl(&mut self, added: Rc<ImplDef>) {
        let of_trait = added.header.of_trait;
        let mut impls = Vec::clone(&self.impls[of_trait]);
        impls.push(added);
        self.impls.set(of_trait, Rc::new(impls));
    }

    fn library_item(&self, name: &str, namespace: Namespace) -> Option<&Resolution> {
        self.library.items.get(name, namespace).map(|binding| &binding.resolution)
    }

    /// Returns a struct or an enum of the library. Panics if the library lacks it, so the name must not be the user's.
    pub fn library_adt(&self, name: &str) -> AdtId {
        match self.library_item(name, Namespace::Types) {
            Some(Resolution::Adt(id)) => *id,
            _ => unreachable!("the library declares {name}"),
        }
    }

    /// Returns a trait of the library, on the same terms as `library_adt`.
    pub fn library_trait(&self, name: &str) -> TraitId {
        match self.library_item(name, Namespace::Types) {
            Some(Resolution::Trait(id)) => *id,
            _ => unreachable!("the library declares {name}"),
        }
    }

    /// Returns a function of the library, on the same terms as `library_adt`.
    pub fn library_function(&self, name: &str) -> FunctionId {
        match self.library_item(name, Namespace::Values) {
            Some(Resolution::Function(id)) => *id,
            _ => unreachable!("the library declares {name}"),
        }
    }

    /// Builds a bound on the library's trait of this name.
    pub fn bound(&self, name: &str, args: Vec<Ty>) -> TraitBound {
        TraitBound::new(self.library_trait(name), args)
    }

    pub fn marker_of(&self, kind: CallKind) -> Ty {
        TyHead::Adt(self.library_adt(kind.marker_name())).into()
    }

    pub fn adt_of(&self, ty: &Ty) -> Option<&AdtDef> {
        if let TyHead::Adt(id) = ty.head { Some(&self.adts[id]) } else { None }
    }

    pub fn is_box(&self, ty: &Ty) -> bool {
        self.adt_of(ty).is_some_and(|adt| adt.is_pointer && adt.name == "Box")
    }

    /// Returns the type of a field of a struct, an enum or a tuple. It may hold associated types.
    pub fn field(&self, ty: &Ty, variant: VariantId, index: FieldId) -> Ty {
        match self.adt_of(ty) {
            Some(adt) => adt.variants[variant].fields[index].ty.substituted(&ty.lifetimes, &ty.args),
            None => ty.args[index.index()].clone(),
        }
    }

    /// Returns what is promised of an associated type or an `impl Trait`, in terms of the generics that declare it.
    pub fn promises_of(&self, ty: &Ty) -> Option<&Promises> {
        match ty.head {
            TyHead::Associated(of_trait, id) => Some(&self.traits[of_trait].types[id].promises),
            TyHead::Opaque(id) => self.opaques.get(id).map(|opaque| &opaque.promises),
            _ => None,
        }
    }

    /// Returns the methods of this name, the program's before the library's.
    pub fn methods_named(&self, name: &str) -> impl Iterator<Item = FunctionId> + Clone {
        let own = self.methods.get(name).into_iter().flatten();
        let of_library = self.library.methods.get(name).into_iter().flatten();
        own.chain(of_library).copied()
    }
}
