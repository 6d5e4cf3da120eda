//! What the page does differently when the input is a program.

pub mod editor_marks;
pub mod fixes;
pub mod margin;
pub mod running;
pub mod source;
pub mod verdict;
pub mod views;
