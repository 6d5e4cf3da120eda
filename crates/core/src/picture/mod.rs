//! A picture as plain data. A lab lays it out for the room that it is given; the page only turns it into SVG.

pub mod arrows;
pub mod drawing;
pub mod for_lessons;
pub mod gesture;
pub mod margin;
pub mod measure;
pub mod tone;

pub use drawing::{Drawing, FIND, LegendEntry, Mark, Shape, Viewport, arrow_legend, legend};
pub use for_lessons::{HAND, HIDE, Parts};
pub use gesture::{Axis, Gesture, Scale};
pub use measure::{SMALL, Vec2, fitted, path, px, text_width, toward, wrapped};
pub use tone::{Hue, Style, Tone};
