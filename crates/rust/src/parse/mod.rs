//! Turns text into a syntax tree. Only this stage knows `syn`, and it declines by name whatever is outside the subset.

mod adts;
pub mod ast;
mod attributes;
mod converter;
mod expressions;
mod format;
mod functions;
mod generics;
mod items;
mod macros;
pub mod nesting;
mod patterns;
pub mod spans;
mod sugar;
pub mod text;
mod types;

pub use sugar::ITERATOR;
pub use text::parse;
