//! Solves a function's constraints. Most lifetimes belong to temporaries, and are folded away first.

use super::constraint_graph::{Graph, LeastSolution, MOST_CELLS, Outlives, PointPairs};
use super::constraints::ConstraintSet;
use super::graph_search::GraphSearch;
use super::ids::{LifetimeId, LoanId, PointId};
use super::limits::Budget;
use super::liveness::Liveness;
use super::loans::{Loan, SolvedLifetimes};
use super::lower::graph::Body;
use faultline_base::{Error, Result};
use index_vec::IndexVec;
use std::collections::HashMap;

/// The constraints among some of a function's lifetimes. These have the same solution as among all lifetimes.
pub struct FoldedConstraints {
    /// The lifetimes that are kept. The position of each is its number in a constraint graph.
    pub kept: Vec<LifetimeId>,
    /// The position of each kept lifetime in `kept`.
    pub number: HashMap<LifetimeId, u32>,
    /// The constraints between kept lifetimes, each with the point of the statement that causes it, ordered by point.
    pub constraints: Vec<(Outlives, PointId)>,
    /// For each kept lifetime, the points at which it or a folded lifetime that it outlives is live.
    pub own_points: Vec<Vec<PointId>>,
}

/// Removes all lifetimes but the kept ones. A chain of constraints through removed lifetimes becomes one constraint.
pub fn fold(constraints: &ConstraintSet, live: &Liveness, kept: Vec<LifetimeId>, budget: &Budget) -> FoldedConstraints {
    let number: HashMap<LifetimeId, u32> = kept.iter().copied().zip(0..).collect();
    let mut folded = Vec::new();
    let mut own_points = Vec::new();
    let mut search = GraphSearch::new(constraints.outgoing.len(), budget);
    for (position, &start) in kept.iter().enumerate() {
        let into = position as u32;
        let mut points = Vec::new();
        let mut outlived = Vec::new();
        search.start([start]);
        while let Some(lifetime) = search.take().filter(|&lifetime| budget.spend(live.points[lifetime].len())) {
            points.extend(&live.points[lifetime]);
            for constraint in &constraints.outgoing[lifetime] {
                match number.get(&constraint.shorter) {
                    Some(&from) if from != into => outlived.push((from, constraint.point)),
                    _ => search.add([constraint.shorter]),
                }
            }
        }
        outlived.sort_unstable();
        outlived.dedup_by_key(|(from, _)| *from);
        folded.extend(outlived.into_iter().map(|(from, point)| (Outlives { into, from }, point)));
        own_points.push(points);
    }
    folded.sort_by_key(|(_, point)| *point);
    FoldedConstraints { kept, number, constraints: folded, own_points }
}

/// Returns the lifetimes whose values later stages ask for, in order: the universal ones, and those of the variables,
/// the type tests and the loans.
pub fn needed_lifetimes(body: &Body, constraints: &ConstraintSet, loans: &IndexVec<LoanId, Loan>) -> Vec<LifetimeId> {
    let mut needed: Vec<LifetimeId> = constraints.universals().collect();
    for (local, declared) in body.locals.iter_enumerated() {
        if declared.name.is_some() {
            needed.extend(constraints.lifetimes_of(local));
        }
    }
    needed.extend(constraints.type_tests.iter().map(|test| test.lifetime));
    needed.extend(loans.iter().map(|loan| loan.lifetime));
    needed.sort_unstable();
    needed.dedup();
    needed
}

/// Finds the smallest values of the `needed_lifetimes` with which every constraint holds.
pub fn solve(
    body: &Body,
    constraints: &ConstraintSet,
    live: &Liveness,
    loans: &IndexVec<LoanId, Loan>,
    budget: &Budget,
) -> Result<LifetimeValues> {
    let needed = needed_lifetimes(body, constraints, loans);
    let first_end = body.nodes.next_idx();
    let point_count = body.nodes.len() + constraints.universal_count;
    if needed.len() as u64 * point_count as u64 > MOST_CELLS || !budget.spend(constraints.universal_count * point_count)
    {
        return Err(Error::too_large("a function has too many lifetimes to check here; split it, or open a dump"));
    }
    let folded = fold(constraints, live, needed, budget);

    let mut live_at = Vec::new();
    for (number, points) in folded.own_points.iter().enumerate() {
        live_at.extend(points.iter().map(|point| (number as u32, point.raw())));
    }
    // The universal lifetimes come first among the kept ones, so their numbers are their ids.
    let mut universal = Vec::new();
    for number in 0..constraints.universal_count as u32 {
        universal.extend((0..first_end.raw()).map(|point| (number, point)));
        universal.push((number, first_end.raw() + number));
    }
    let graph = Graph {
        lifetimes: folded.kept.len(),
        points: point_count,
        outlives_count: folded.constraints.len(),
        constraints: folded.constraints.iter().map(|(constraint, _)| *constraint).collect(),
        live_at: PointPairs::new(live_at),
        universal: PointPairs(universal),
        forbidden: PointPairs::default(),
    };
    let number =
        constraints.outgoing.indices().map(|lifetime| folded.number.get(&lifetime).copied().unwrap_or(0)).collect();
    Ok(LifetimeValues { number, points: LeastSolution::of(&graph), first_end })
}

/// The points that each of the `needed_lifetimes` contains. The answer for any other lifetime has no meaning.
pub struct LifetimeValues {
    /// The number that each needed lifetime has in `points`.
    number: IndexVec<LifetimeId, u32>,
    points: LeastSolution,
    /// The first point past the function's own. From there on, each universal lifetime has one point in the caller.
    first_end: PointId,
}

impl SolvedLifetimes for LifetimeValues {
    fn contains(&self, lifetime: LifetimeId, point: PointId) -> bool {
        self.points.holds(self.number[lifetime], point.raw())
    }
}

impl LifetimeValues {
    /// Returns the point in the caller at which a universal lifetime ends.
    pub fn end_of(&self, universal: LifetimeId) -> PointId {
        self.first_end + universal.index()
    }

    /// Returns the universal lifetime that ends at this point, or None for a point within the function.
    pub fn ending_at(&self, point: PointId) -> Option<LifetimeId> {
        point.index().checked_sub(self.first_end.index()).map(LifetimeId::new)
    }

    pub fn outlives(&self, lifetime: LifetimeId, universal: LifetimeId) -> bool {
        self.contains(lifetime, self.end_of(universal))
    }
}
