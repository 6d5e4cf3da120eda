//! Runs a Rust program on the graphs that the borrow checker builds, whether or not the checker accepts it. It knows
//! which memory is alive, so it stops at the first access to memory that is not.
//!
//! | Module | What it does |
//! |---|---|
//! | `link` | Turns a generic graph into instructions, when it is first called with some types |
//! | `machine` | Carries out the instructions on blocks of cells, and cuts the run into steps |
//! | [`recording`] | Keeps copies of the machine, from which it can go to any step |
//! | [`snapshot`] | Describes the memory at a step, for a picture |
//! | `narration` | Gives each step its sentence |
//! | [`requests`] | Offers all that to callers in another wasm module |
//!
//! The standard library is Rust too. It is in the front end's `library/`, and the build script turns it into graphs.

mod causes;
mod cell;
mod code;
pub mod ending;
mod ids;
mod library;
pub mod limits;
mod link;
mod machine;
mod narration;
mod number;
mod primitive;
pub mod recording;
pub mod requests;
pub mod snapshot;
mod stop;
#[cfg(test)]
mod tests;
mod verdict;

pub use library::library;
pub use narration::variable_token;
