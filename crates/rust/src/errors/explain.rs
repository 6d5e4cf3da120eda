//! Why a loan is still in force at a point: some variable will use it later, or the caller may.

use crate::analysis::Analysis;
use crate::constraints::blame::{blamed, path};
use crate::constraints::{Constraint, STATIC};
use crate::loans::Loan;
use crate::lower::graph::{Point, Statement};
use crate::lower::walk::Walk;

pub enum Reason {
    Used {
        local: usize,
        point: Point,
    },
    /// The local's destructor may use it.
    Dropped {
        local: usize,
        point: Point,
    },
    /// It must last as long as a lifetime from the caller, because of this constraint.
    Outlives(usize, Constraint),
    Unknown,
}

pub fn reason(analysis: &Analysis, loan: &Loan, point: Point) -> Reason {
    let Analysis { constraints, live, budget, .. } = analysis;
    // rustc does not ask where a variable is live if all its lifetimes reach the caller anyway.
    let reaches_the_caller =
        |region| path(constraints, region, budget, |other| other < constraints.universals).is_some();
    let is_live = |region: usize| {
        budget.spend(live.points[region].len() / 8);
        region < constraints.universals
            || (live.points[region].contains(&point)
                && live.owners[region]
                    .is_none_or(|local| !constraints.regions_of(local).into_iter().all(reaches_the_caller)))
    };
    let holder = path(constraints, loan.region, budget, is_live).and_then(|(region, _)| live.owners[region]);
    holder
        .and_then(|local| next_use(analysis, local, point))
        .or_else(|| caller(analysis, loan.region))
        .unwrap_or(Reason::Unknown)
}

fn next_use(analysis: &Analysis, local: usize, from: Point) -> Option<Reason> {
    let (mut walk, mut after_a_panic) = (Walk::new(analysis.body.nodes.len(), analysis.budget), None);
    analysis.budget.spend(analysis.body.nodes.len() / 64);
    walk.start([from]);
    while let Some(point) = walk.take() {
        let node = &analysis.body.nodes[point];
        match &node.statement {
            _ if node.used_locals().contains(&local) => return Some(Reason::Used { local, point }),
            Statement::Drop(place, _) if place.local == local && !node.is_cleanup => {
                return Some(Reason::Dropped { local, point });
            }
            Statement::Drop(place, _) if place.local == local => after_a_panic = Some(Reason::Dropped { local, point }),
            _ => walk.add(node.successors().filter(|_| !node.overwrites(local))),
        }
    }
    after_a_panic
}

fn caller(analysis: &Analysis, region: usize) -> Option<Reason> {
    let Analysis { universals, solution, constraints, budget, .. } = analysis;
    let outlived = universals.order.iter().copied().filter(|&universal| solution.outlives(region, universal));
    let longest = outlived.reduce(|best, other| {
        if best != STATIC && !universals.outlives(best, other) && universals.outlives(other, best) {
            other
        } else {
            best
        }
    })?;
    blamed(constraints, region, longest, budget).map(|constraint| Reason::Outlives(longest, constraint))
}
