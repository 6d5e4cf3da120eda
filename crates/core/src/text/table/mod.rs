//! The parts of a table from a spreadsheet. A lab says by a `TableKind` which columns it takes.

pub mod grid;
pub mod headed;
pub mod heading;
pub mod kind;
pub mod numbers;
pub mod title;

pub use grid::{Row, Separator};
pub use headed::{Header, Table};
pub use heading::{Content, Heading, heading};
pub use kind::{Headless, RowReader, TableKind};
pub use numbers::Quantity;
