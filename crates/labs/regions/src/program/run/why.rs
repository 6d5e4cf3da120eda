//! The chain of reasons for which a lifetime is as long as it is.

use super::solved::Solved;
use faultline_rust::constraint_graph::Outlives;

pub struct ReasonChain {
    /// The point that is explained.
    pub point: u32,
    /// The constraints along which the point came, starting at the explained lifetime.
    pub constraints: Vec<u32>,
    /// The lifetime that starts with the point.
    pub source: u32,
}

/// Explains why the lifetime contains its conflict, if it has one by this step of the solver, and otherwise its last
/// point.
pub fn chain(solved: Solved, lifetime: u32, step: usize) -> Option<ReasonChain> {
    let history = solved.history;
    let graph = solved.graph();
    let held = history.log.points.at(lifetime, step).iter().map(|arrival| arrival.point);
    let point = held.max_by_key(|&point| (graph.forbidden.has(lifetime, point), point))?;
    let mut reached_by = vec![None::<u32>; graph.lifetimes];
    let mut waiting = vec![lifetime];
    let mut next = 0;
    while let Some(&source) = waiting.get(next) {
        if graph.is_seed(source, point) {
            let mut constraints: Vec<u32> = std::iter::successors(reached_by[source as usize], |&constraint| {
                reached_by[graph.constraints[constraint as usize].into as usize]
            })
            .collect();
            constraints.reverse();
            return Some(ReasonChain { point, constraints, source });
        }
        for &constraint in history.incoming().of(source) {
            let Outlives { from, .. } = graph.constraints[constraint as usize];
            if from != lifetime && reached_by[from as usize].is_none() {
                reached_by[from as usize] = Some(constraint);
                waiting.push(from);
            }
        }
        next += 1;
    }
    None
}
