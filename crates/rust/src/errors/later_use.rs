//! Explains why a loan is still in scope at a point: some local will use it later, or the caller may.

use crate::analysis::Analysis;
use crate::constraints::blame::{blamed, path};
use crate::constraints::{Constraint, STATIC};
use crate::graph_search::GraphSearch;
use crate::ids::{LifetimeId, LocalId, PointId};
use crate::loans::Loan;
use crate::lower::graph::CfgStatement;

pub enum BorrowExplanation {
    Used {
        local: LocalId,
        point: PointId,
    },
    /// The local's destructor may use the borrow.
    Dropped {
        local: LocalId,
        point: PointId,
    },
    /// The borrow must last as long as this universal lifetime, because of this constraint.
    Outlives(LifetimeId, Constraint),
    Unknown,
}

pub fn reason(analysis: &Analysis, loan: &Loan, point: PointId) -> BorrowExplanation {
    let Analysis { constraints, live, budget, .. } = analysis;
    // rustc does not ask where a variable is live if all its lifetimes reach the caller anyway.
    let reaches_the_caller =
        |lifetime| path(constraints, lifetime, budget, |other| constraints.is_universal(other)).is_some();
    let is_live = |lifetime: LifetimeId| {
        budget.spend(live.points[lifetime].len() / 8);
        constraints.is_universal(lifetime)
            || (live.points[lifetime].contains(&point)
                && live.owners[lifetime]
                    .is_none_or(|local| !constraints.lifetimes_of(local).into_iter().all(reaches_the_caller)))
    };
    let owner = path(constraints, loan.lifetime, budget, is_live).and_then(|(lifetime, _)| live.owners[lifetime]);
    owner
        .and_then(|local| next_use(analysis, local, point))
        .or_else(|| caller(analysis, loan.lifetime))
        .unwrap_or(BorrowExplanation::Unknown)
}

fn next_use(analysis: &Analysis, local: LocalId, from: PointId) -> Option<BorrowExplanation> {
    let mut search = GraphSearch::new(analysis.body.nodes.len(), analysis.budget);
    let mut after_a_panic = None;
    analysis.budget.spend(analysis.body.nodes.len() / 64);
    search.start([from]);
    while let Some(point) = search.take() {
        let node = &analysis.body.nodes[point];
        match &node.statement {
            _ if node.used_locals().contains(&local) => return Some(BorrowExplanation::Used { local, point }),
            CfgStatement::Drop(place, _) if place.local == local && !node.is_cleanup => {
                return Some(BorrowExplanation::Dropped { local, point });
            }
            CfgStatement::Drop(place, _) if place.local == local => {
                after_a_panic = Some(BorrowExplanation::Dropped { local, point })
            }
            _ if node.overwrites(local) => {}
            _ => search.add(node.successors()),
        }
    }
    after_a_panic
}

fn caller(analysis: &Analysis, lifetime: LifetimeId) -> Option<BorrowExplanation> {
    let Analysis { universals, solution, constraints, budget, .. } = analysis;
    let outlived = universals.order.iter().copied().filter(|&universal| solution.outlives(lifetime, universal));
    let longest = outlived.reduce(|best, other| {
        if best != STATIC && !universals.outlives(best, other) && universals.outlives(other, best) {
            other
        } else {
            best
        }
    })?;
    blamed(constraints, lifetime, longest, budget).map(|constraint| BorrowExplanation::Outlives(longest, constraint))
}
