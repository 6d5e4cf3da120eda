//! What makes an array a heap.

use serde::{Deserialize, Serialize};

/// Which key a heap keeps at its root.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "HeapOrder"))]
#[serde(rename_all = "lowercase")]
pub enum Order {
    /// The smallest key is at the root.
    #[default]
    Min,
    /// The largest key is at the root.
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

    /// Returns a number that orders keys as a min-heap would: the lower it is, the nearer to the root the key belongs.
    pub(super) fn rank(self, key: f64) -> f64 {
        self.pick(key, -key)
    }

    /// Tells whether `key` belongs strictly above `other`, so that a child with `key` is out of order under a parent
    /// with `other`.
    pub(super) fn puts_above(self, key: f64, other: f64) -> bool {
        self.rank(key) < self.rank(other)
    }

    pub(super) fn heap_name(self) -> &'static str {
        self.pick("min-heap", "max-heap")
    }

    /// Returns the word for a key that belongs above another.
    pub(super) fn comparative(self) -> &'static str {
        self.pick("smaller", "larger")
    }

    /// Returns the word for the key at the root.
    pub(super) fn superlative(self) -> &'static str {
        self.pick("smallest", "largest")
    }
}

/// Returns the index of the real parent, whatever the code takes it to be. The root counts as its own parent.
pub fn true_parent(index: usize) -> usize {
    index.saturating_sub(1) / 2
}

/// Returns the first index whose key belongs above that of its parent.
pub fn first_out_of_order(keys: &[f64], order: Order) -> Option<usize> {
    (1..keys.len()).find(|&index| order.puts_above(keys[index], keys[true_parent(index)]))
}
