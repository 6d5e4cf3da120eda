//! The options of the picture.

use faultline_base::Name;
use faultline_core::draft::{Field, FieldShape, Kind};
use faultline_core::picture::{FIND, HAND, HIDE};
use serde::{Deserialize, Serialize};

/// Names one `Overlay`.
pub static SHOW: Field = Field::option("show", "Show", FieldShape::Single(Kind::Text));
/// The index at the top of a large tree.
pub static TOP: Field = Field::option("top", "Top", FieldShape::Single(Kind::Number));

pub static VIEW_OPTIONS: [&Field; 5] = [&SHOW, &TOP, &FIND, &HIDE, &HAND];

#[derive(Default, Deserialize)]
pub struct View {
    pub show: Option<Overlay>,
    pub top: Option<usize>,
    pub find: Option<Name>,
    /// The indexes that the reader of a lesson has moved an element through, from the one where it started.
    pub hand: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Overlay {
    /// An arrow at each index shows which way a delete there would sift.
    Ways,
    /// Each element shows its id, and the index that the heap stores for it.
    Ids,
    /// A chart of the comparisons that a build and n inserts make takes the place of the heap.
    Comparisons,
    /// A chart of the swaps that a build and n inserts make takes the place of the heap.
    Swaps,
    /// The trace table takes the place of the heap.
    Table,
}
