//! Turns the items of the syntax tree into declarations: it looks up names, and fills in elided lifetimes.

mod declare;
mod impls;
pub mod names;
mod prelude;
mod resolved;
pub mod scope;
mod signatures;
mod validity;

pub use prelude::resolve;
pub use resolved::{FunctionSource, LifetimeSite, ResolvedProgram};
pub use validity::check_type;
