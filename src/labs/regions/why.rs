//! Why a region holds a point: the shortest chain of links from a region that starts with it.

use super::input::Graph;
use super::structure::Groups;

pub struct Chain {
    /// The region that starts with the point.
    pub origin: u32,
    /// In the order in which the point flows.
    pub links: Vec<u32>,
}

/// Searches breadth first, against the flow, through the regions that are `allowed`.
pub fn chain(
    graph: &Graph,
    incoming: &Groups,
    region: u32,
    point: u32,
    allowed: &dyn Fn(u32) -> bool,
) -> Option<Chain> {
    // Each region reached, the link by which it leads on, and where in this list that link's end stands.
    let mut reached = vec![(region, 0, 0)];
    let mut seen = vec![false; graph.regions];
    seen[region as usize] = true;
    let mut next = 0;
    while let Some(&(current, ..)) = reached.get(next) {
        if graph.is_seed(current, point) {
            let trail = std::iter::successors(Some(next), |&at| Some(reached[at].2)).take_while(|&at| at > 0);
            return Some(Chain { origin: current, links: trail.map(|at| reached[at].1).collect() });
        }
        for &link in incoming.of(current) {
            let source = graph.links[link as usize].from;
            if !std::mem::replace(&mut seen[source as usize], true) && allowed(source) {
                reached.push((source, link, next));
            }
        }
        next += 1;
    }
    None
}
