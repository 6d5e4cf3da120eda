//! The side panel: its tabs, the chosen one's contents, and Undo. On a phone it is a sheet that rises from below.

mod tabs;
mod view;

pub use view::{SidePanel, history};
