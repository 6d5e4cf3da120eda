//! A borrow checker grows each lifetime until every constraint holds.

mod about;
mod algorithm;
mod annotations;
#[doc(hidden)]
pub mod bench;
mod checks;
mod conditions;
mod dump_errors;
mod examples;
mod files;
mod history;
mod input;
mod instance;
mod lab;
mod limits;
mod listing;
mod log;
mod moves;
mod narration;
mod natural_order;
mod picture;
mod plain;
mod points;
mod presets;
mod program;
mod python;
mod questions;
mod quiz;
mod reason;
mod result;
mod run;
mod schema;
mod search;
mod side_tables;
mod snapshot;
mod strategy;
#[cfg(test)]
mod tests;
mod tools;
mod typed;
mod view;
mod why;

pub use about::{ABOUT, HELP, LESSONS};
pub use input::{Input, Output, PointSets};
pub use lab::{RegionsLab, WHOLE};
pub use plain::RegionsAlgorithm;
pub use program::execution::INTERPRETER;
pub use program::execution::module::answer as interpret;
pub use program::run::form::CHECKER;
pub use strategy::Strategy;
