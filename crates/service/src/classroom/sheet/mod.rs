//! A sheet as its lecturer writes it, saves it and gives it out.

pub mod drafting;
pub mod links;
mod model;
pub mod own_python;
mod settings;
pub mod sheet_file;
pub mod vetting;

pub use model::{MOST_QUESTIONS, MOST_VERSIONS, Question, Sheet, Version};
