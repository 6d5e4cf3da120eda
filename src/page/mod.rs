//! The state of the page and its one reducer. Nothing here knows the browser, so it is all tested natively.

pub mod activity;
pub mod cases;
pub mod document;
pub mod findings;
pub mod import;
pub mod log_chart;
pub mod stage;
pub mod state;
pub mod table;
#[cfg(test)]
mod tests;
pub mod timeline;
pub mod wire;
