//! The location-sensitive analysis that rustc's `-Zpolonius=next` makes. It accepts more than today's borrow checker.
//!
//! Today a constraint holds at every point. So a borrow that one branch returns lasts to the end of the function in every
//! branch. Here a loan passes along a constraint only at that constraint's own point, and from point to point only within
//! a lifetime that is live. The loan is needed wherever it reaches a live lifetime.

use super::scope::SolvedLifetimes;
use crate::analysis::Analysis;
use crate::constraints::ConstraintCategory;
use crate::ids::{LifetimeId, LocalId, PointId};
use crate::limits::Budget;
use crate::lower::graph::CfgStatement;
use crate::types::declarations::Variance;
use crate::types::properties::TypeComponent;
use crate::types::variance::variances;
use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashSet;

/// The points at which some loans are needed. Each loan is known by the lifetime of its borrow.
pub struct NeededLoans(FxHashSet<(LifetimeId, PointId)>);

impl SolvedLifetimes for NeededLoans {
    fn contains(&self, lifetime: LifetimeId, point: PointId) -> bool {
        self.0.contains(&(lifetime, point))
    }
}

/// Follows the loans of these locals. All other loans count as needed nowhere.
pub fn needed_loans(analysis: &Analysis, locals: &[LocalId], budget: &Budget) -> NeededLoans {
    let Analysis { body, constraints, .. } = analysis;
    let directions = directions(analysis);
    let mut live_points = analysis.live.points.clone();
    for points in &mut live_points {
        points.sort_unstable();
    }
    let is_live =
        |lifetime, point| constraints.is_universal(lifetime) || live_points[lifetime].binary_search(&point).is_ok();

    let mut needed = FxHashSet::default();
    for loan in analysis.loans.iter().filter(|loan| locals.contains(&loan.place.local)) {
        let mut reached = FxHashSet::default();
        let mut waiting = vec![(loan.lifetime, loan.point)];
        while let Some((lifetime, point)) = waiting.pop().filter(|_| budget.spend(4)) {
            if !reached.insert((lifetime, point)) {
                continue;
            }
            if is_live(lifetime, point) {
                needed.insert((loan.lifetime, point));
            }
            budget.spend(constraints.outgoing[lifetime].len());
            for constraint in &constraints.outgoing[lifetime] {
                // A written type, and what an `impl Trait` demands, hold throughout the function.
                let is_everywhere = constraint.category == ConstraintCategory::Opaque
                    || matches!(body.nodes[constraint.point].statement, CfgStatement::Annotate(..));
                if constraint.point == point || is_everywhere {
                    waiting.push((constraint.shorter, point));
                }
            }
            let direction = if constraints.is_universal(lifetime) { Variance::Covariant } else { directions[lifetime] };
            if direction != Variance::Contravariant {
                waiting.extend(
                    body.successors[point]
                        .iter()
                        .filter(|&&next| is_live(lifetime, next))
                        .map(|&next| (lifetime, next)),
                );
            }
            if direction != Variance::Covariant && is_live(lifetime, point) {
                waiting.extend(body.predecessors[point].iter().map(|&before| (lifetime, before)));
            }
        }
    }
    NeededLoans(needed)
}

/// Returns the variance of each lifetime in the type of its local. A loan flows forward in time within a covariant
/// lifetime, backward within a contravariant one, and both ways within any other.
fn directions(analysis: &Analysis) -> IndexVec<LifetimeId, Variance> {
    let constraints = &analysis.constraints;
    let mut directions = index_vec![Variance::Unused; constraints.outgoing.len()];
    for ty in &constraints.local_types {
        variances(analysis.declarations, ty, Variance::Covariant, &mut |part, variance| {
            if let TypeComponent::Lifetime(lifetime) = part
                && let Some(id) = constraints.id_of(lifetime)
            {
                directions[id] = variance.and(directions[id]);
            }
        });
    }
    directions
}
