//! All that is built on scenes and is not the page: files, the classroom, the calls of the API, and the page's worker.

pub mod api;
pub mod classroom;
mod csv_file;
pub mod formats;
pub mod worker;
