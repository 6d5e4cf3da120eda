//! The heap's result as the API has it. These types keep the API's names, which never change.

use super::input::Element;
use faultline_base::Name;
use serde::Serialize;

/// The result, in the form that goes with the input's.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "HeapOutput"))]
#[serde(untagged)]
#[non_exhaustive]
pub enum Output {
    /// The result of one delete.
    Erase(EraseOutput),
    /// The result of several operations.
    Script(ScriptOutput),
}

/// The heap after a delete has filled the hole, and before any sifting.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct EraseOutput {
    /// The array, which may be out of order at the index of the delete.
    pub slots: Vec<Element>,
    /// The id that was deleted.
    pub removed: Name,
    /// The direction in which the element that filled the hole sifts.
    pub direction: Direction,
    /// The id and the index of the element that filled the hole, unless the last element was deleted.
    pub replacement_location: Option<(Name, usize)>,
    /// The ids that are left, sorted.
    pub retained: Vec<Name>,
    /// The number of elements that are left.
    pub size: usize,
}

/// The heap after the last operation.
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
    /// The element sifts towards the root.
    Up,
    /// The element sifts towards the leaves.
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
