//! The lifetimes at one step, which is all that the picture and the checks see.

use super::history::LifetimeHistory;

#[derive(Clone, Copy)]
pub struct Snapshot<'a> {
    pub history: &'a LifetimeHistory,
    pub step: usize,
    pub is_last: bool,
    pub focus: Focus,
}

/// What a step is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Focus {
    Nothing,
    Constraint(u32),
    Lifetime(u32),
    /// The cycle with this component number is being merged into one group.
    Collapsing(u32),
    /// The lifetimes of the cycle with this component number are sharing their points.
    Sharing(u32),
    /// The run has finished.
    Done,
}
