//! From a draft to a typed input. A lab describes its input as a `Schema`, by which a draft is checked, read and edited.

pub mod check;
pub mod editing;
pub mod schema;
pub mod typed;

pub use schema::{Column, Field, FieldShape, Kind, Rows, Schema, column};
