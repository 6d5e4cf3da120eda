//! The nine calls that the JavaScript API and the Rust crate share. `calls` is where their JSON comes in and goes out.

pub mod calls;
pub mod files;
pub mod marking;

#[cfg(feature = "typescript")]
pub mod typescript;
