//! Judges a solution from the points and the verdicts alone.

use super::algorithm::hits;
use super::input::{Graph, Link};
use super::points::Points;

pub const CHECKS: [&str; 4] = [
    "Every link holds",
    "Every region keeps its own points",
    "No point is held without a reason",
    "Violations match the points held",
];

/// Each list names the items that break one of [`CHECKS`], with a point that shows it where there is one.
pub struct Audit {
    pub open_links: Vec<(u32, u32)>,
    pub dropped: Vec<(u32, u32)>,
    pub unfounded: Vec<(u32, u32)>,
    pub misjudged: Vec<u32>,
}

impl Audit {
    /// `least` is the true solution. `violations` are in order, and the first `judged` regions have a verdict.
    pub fn new(graph: &Graph, points: &Points, least: &Points, violations: &[u32], judged: usize) -> Self {
        let lacking = |(index, link): (u32, &Link)| Some((index, points.first_missing(link.into, points, link.from)?));
        let is_misjudged =
            |&region: &u32| violations.binary_search(&region).is_ok() != hits(graph, points, region).next().is_some();
        Self {
            open_links: (0..).zip(&graph.links).filter_map(lacking).collect(),
            dropped: graph.seeds().filter(|&(region, point)| !points.holds(region, point)).collect(),
            unfounded: (0..graph.regions as u32)
                .filter_map(|region| Some((region, least.first_missing(region, points, region)?)))
                .collect(),
            misjudged: (0..judged as u32).filter(is_misjudged).collect(),
        }
    }

    pub fn holds(&self) -> bool {
        self.open_links.is_empty() && self.dropped.is_empty() && self.unfounded.is_empty() && self.misjudged.is_empty()
    }
}
