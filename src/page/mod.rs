//! The state of the page, and the reducers that change it. Nothing here knows the browser, so it is tested natively.

pub mod action;
pub mod answers;
pub mod caption;
pub mod dialogs;
pub mod display;
pub mod downloads;
pub mod effects;
mod files;
pub mod findings;
pub mod homework;
pub mod jobs;
pub mod kinds;
pub mod layout;
pub mod lessons;
pub mod marking;
mod marking_storage;
pub mod narrator;
mod navigation;
pub mod player;
pub mod program;
pub mod python;
pub mod requests;
pub mod session;
pub mod state;
#[cfg(test)]
mod tests;
