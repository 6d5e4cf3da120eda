//! Tests that run the whole front end, or its stages one at a time.

mod lanes;
mod least_solution;
mod print;
mod quoted;
mod snapshots;
