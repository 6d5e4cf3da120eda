//! Finds why a lifetime contains a point: the shortest chain of constraints from a lifetime that starts with it.

use faultline_rust::constraint_graph::{Buckets, Graph};

pub struct Chain {
    /// The lifetime that starts with the point.
    pub origin: u32,
    /// The constraints, in the order in which the point flows along them.
    pub constraints: Vec<u32>,
}

/// A lifetime that the search has come to.
struct Reached {
    lifetime: u32,
    /// The constraint by which its points flow on towards the lifetime that is explained.
    constraint: u32,
    /// The position, among those reached, of the lifetime that they flow into.
    next: usize,
}

/// Searches breadth first, against the flow of points, through the lifetimes that are `allowed`.
pub fn chain(
    graph: &Graph,
    incoming: &Buckets,
    lifetime: u32,
    point: u32,
    allowed: &dyn Fn(u32) -> bool,
) -> Option<Chain> {
    let mut reached = vec![Reached { lifetime, constraint: 0, next: 0 }];
    let mut seen = vec![false; graph.lifetimes];
    seen[lifetime as usize] = true;
    let mut next = 0;
    while let Some(&Reached { lifetime: current, .. }) = reached.get(next) {
        if graph.is_seed(current, point) {
            let trail = std::iter::successors(Some(next), |&at| Some(reached[at].next)).take_while(|&at| at > 0);
            return Some(Chain { origin: current, constraints: trail.map(|at| reached[at].constraint).collect() });
        }
        for &constraint in incoming.of(current) {
            let source = graph.constraints[constraint as usize].from;
            if !std::mem::replace(&mut seen[source as usize], true) && allowed(source) {
                reached.push(Reached { lifetime: source, constraint, next });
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
    use faultline_rust::constraint_graph::{Outlives, PointPairs};

    #[test]
    fn every_chain_is_a_real_and_shortest_path() {
        let mut rng = Rng::new(1);
        let mut longest = 0;
        for _ in 0..500 {
            let lifetimes = 1 + rng.below(12);
            let mut lifetime = || rng.below(lifetimes) as u32;
            let constraints: Vec<Outlives> =
                (0..lifetimes * 3 / 2).map(|_| Outlives { into: lifetime(), from: lifetime() }).collect();
            let live_at = PointPairs::new(vec![(lifetime(), 0)]);
            let universal = PointPairs::new(vec![(lifetime(), 0)]);
            let graph = Graph {
                lifetimes,
                points: 1,
                outlives_count: constraints.len(),
                constraints,
                live_at,
                universal,
                forbidden: PointPairs::default(),
            };

            let mut distances: Vec<Option<usize>> =
                (0..lifetimes as u32).map(|lifetime| graph.is_seed(lifetime, 0).then_some(0)).collect();
            for constraint in graph.constraints.iter().cycle().take(lifetimes * graph.constraints.len()) {
                let through = distances[constraint.from as usize].map(|distance| distance + 1);
                distances[constraint.into as usize] =
                    distances[constraint.into as usize].into_iter().chain(through).min();
            }
            for (lifetime, distance) in (0..).zip(distances) {
                let found = chain(&graph, &Buckets::incoming(lifetimes, &graph.constraints), lifetime, 0, &|_| true);
                assert_eq!(found.as_ref().map(|chain| chain.constraints.len()), distance);
                let Some(Chain { origin, constraints }) = found else { continue };
                let end = constraints
                    .iter()
                    .map(|&constraint| graph.constraints[constraint as usize])
                    .try_fold(origin, |at, constraint| (constraint.from == at).then_some(constraint.into));
                assert!(graph.is_seed(origin, 0) && end == Some(lifetime));
                longest = longest.max(constraints.len());
            }
        }
        assert!(longest >= 5);
    }
}
