//! The Tests tab: the checks at this step, the result, and what the tests and the search say about the code.

mod checks;
mod python_findings;
mod result;
mod search;
mod verdict;
mod view;

pub use checks::not_run;
pub use verdict::VerdictPanel;
pub use view::TestsTab;
