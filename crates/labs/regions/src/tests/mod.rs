//! The tests that need only the lifetimes lab. Those that need links or the readers of files are in `crates/api/tests/`.

mod first_course;
mod graphs;
mod programs;
mod search;

use faultline_testing::TestedLab;

static LAB: TestedLab = TestedLab {
    lab: &crate::WHOLE,
    modules: &[
        (crate::CHECKER, |request| faultline_rust::check::compile(&String::from_utf8_lossy(request))),
        (crate::INTERPRETER, crate::interpret),
    ],
};
