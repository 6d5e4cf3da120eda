//! The picture panel: its switches, one drawing or two, and the legend.

mod gestures;
mod measuring;
mod panel;
mod scrolling;
mod svg;

pub use panel::{Picture, first_difference};
pub use svg::still;
