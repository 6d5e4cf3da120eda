//! The nine calls that the JavaScript API and the Rust crate share. `calls` is where their JSON comes in and goes out.

pub mod calls;
pub mod files;

#[cfg(feature = "typescript")]
pub mod typescript;
