//! The options of a view with which a lesson leaves parts of a picture out, and lets its reader act in it.

use crate::draft::{Field, FieldShape, Kind};
use faultline_base::ViewOptions;
use serde::{Deserialize, Serialize};

/// The option that names the parts of the picture that are left out.
pub static HIDE: Field = Field::option("hide", "Hide", FieldShape::Single(Kind::Text));

/// The option that says what the reader can move in the picture. Each lab gives it a meaning of its own.
pub static HAND: Field = Field::option("hand", "By hand", FieldShape::Single(Kind::Text));

bitflags::bitflags! {
    /// The parts that a picture can be drawn without. A lab ignores those that it does not have.
    #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
    pub struct Parts: u16 {
        const TREE = 1;
        const ARRAY = 1 << 1;
        /// The running count of comparisons and swaps.
        const COUNTS = 1 << 2;
        /// The menus that open when an item is pressed.
        const MENUS = 1 << 3;
        const SURVIVOR = 1 << 4;
        const OLD = 1 << 5;
        const AGES = 1 << 6;
        /// The scan and free pointers of a copying collector.
        const SCAN = 1 << 7;
        const GRAPH = 1 << 8;
        const ERRORS = 1 << 9;
    }
}

impl Parts {
    /// Reads the option `hide`, which has the parts' names in lower case, between spaces.
    pub fn hidden_in(view: &ViewOptions) -> Self {
        let names = view.get(HIDE.key).text().unwrap_or_default().split(' ');
        names.filter_map(|name| Self::from_name(&name.to_ascii_uppercase())).collect()
    }
}

/// Reads the whole numbers in the option `hand`.
pub fn numbers_in(hand: &str) -> impl Iterator<Item = usize> {
    hand.split(' ').map_while(|number| number.parse().ok())
}
