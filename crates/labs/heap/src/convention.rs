//! Which key belongs on top, and where indexes start. All else in the lab counts slots from 0, and asks here.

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

    /// For work on a draft that need not be valid.
    pub fn or_default(draft: &Draft) -> Self {
        Self::of(draft).unwrap_or_default()
    }

    /// None for an input that states no convention, whose keys may then show which order is meant.
    pub fn chosen_in(draft: &Draft) -> Option<Self> {
        Self::of(draft).ok().filter(|_| draft.has(ORDER.key) || draft.has(BASE.key))
    }

    /// States even the default convention, so that it is known to have been chosen.
    pub fn choose_in(self, draft: &mut Draft) {
        let order = self.order.pick((self.base == 0).then_some("min"), Some("max"));
        draft.set(ORDER.key, order.into());
        draft.set(BASE.key, (self.base > 0).then_some(self.base).into());
    }

    /// For example, “a max-heap counted from 1”.
    pub fn in_words(self) -> String {
        format!("a {} counted from {}", self.order.heap_name(), self.base)
    }

    /// What is the default is left out, as in the inputs that know no other.
    pub fn state_in(self, draft: &mut Draft) {
        draft.set(ORDER.key, (self.order == Order::Max).then_some("max").into());
        draft.set(BASE.key, (self.base > 0).then_some(self.base).into());
    }

    /// The number by which people and conditions know a slot.
    pub fn index(self, slot: usize) -> usize {
        slot + self.base
    }
}
