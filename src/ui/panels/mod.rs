//! The panels beside the picture.

mod activity;
mod checks;
mod code;
mod exercise;
mod file;
mod lesson;
mod results;
mod side_table;

pub use activity::activity;
pub use checks::{checks, not_run};
pub use code::{code, comparison};
pub use exercise::CAVEAT;
pub use file::open_file;
pub use results::results;
pub use side_table::side_table;
