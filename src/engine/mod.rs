//! What all labs share. Nothing here knows the browser or any one lab.

pub mod activity;
pub mod check;
pub mod condition;
pub mod drawing;
pub mod edit;
pub mod error;
pub mod form;
pub mod lab;
pub mod limits;
pub mod memo;
pub mod name;
pub mod quiz;
pub mod rules;
pub mod scene;
pub mod search;
pub mod trace;
mod value;
pub mod watch;
pub mod words;

pub use error::{Error, ErrorCode, Place, Result};
pub use name::Name;
pub use scene::Scene;
pub use value::{Value, quoted};
pub(crate) use value::{list, map};
