//! The regions at one step, which is all that the picture and the checks see.

use super::history::RegionHistory;

#[derive(Clone, Copy)]
pub struct Snapshot<'a> {
    pub history: &'a RegionHistory,
    pub step: usize,
    pub is_last: bool,
    pub focus: Focus,
}

/// What a step is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Focus {
    Nothing,
    Link(u32),
    Region(u32),
    /// A cycle, by the number of its component, as it is found.
    Collapsing(u32),
    /// The same, as its regions share their points.
    Sharing(u32),
    /// The run has finished.
    Done,
}
