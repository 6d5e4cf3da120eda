//! What the checker hands to the lab: a constraint graph over lines, with names and reasons.

mod flow;
mod gather;
mod model;
mod names;

pub use gather::Gatherer;
pub use model::{Facts, FunctionFacts, Kind, Lifetime, Moment, Problem};
