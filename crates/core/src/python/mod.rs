//! Runs the user's Python in place of a lab's algorithm. The lab's own picture and checks then serve for it.

pub mod choices;
mod driver;
mod form;
pub mod interpreter;
mod judge;
mod reading;
mod run;
mod search;
mod signature;

pub use driver::{FIGURES, PythonDriver};
pub use form::{Driven, PythonForm};
pub use judge::PythonJudge;
pub use reading::{CodeReading, Correction, CorrectionMenu};
pub use run::load;
pub use signature::{Signature, Starter};
