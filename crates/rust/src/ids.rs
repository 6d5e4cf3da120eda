//! A distinct type for each kind of index, so that one kind cannot be used in place of another.

use index_vec::Idx;
use std::ops::Range;

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)*) => {
        $(index_vec::define_index_type! { $(#[$doc])* pub struct $name = u32; })*
    };
}

ids! {
    /// Identifies a struct or an enum. The library's come before the program's.
    AdtId;
    /// Identifies a trait.
    TraitId;
    /// Identifies a function, a constant or a static.
    FunctionId;
    /// Identifies a type alias.
    AliasId;
    /// Identifies an `impl Trait` in a return type.
    OpaqueId;
    /// Identifies a module, or a block that has items.
    ScopeId;
    /// Identifies a variant within its enum.
    VariantId;
    /// Identifies a field within its variant or tuple, or an element within an array expression.
    FieldId;
    /// Identifies an associated type within its trait.
    AssociatedTypeId;
    /// Identifies a type parameter within the generics of its item.
    TypeParameterId;
    /// Identifies a lifetime parameter within the generics of its item.
    LifetimeParameterId;

    /// Identifies a type that has to be inferred, within one inference table.
    TypeVariableId;
    /// Identifies a lifetime that has to be inferred, within one inference table.
    LifetimeVariableId;
    /// Identifies a trait bound that one trait solver has to prove.
    ObligationId;
    /// Identifies a variable that a pattern binds, within its function.
    VariableId;
    /// Identifies a closure within its function. A closure comes after those that it contains.
    ClosureId;
    /// Identifies a loop or a labelled block, within its function.
    BreakTargetId;

    /// Identifies an open scope by its depth, while a control-flow graph is built.
    DropScopeId;
    /// Identifies a variable or a temporary of a control-flow graph.
    LocalId;
    /// Identifies a node of a control-flow graph. The ids past the last node stand for points in the caller.
    PointId;
    /// Identifies a lifetime in one function's constraints: first `'static`, then the parameters, then the variables.
    LifetimeId;
    /// Identifies a loan within its function.
    LoanId;
}

impl ScopeId {
    /// The outermost scope of a parsed text. Among the declarations, that is the library's `std`.
    pub const ROOT: Self = Self::from_raw_unchecked(0);
}

impl TypeParameterId {
    /// In a trait, the first type parameter is `Self`.
    pub const SELF: Self = Self::from_raw_unchecked(0);
}

impl VariantId {
    /// A struct or a tuple is treated as an enum with this one variant.
    pub const ONLY: Self = Self::from_raw_unchecked(0);
}

impl AssociatedTypeId {
    /// The first associated type of a trait, such as the `Target` of `Deref`.
    pub const FIRST: Self = Self::from_raw_unchecked(0);
}

/// Iterates over the ids with these indices.
pub fn ids_in<I: Idx>(indices: Range<usize>) -> impl DoubleEndedIterator<Item = I> {
    indices.map(I::from_usize)
}
