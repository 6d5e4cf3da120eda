//! The Input panel: examples, the table or the text, and the lab's tools.

mod cell;
mod panel;
mod random;
mod rows;

pub use panel::view;
