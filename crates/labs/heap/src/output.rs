//! The result as the API has it.

use super::input::Element;
use faultline_base::Name;
use serde::Serialize;

/// The result, in the form that goes with the input's.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "HeapOutput"))]
#[serde(untagged)]
#[non_exhaustive]
pub enum Output {
    /// Of one delete.
    Erase(EraseOutput),
    /// Of several operations.
    Script(ScriptOutput),
}

/// As things stand once the hole is filled, and before any sifting.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct EraseOutput {
    /// The array, which may be out of order at the index of the delete.
    pub slots: Vec<Element>,
    /// The id that was deleted.
    pub removed: Name,
    /// The way that the element in the hole sifts.
    pub direction: Direction,
    /// The id and the index of the element that filled the hole, unless the last element was deleted.
    pub replacement_location: Option<(Name, usize)>,
    /// The ids that are left, sorted.
    pub retained: Vec<Name>,
    /// How many are left.
    pub size: usize,
}

/// As things stand after the last operation.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ScriptOutput {
    /// The array after the last operation. After a sort it is the whole sorted array.
    pub slots: Vec<Element>,
    /// The ids that were extracted, in order.
    pub popped: Vec<Name>,
}

/// Which way an element is sifted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    /// Nothing moves, since the last element was deleted.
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
