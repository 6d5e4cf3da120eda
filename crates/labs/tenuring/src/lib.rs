//! A generational garbage collector decides which survivors are old enough to promote. Its input is a list of survivors,
//! a workload over time, or a program that allocates, which is in `script`.

mod about;
mod age_table;
mod algorithm;
mod breaches;
mod checks;
mod collection;
mod conditions;
mod estimate;
mod examples;
mod files;
mod history;
mod input;
mod instance;
mod lab;
mod limits;
mod listing;
mod moves;
mod narration;
mod output;
mod picture;
mod plain;
mod presets;
mod python;
mod questions;
mod quiz;
mod random;
mod result;
mod run;
mod schema;
mod script;
mod search;
mod searching;
mod sliders;
mod snapshot;
mod sweep;
#[cfg(test)]
mod tests;
mod threshold_words;
mod tools;
mod view;
mod words;
mod workload;

pub use about::{ABOUT, HELP, LESSONS};
pub use input::{Allocation, CollectionInput, Input, Settings, Survivor, Timing, WorkloadInput};
pub use lab::{TenuringLab, WHOLE};
pub use output::{CollectionFigures, CollectionOutput, Output, WorkloadOutput};
pub use plain::TenuringAlgorithm;
pub use script::ScriptAlgorithm;
pub use script::input::{Collector, GcProgramInput};
pub use script::output::{GcProgramOutput, ScriptCollection, Spaces};
