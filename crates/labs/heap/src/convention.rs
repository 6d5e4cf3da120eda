//! A heap's convention: which key belongs on top, and whether the root has index 0 or 1.

use super::order::Order;
use faultline_base::{Draft, Error, Result};
use faultline_core::draft::typed::index_among;
use faultline_core::draft::{Field, FieldShape, Kind};

pub static ORDER: Field =
    Field::new("order", "Order", "“min” or “max”: which key is on top.", FieldShape::Single(Kind::Text)).optional();
pub static BASE: Field =
    Field::new("base", "First index", "The index of the root: 0 or 1.", FieldShape::Single(Kind::Number)).optional();

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Convention {
    pub order: Order,
    /// The index of the root: 0 or 1.
    pub base: usize,
}

impl Convention {
    pub fn of(draft: &Draft) -> Result<Self> {
        let order = match draft.get(ORDER.key) {
            stated if stated.is_null() => Order::Min,
            stated => match index_among(stated, &["min", "max"]).map_err(|error| ORDER.blame(error))? {
                0 => Order::Min,
                _ => Order::Max,
            },
        };
        match draft.get(BASE.key) {
            stated if stated.is_null() || stated.number() == Some(0.0) => Ok(Self { order, base: 0 }),
            stated if stated.number() == Some(1.0) => Ok(Self { order, base: 1 }),
            stated => Err(BASE.blame(Error::invalid(format!("must be 0 or 1, not {}", stated.describe())))),
        }
    }

    /// Returns the draft's convention, or the default one if the draft states one that is not valid.
    pub fn or_default(draft: &Draft) -> Self {
        Self::of(draft).unwrap_or_default()
    }

    /// Returns None if the input states no convention. Its keys may then show which order is meant.
    pub fn chosen_in(draft: &Draft) -> Option<Self> {
        Self::of(draft).ok().filter(|_| draft.has(ORDER.key) || draft.has(BASE.key))
    }

    /// Writes this convention into a draft. Even the default one is written, so that it is known to have been chosen.
    pub fn choose_in(self, draft: &mut Draft) {
        let order = self.order.pick((self.base == 0).then_some("min"), Some("max"));
        draft.set(ORDER.key, order.into());
        draft.set(BASE.key, (self.base > 0).then_some(self.base).into());
    }

    /// Describes the convention, as in “a max-heap counted from 1”.
    pub fn in_words(self) -> String {
        format!("a {} counted from {}", self.order.heap_name(), self.base)
    }

    /// Writes this convention into a draft, but leaves out each field that has its default value.
    pub fn state_in(self, draft: &mut Draft) {
        draft.set(ORDER.key, (self.order == Order::Max).then_some("max").into());
        draft.set(BASE.key, (self.base > 0).then_some(self.base).into());
    }

    /// Converts an index counted from 0, as the rest of the lab has it, to the index that the page and the conditions
    /// show.
    pub fn shown_index(self, index: usize) -> usize {
        index + self.base
    }
}
