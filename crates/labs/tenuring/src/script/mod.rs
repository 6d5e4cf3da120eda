//! A program that allocates: it makes objects and pointers, and a collector finds out which of them are garbage.
//!
//! | Part | Its job |
//! |---|---|
//! | `language` | Reads the program's text |
//! | `graph` | The objects and pointers as the program means them, with no memory and no collector |
//! | `memory` | The blocks and spaces that really hold them, at every step |
//! | `machine` | Runs the program on that memory, under one of four collectors |
//! | `audit` | Compares the memory with the graph, for the checks |
//! | `moment` | One step of a finished run, from which `narration`, `quiz`, `garbage` and `picture` are made |

mod audit;
mod events;
mod form;
pub mod garbage;
mod graph;
pub mod input;
pub mod language;
pub mod limits;
mod listing;
mod machine;
mod memory;
mod moment;
mod narration;
pub mod output;
mod picture;
mod quiz;
pub mod random;
mod recording;
pub mod rewiring;
pub mod search;
mod survivor_list;
pub mod typed;

pub use form::ScriptAlgorithm;
