//! What makes an array a heap.

use serde::{Deserialize, Serialize};

/// Which key a heap keeps at its root.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "HeapOrder"))]
#[serde(rename_all = "lowercase")]
pub enum Order {
    /// The smallest.
    #[default]
    Min,
    /// The largest.
    Max,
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

/// The parent by definition, whatever the rules take it to be. The root stands for its own parent.
pub fn true_parent(slot: usize) -> usize {
    slot.saturating_sub(1) / 2
}

/// The first slot whose key belongs above that of its parent.
pub fn first_out_of_order(keys: &[f64], order: Order) -> Option<usize> {
    (1..keys.len()).find(|&slot| order.puts_above(keys[slot], keys[true_parent(slot)]))
}
