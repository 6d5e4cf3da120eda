//! Which key belongs on top, and where indexes start. All else in the lab counts slots from 0, and asks here.

use super::conditions;
use super::form::{BASE, CONVENTION_FIELDS, INDEX, ORDER};
use super::input::Order;
use super::keys::mirror_keys;
use crate::base::{Draft, Error, Result, map};
use crate::draft::typed::choose;
use crate::engine::Conventions;

pub static CONVENTIONS: Conventions = Conventions {
    fields: &CONVENTION_FIELDS,
    choices,
    rulebook: |draft| Convention::of(draft).map(conditions::rulebook),
    translate,
    adopt,
};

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
            stated => match choose(stated, &["min", "max"], "the order").map_err(|error| ORDER.blame(error))? {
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

impl Order {
    pub(super) const fn pick<T: Copy>(self, for_min: T, for_max: T) -> T {
        match self {
            Self::Min => for_min,
            Self::Max => for_max,
        }
    }

    pub(super) fn other(self) -> Self {
        self.pick(Self::Max, Self::Min)
    }

    /// The key as a min-heap would have it: the lower, the nearer to the root.
    pub(super) fn rank(self, key: f64) -> f64 {
        self.pick(key, -key)
    }

    /// Whether a parent with the key `other` is out of order with a child that has `key`.
    pub(super) fn puts_above(self, key: f64, other: f64) -> bool {
        self.rank(key) < self.rank(other)
    }

    pub(super) fn heap_name(self) -> &'static str {
        self.pick("min-heap", "max-heap")
    }

    /// What a key is that belongs above another.
    pub(super) fn comparative(self) -> &'static str {
        self.pick("smaller", "larger")
    }

    /// What the root's key is.
    pub(super) fn superlative(self) -> &'static str {
        self.pick("smallest", "largest")
    }
}

fn choices() -> Vec<(&'static str, Draft)> {
    let stated = |order, base| {
        let mut draft = map! {};
        Convention { order, base }.state_in(&mut draft);
        draft
    };
    vec![
        ("Python’s heapq, Java: min-heap from 0", stated(Order::Min, 0)),
        ("CLRS, Sedgewick: max-heap from 1", stated(Order::Max, 1)),
        ("C++, Rust: max-heap from 0", stated(Order::Max, 0)),
        ("Weiss: min-heap from 1", stated(Order::Min, 1)),
    ]
}

fn adopt(draft: &Draft, convention: &Draft) -> Draft {
    let (old, new, mut adopted) = (Convention::or_default(draft), Convention::or_default(convention), draft.clone());
    if let Some(index) = draft.get(INDEX.key).number() {
        adopted.set(INDEX.key, (index - old.base as f64 + new.base as f64).into());
    }
    new.state_in(&mut adopted);
    adopted
}

fn translate(draft: &Draft, convention: &Draft) -> Draft {
    let mut translated = adopt(draft, convention);
    if Convention::or_default(draft).order != Convention::or_default(convention).order {
        mirror_keys(&mut translated);
    }
    translated
}
