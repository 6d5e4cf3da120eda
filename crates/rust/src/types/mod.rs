//! Types, the items that declare them, and the trait solver. Every later stage uses these.

pub mod binders;
pub mod bounds;
mod built_in;
pub mod declarations;
pub mod display;
pub mod environment;
pub mod lazy_table;
pub mod outlives;
pub mod properties;
mod repeats;
pub mod scopes;
mod select;
pub mod solver;
pub mod ty;
mod unify;
mod unmet;
pub mod variance;
