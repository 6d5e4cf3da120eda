//! A program's lines, with each lifetime as a bar beside them.

mod bars;
mod code;
mod draw;
pub mod dump;
mod focus;
mod layout;

pub use draw::draw;
pub use focus::ProgramSnapshot;
pub use layout::line_text;
