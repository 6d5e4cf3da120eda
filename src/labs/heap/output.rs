//! The result as the API has it.

use super::input::Element;
use crate::base::Name;
use serde::Serialize;

/// The result, in the form that goes with the input's.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "HeapOutput"))]
#[serde(untagged)]
#[non_exhaustive]
pub enum Output {
    /// Of one erase.
    Erase(EraseOutput),
    /// Of a script.
    Script(ScriptOutput),
}

/// As things stand once the hole is filled, and before the repair.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct EraseOutput {
    /// The array, which may be out of order at the erased slot.
    pub slots: Vec<Element>,
    /// The id that was erased.
    pub removed: Name,
    /// The way that the repair goes.
    pub direction: Direction,
    /// The id and the slot of the element that filled the hole, unless the last slot was erased.
    pub replacement_location: Option<(Name, usize)>,
    /// The ids that are left, sorted.
    pub retained: Vec<Name>,
    /// How many are left.
    pub size: usize,
}

/// As things stand after the last operation.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ScriptOutput {
    /// The array, fully repaired.
    pub slots: Vec<Element>,
    /// The ids that were popped, in order.
    pub popped: Vec<Name>,
}

/// Which way an element is sifted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    /// Nothing moves, since the last slot was erased.
    None,
    /// Towards the root.
    Up,
    /// Towards the leaves.
    Down,
}

impl Direction {
    pub(super) fn word(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Up => "up",
            Self::Down => "down",
        }
    }
}
