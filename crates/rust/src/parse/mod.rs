//! Turns text into a syntax tree. Only this stage knows `syn`, and it declines by name whatever is outside the subset.

pub mod ast;
mod attributes;
mod expressions;
mod format;
mod items;
mod macros;
mod nesting;
mod patterns;
mod spans;
mod sugar;
mod text;
mod types;

pub use sugar::ITERATOR;
pub use text::{parse, parse_library};
