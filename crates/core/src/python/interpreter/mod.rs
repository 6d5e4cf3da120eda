//! The user's Python, as far as no lab is concerned: calling it, and what it did line by line.
//!
//! The interpreter is Pyodide, in another thread. `web/python/runner/` is its side of this.

mod connection;
mod messages;
mod narration;
mod program;
mod programs;
pub mod shapes;
mod transcript;
mod variable;

pub use messages::{PythonReply, printable};
pub use narration::narrate;
pub use program::Program;
pub(crate) use programs::Programs;
pub use transcript::Transcript;
