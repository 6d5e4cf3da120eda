//! Why a region holds a point: the shortest chain of links from a region that starts with it.

use faultline_rust::constraint_graph::Buckets;
use faultline_rust::constraint_graph::Graph;

pub struct Chain {
    /// The region that starts with the point.
    pub origin: u32,
    /// In the order in which the point flows.
    pub links: Vec<u32>,
}

/// Searches breadth first, against the flow, through the regions that are `allowed`.
pub fn chain(
    graph: &Graph,
    incoming: &Buckets,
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

#[cfg(test)]
mod tests {
    use super::*;
    use faultline_base::Rng;
    use faultline_rust::constraint_graph::{Link, PointPairs};

    #[test]
    fn every_chain_is_a_real_and_shortest_path() {
        let (mut rng, mut longest) = (Rng::new(1), 0);
        for _ in 0..500 {
            let regions = 1 + rng.below(12);
            let mut region = || rng.below(regions) as u32;
            let links: Vec<Link> = (0..regions * 3 / 2).map(|_| Link { into: region(), from: region() }).collect();
            let (demands, universal) = (PointPairs::new(vec![(region(), 0)]), PointPairs::new(vec![(region(), 0)]));
            let graph = Graph {
                regions,
                points: 1,
                edges: links.len(),
                links,
                demands,
                universal,
                forbidden: PointPairs::default(),
            };

            let mut distances: Vec<Option<usize>> =
                (0..regions as u32).map(|region| graph.is_seed(region, 0).then_some(0)).collect();
            for link in graph.links.iter().cycle().take(regions * graph.links.len()) {
                let through = distances[link.from as usize].map(|distance| distance + 1);
                distances[link.into as usize] = distances[link.into as usize].into_iter().chain(through).min();
            }
            for (region, distance) in (0..).zip(distances) {
                let found = chain(&graph, &Buckets::incoming(regions, &graph.links), region, 0, &|_| true);
                assert_eq!(found.as_ref().map(|chain| chain.links.len()), distance);
                let Some(Chain { origin, links }) = found else { continue };
                let end = links
                    .iter()
                    .map(|&link| graph.links[link as usize])
                    .try_fold(origin, |at, link| (link.from == at).then_some(link.into));
                assert!(graph.is_seed(origin, 0) && end == Some(region));
                longest = longest.max(links.len());
            }
        }
        assert!(longest >= 5);
    }
}
