//! From a draft to a typed input. A lab describes its input as a `Form`, by which a draft is checked, read and edited.

pub mod check;
pub mod editing;
pub mod form;
pub mod typed;

pub use form::{Column, Field, FieldShape, Form, Kind, Rows, column};
