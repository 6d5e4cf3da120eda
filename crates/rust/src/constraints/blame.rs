//! Why one lifetime outlives another, and which statement rustc blames for it.

use super::set::{Constraint, ConstraintCategory, ConstraintSet, STATIC};
use crate::ids::LifetimeId;
use crate::limits::Budget;
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use std::collections::hash_map::Entry;

/// Finds the nearest lifetime that `from` outlives and that is a goal. Returns it with the constraints that lead there.
pub fn path(
    constraints: &ConstraintSet,
    from: LifetimeId,
    budget: &Budget,
    is_goal: impl Fn(LifetimeId) -> bool,
) -> Option<(LifetimeId, Vec<Constraint>)> {
    let mut reached_by = FxHashMap::from_iter([(from, None::<Constraint>)]);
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
    use ConstraintCategory::*;
    let (_, chain) = path(constraints, longer, budget, |lifetime| lifetime == shorter)?;
    let is_annotated = chain.iter().any(|constraint| matches!(constraint.category, Written | GenericArgument));
    let rank = |&index: &usize| match chain[index].category {
        // It is then the return type that asks too much, and not the returned value.
        Return if chain.get(index + 1).is_some_and(|next| next.category == Opaque) => 4,
        Return => 0,
        BoxedObject if shorter == STATIC && !is_annotated => 1,
        BoxedObject | Argument | Assignment | Written | Usage | Capture => 2,
        GenericArgument => 3,
        Bound | Opaque => 4,
        Boring => 5,
    };
    let best = (0..chain.len()).rev().min_by_key(rank)?;
    Some(chain[best])
}
