//! Runs a Rust program on the graphs that the borrow checker builds, whether or not the checker accepts it.

mod causes;
mod cell;
mod code;
pub mod ending;
mod ids;
mod library;
pub mod limits;
mod link;
mod machine;
mod number;
mod primitive;
pub mod recording;
mod stop;
pub use library::library;
