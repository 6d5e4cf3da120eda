//! The chain of reasons for which a lifetime is as long as it is.

use super::solved::Solved;
use faultline_rust::constraint_graph::Link;

pub struct Chain {
    /// The point that is explained.
    pub point: u32,
    /// The links along which it came, from the explained lifetime on.
    pub links: Vec<u32>,
    /// The lifetime that starts with the point.
    pub source: u32,
}

/// Explains the lifetime's conflict if it has one by this step of the solver, and else its last point.
pub fn chain(solved: Solved, lifetime: u32, step: usize) -> Option<Chain> {
    let (history, graph) = (solved.history, solved.graph());
    let held = history.log.points.at(lifetime, step).iter().map(|arrival| arrival.point);
    let point = held.max_by_key(|&point| (graph.forbidden.has(lifetime, point), point))?;
    let (mut reached_by, mut waiting, mut next) = (vec![None::<u32>; graph.regions], vec![lifetime], 0);
    while let Some(&source) = waiting.get(next) {
        if graph.is_seed(source, point) {
            let mut links: Vec<u32> = std::iter::successors(reached_by[source as usize], |&link| {
                reached_by[graph.links[link as usize].into as usize]
            })
            .collect();
            links.reverse();
            return Some(Chain { point, links, source });
        }
        for &link in history.incoming().of(source) {
            let Link { from, .. } = graph.links[link as usize];
            if from != lifetime && reached_by[from as usize].is_none() {
                reached_by[from as usize] = Some(link);
                waiting.push(from);
            }
        }
        next += 1;
    }
    None
}
