//! A Rust front end and borrow checker for teaching-sized programs, after RFC 2094.
//!
//! [`check::check`] runs the stages in this order, and each has a module of its own:
//!
//! | Stage | Result |
//! |---|---|
//! | `parse` | The syntax tree, with macros, `for`, `while` and `?` desugared |
//! | `resolve` | The declared types and signatures, with elided lifetimes filled in |
//! | `validity` | Whether the items are well formed, and each impl fits its trait |
//! | `infer` | A function's typed tree, in which every borrow and dereference is explicit |
//! | `lower` | What each closure captures, and a control-flow graph for the function and for each closure |
//! | `constraints` | Which lifetime must outlive which |
//! | `liveness` | The points at which each lifetime is live |
//! | `solve` | The points that each lifetime contains |
//! | `loans` | What each borrow forbids, and where |
//! | `moves` | Whether a place has a value, and whether it may be moved or changed |
//! | `errors` | rustc's errors, in words |
//! | `explain` | The cause of each error, and what usually helps |
//! | `facts` | The lifetimes, constraints and errors of the whole program, by line |
//! | `lanes` | Who owns and who borrows what on each line, if that is asked for |
//!
//! [`runnable`] takes the stages up to `lower`, and gives the graphs to the interpreter.
//!
//! `docs/borrow-checker.md` says which Rust is taken, and how to review the snapshot of a stage.

mod analysis;
pub mod check;
pub mod constraint_graph;
mod constraints;
pub mod edition;
pub mod errors;
pub mod explain;
pub mod facts;
mod graph_search;
mod ids;
mod infer;
pub mod lanes;
mod library;
mod library_text;
mod limits;
mod liveness;
mod loans;
mod lower;
pub mod mir;
mod moves;
mod operations;
mod parse;
pub mod pasted;
mod purpose;
mod resolve;
pub mod runnable;
mod solve;
pub mod source;
mod template;
#[cfg(test)]
mod tests;
pub mod tokens;
mod types;
mod validity;
mod value_flow;
