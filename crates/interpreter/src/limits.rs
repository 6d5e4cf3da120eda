//! The counts past which a run ends as too long.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Limit {
    /// The steps that are shown. Each is about one line of the program.
    Steps,
    /// The instructions that are carried out, with those of the library.
    Instructions,
    /// The calls of the program's own functions that are under way at once.
    Frames,
    /// The same, with the calls of the library's functions.
    AllFrames,
    /// The numbers, pointers and bytes of text that are alive at once.
    Cells,
    /// The bytes that are printed.
    Output,
    /// The functions that are made by filling in the types of a generic one.
    Instances,
}

impl Limit {
    pub const fn most(self) -> usize {
        match self {
            Self::Steps => 2_000_000,
            Self::Instructions => 200_000_000,
            Self::Frames => 10_000,
            Self::AllFrames => 200_000,
            Self::Cells => 4_000_000,
            Self::Output => 4_000_000,
            Self::Instances => 20_000,
        }
    }
}
