//! The tests that need only the collector. Those that need links or the readers of files are in `crates/api/tests/`.

mod reachability;
mod reference;
mod scripts;
mod search;
mod workloads;

use faultline_testing::TestedLab;

static LAB: TestedLab = TestedLab { lab: &crate::WHOLE, modules: &[] };
