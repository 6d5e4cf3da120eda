//! The tests that need only the heap. Those that need links or the readers of files are in `crates/api/tests/`.

mod reference;
mod scripts;
mod search;
mod textbooks;
mod windows;

use faultline_testing::TestedLab;

static LAB: TestedLab = TestedLab { lab: &crate::WHOLE, modules: &[] };
