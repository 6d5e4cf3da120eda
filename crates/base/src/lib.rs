//! Small things that every layer uses: errors, limits, names, untyped values, and pieces of English.

// `sentence!` names this crate, also where it is used within it.
#[cfg(test)]
extern crate self as faultline_base;

pub mod edit;
pub mod error;
pub mod fix;
pub mod halt;
pub mod limits;
pub mod memo;
pub mod name;
pub mod number;
pub mod output;
pub mod place;
pub mod rng;
mod scene_parts;
pub mod sentence;
pub mod sorting;
pub mod value;
pub mod words;

pub use edit::{Button, Edit, Verb};
pub use error::{Error, ErrorCode, Result};
pub use faultline_macros::sentence;
pub use halt::{Halt, OrHalt};
pub use name::Name;
pub use place::{FieldKey, Place};
pub use rng::Rng;
pub use scene_parts::{Draft, RealFigures, ViewOptions};
pub use sentence::Sentence;
pub use value::Value;
