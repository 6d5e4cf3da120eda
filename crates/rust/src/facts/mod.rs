//! The checker's result: the errors, and a constraint graph over the program's lines with a name for each lifetime.

mod flow;
mod gather;
mod model;
mod names;

pub(crate) use gather::FactsBuilder;
pub use model::{AvoidedConflict, Facts, FunctionFacts, LifetimeFacts, LifetimeKind, Problem, SourcePoint};
