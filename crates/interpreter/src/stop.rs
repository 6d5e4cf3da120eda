//! The reasons for which an instruction cannot be finished.

use crate::cell::Pointer;
use crate::ending::{Access, FaultKind};
use crate::limits::Limit;

pub type Outcome<T = ()> = Result<T, Box<Stop>>;

#[derive(Clone)]
pub enum Stop {
    /// A panic with this message starts.
    Panic(String),
    /// The pointer is that of the memory which could not be accessed, if that is known.
    Fault(FaultKind, Access, Option<Pointer>),
    TooLong(Limit),
    /// The program needs something that cannot be run. The text names that, unless it is a function of the library.
    Declined(Option<String>),
    /// The program has called `process::exit`.
    Exit,
}

#[cold]
pub fn stop<T>(reason: Stop) -> Outcome<T> {
    Err(Box::new(reason))
}

pub fn decline<T>(what: &str) -> Outcome<T> {
    stop(Stop::Declined(Some(what.into())))
}

/// Stops at a value that is not of its type any more, as happens behind a reference into an enum whose variant has changed.
pub fn overwritten<T>() -> Outcome<T> {
    stop(Stop::Fault(FaultKind::Freed, Access::Read, None))
}
