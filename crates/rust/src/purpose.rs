//! Whether the stages prepare a program to be checked, or to be run.

/// The stages are the same for both, apart from the few places that ask for this.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// The library is only declared, and the graph leaves out what cannot matter to a borrow.
    Checking,
    /// The library has its bodies and its real fields, and the graph has every drop and every index.
    Running,
}
