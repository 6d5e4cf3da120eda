//! A drawing that stands in the margin of a program's editor, with one row for each line.
//!
//! It is laid out as if no line were wrapped. The page then stretches it to the heights that the lines really have.

use super::tone::Hue;
use serde::{Deserialize, Serialize};

/// The height of a line, and the room above the first. `styles/program.css` gives the editor the same.
pub const ROW: f64 = 28.0;
pub const TOP: f64 = 20.0;

/// Gives the y of the middle of a line, which is counted from 1.
pub fn middle_of(line: u32) -> f64 {
    TOP + (f64::from(line) - 0.5) * ROW
}

/// What such a drawing asks the editor to show on one of its lines.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LineMark {
    pub line: u32,
    pub hue: Hue,
    /// Words that have no room in the margin, and so go under the line. Without any, the line is highlighted.
    pub words: Option<String>,
}
