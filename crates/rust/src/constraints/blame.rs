//! Why one lifetime outlives another, and which statement rustc blames for it.

use super::set::{Constraint, ConstraintCategory, ConstraintSet};
use crate::ids::LifetimeId;
use crate::limits::Budget;
use std::collections::VecDeque;
use std::collections::hash_map::{Entry, HashMap};

/// Finds the nearest lifetime that `from` outlives and that is a goal. Returns it with the constraints that lead there.
pub fn path(
    constraints: &ConstraintSet,
    from: LifetimeId,
    budget: &Budget,
    is_goal: impl Fn(LifetimeId) -> bool,
) -> Option<(LifetimeId, Vec<Constraint>)> {
    let mut reached_by = HashMap::from([(from, None::<Constraint>)]);
    let mut waiting = VecDeque::from([from]);
    while let Some(lifetime) = waiting.pop_front().filter(|_| budget.spend(4)) {
        if is_goal(lifetime) {
            let mut chain: Vec<Constraint> =
                std::iter::successors(reached_by[&lifetime], |last| reached_by[&last.longer]).collect();
            chain.reverse();
            return Some((lifetime, chain));
        }
        for constraint in &constraints.outgoing[lifetime] {
            if let Entry::Vacant(new) = reached_by.entry(constraint.shorter) {
                new.insert(Some(*constraint));
                waiting.push_back(constraint.shorter);
            }
        }
    }
    None
}

/// Returns the constraint that rustc blames for `longer` outliving `shorter`. Of those on the shortest chain between
/// the two, it is the last one in the most informative category.
pub fn blamed(
    constraints: &ConstraintSet,
    longer: LifetimeId,
    shorter: LifetimeId,
    budget: &Budget,
) -> Option<Constraint> {
    let rank = |constraint: &Constraint| match constraint.category {
        ConstraintCategory::Argument | ConstraintCategory::Assignment => ConstraintCategory::Written as u8,
        other => other as u8,
    };
    let (_, chain) = path(constraints, longer, budget, |lifetime| lifetime == shorter)?;
    chain.into_iter().rev().min_by_key(rank)
}
