//! The constraints in numbers, which is all that the solver sees.

use serde::{Deserialize, Serialize};

/// The limit on the number of lifetimes, multiplied by the number of points, in a graph that is solved.
pub const MOST_CELLS: u64 = 1 << 30;

/// A constraint: the lifetime `into` outlives the lifetime `from`, so it must contain all of its points.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outlives {
    pub into: u32,
    pub from: u32,
}

/// Pairs of a lifetime and a point, sorted and distinct.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PointPairs(pub Vec<(u32, u32)>);

impl PointPairs {
    pub fn new(mut pairs: Vec<(u32, u32)>) -> Self {
        pairs.sort_unstable();
        pairs.dedup();
        Self(pairs)
    }

    pub fn has(&self, lifetime: u32, point: u32) -> bool {
        self.0.binary_search(&(lifetime, point)).is_ok()
    }

    /// Iterates over all lifetimes in order, each with its pairs.
    pub fn by_lifetime(&self, lifetimes: usize) -> impl Iterator<Item = (u32, &[(u32, u32)])> {
        let mut rest = &self.0[..];
        (0..lifetimes as u32).map(move |lifetime| {
            let own;
            (own, rest) = rest.split_at(rest.iter().take_while(|pair| pair.0 == lifetime).count());
            (lifetime, own)
        })
    }

    pub fn of(&self, lifetime: u32) -> impl ExactSizeIterator<Item = u32> {
        let before = |lifetime| self.0.partition_point(|pair| pair.0 < lifetime);
        self.0[before(lifetime)..before(lifetime + 1)].iter().map(|pair| pair.1)
    }
}

/// A set of constraints. Lifetimes are numbered as the input lists them, and points in their sorted order.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Graph {
    pub lifetimes: usize,
    pub points: usize,
    /// The outlives constraints, followed by both directions of each equality.
    pub constraints: Vec<Outlives>,
    /// The number of outlives constraints at the start of `constraints`. The rest are halves of equalities.
    pub outlives_count: usize,
    /// The points at which each lifetime is live.
    pub live_at: PointPairs,
    /// The points that each lifetime has because it comes from the caller.
    pub universal: PointPairs,
    /// The points that each lifetime must not contain.
    pub forbidden: PointPairs,
}

impl Graph {
    /// Iterates over the points that the lifetimes contain before any constraint is applied.
    pub fn seeds(&self) -> impl Iterator<Item = (u32, u32)> {
        self.live_at.0.iter().chain(&self.universal.0).copied()
    }

    pub fn is_seed(&self, lifetime: u32, point: u32) -> bool {
        self.live_at.has(lifetime, point) || self.universal.has(lifetime, point)
    }
}
