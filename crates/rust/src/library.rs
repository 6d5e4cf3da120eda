//! The part of the standard library that programs may use. It is written in `library/`. The build script resolves its
//! declarations, which are all that the checker needs.

use crate::types::declarations::DeclarationTable;

const ENCODED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/library.bin"));

thread_local! {
    static LIBRARY: DeclarationTable = postcard::from_bytes(ENCODED).expect("the build script encodes this same type");
}

/// Returns a table that a program's items can be added to. It shares the library's items with all other such tables.
pub fn library() -> DeclarationTable {
    LIBRARY.with(Clone::clone)
}
