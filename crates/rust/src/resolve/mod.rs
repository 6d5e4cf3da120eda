//! Turns the items of the syntax tree into declarations: it looks up names, and fills in elided lifetimes.

mod adts;
mod bounds;
mod declare;
mod hidden_types;
mod impls;
mod imports;
pub mod names;
mod resolved;
pub mod scope;
mod signatures;
mod traits;
mod written_types;

pub use declare::declare;
pub use resolved::{FunctionSource, ImplSource, LifetimeSite, ResolvedProgram};
