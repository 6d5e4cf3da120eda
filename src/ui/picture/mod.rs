//! The picture: one drawing or two, with its legend and its tools.

mod gestures;
mod item_menu;
mod measuring;
mod scrolling;
mod sides;
pub mod svg;
mod tools;
mod view;

pub use gestures::Canvas;
pub use measuring::observe;
pub use tools::views_in_the_menu;
pub use view::{Picture, foot, side_names};
