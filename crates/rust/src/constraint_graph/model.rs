//! The constraints in numbers, which is all that the solver sees.

use serde::{Deserialize, Serialize};

/// The limit on the number of lifetimes, multiplied by the number of points, in a graph that is solved.
pub const MOST_CELLS: u64 = 1 << 30;

/// A constraint: the lifetime `into` outlives the lifetime `from`, so it must contain all of its points.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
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

    pub fn has(&self, region: u32, point: u32) -> bool {
        self.0.binary_search(&(region, point)).is_ok()
    }

    /// Iterates over all lifetimes in order, each with its pairs.
    pub fn by_region(&self, regions: usize) -> impl Iterator<Item = (u32, &[(u32, u32)])> {
        let mut rest = &self.0[..];
        (0..regions as u32).map(move |region| {
            let own;
            (own, rest) = rest.split_at(rest.iter().take_while(|pair| pair.0 == region).count());
            (region, own)
        })
    }

    pub fn of(&self, region: u32) -> impl ExactSizeIterator<Item = u32> {
        let before = |region| self.0.partition_point(|pair| pair.0 < region);
        self.0[before(region)..before(region + 1)].iter().map(|pair| pair.1)
    }
}

/// A set of constraints. Lifetimes are numbered as the input lists them, and points in their sorted order.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Graph {
    pub regions: usize,
    pub points: usize,
    /// The outlives constraints, followed by both directions of each equality.
    pub links: Vec<Link>,
    /// The number of links that are outlives constraints, and not halves of an equality.
    pub edges: usize,
    /// The points at which each lifetime is live.
    pub demands: PointPairs,
    /// The points that each lifetime has because it comes from the caller.
    pub universal: PointPairs,
    /// The points that each lifetime must not contain.
    pub forbidden: PointPairs,
}

impl Graph {
    /// Iterates over the points that the lifetimes contain before any constraint is applied.
    pub fn seeds(&self) -> impl Iterator<Item = (u32, u32)> {
        self.demands.0.iter().chain(&self.universal.0).copied()
    }

    pub fn is_seed(&self, region: u32, point: u32) -> bool {
        self.demands.has(region, point) || self.universal.has(region, point)
    }
}
