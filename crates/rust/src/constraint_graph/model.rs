//! The constraints in numbers, which is all that the solver sees.

use serde::{Deserialize, Serialize};

/// The most lifetimes times distinct points in a graph that is solved.
pub const MOST_CELLS: u64 = 1 << 30;

/// Points flow `from` one region `into` the one that contains it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub into: u32,
    pub from: u32,
}

/// Pairs of a region and a point, sorted and distinct.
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

    /// Each region in turn, with its pairs.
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

/// Regions are numbered as the input lists them. Points are numbered in their sorted order.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Graph {
    pub regions: usize,
    pub points: usize,
    /// The edges, then both links of each equality.
    pub links: Vec<Link>,
    /// How many of the links are edges.
    pub edges: usize,
    pub demands: PointPairs,
    pub universal: PointPairs,
    pub forbidden: PointPairs,
}

impl Graph {
    pub fn seeds(&self) -> impl Iterator<Item = (u32, u32)> {
        self.demands.0.iter().chain(&self.universal.0).copied()
    }

    pub fn is_seed(&self, region: u32, point: u32) -> bool {
        self.demands.has(region, point) || self.universal.has(region, point)
    }
}
