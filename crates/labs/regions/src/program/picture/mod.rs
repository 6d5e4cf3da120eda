//! A program's lines, with each lifetime as a bar beside them.

mod bars;
mod code;
mod draw;
pub mod dump;
mod focus;
mod layout;
mod margin;

pub use code::code_line;
pub use draw::draw;
pub use focus::ProgramSnapshot;
pub use layout::{LETTER, line_text};
