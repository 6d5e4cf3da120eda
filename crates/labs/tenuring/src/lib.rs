//! A generational garbage collector decides which survivors are old enough to promote.

mod age_table;
mod algorithm;
mod breaches;
mod checks;
mod collection;
mod conditions;
mod estimate;
mod examples;
mod files;
mod form;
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
mod python;
mod questions;
mod quiz;
mod result;
mod run;
mod search;
mod sliders;
mod snapshot;
mod sweep;
mod tools;
mod view;
mod words;
mod workload;

pub use input::{Allocation, CollectionInput, Input, Settings, Survivor, Timing, WorkloadInput};
pub use lab::TenuringLab;
pub use output::{CollectionFigures, CollectionOutput, Output, WorkloadOutput};
