//! A distinct type for each kind of index.

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)*) => {
        $(index_vec::define_index_type! {
            $(#[$doc])* pub struct $name = u32;
            DISABLE_MAX_INDEX_CHECK = true;
        })*
    };
}

ids! {
    /// Identifies a block of memory. The id of one that has ended is used again once nothing points at it.
    BlockId;
    /// Identifies a concrete type, with its layout.
    LayoutId;
    /// Identifies a function whose type parameters have been filled in.
    InstanceId;
    /// Identifies a string literal, a constant or a static.
    GlobalId;
}

impl BlockId {
    /// The block without cells, at which a pointer to nothing points.
    pub const NONE: Self = Self::from_raw_unchecked(0);
}
