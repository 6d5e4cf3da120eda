//! Why one lifetime outlives another, and which statement rustc blames for it.

use super::set::{Category, Constraint, Constraints};
use crate::limits::Budget;
use std::collections::VecDeque;
use std::collections::hash_map::{Entry, HashMap};

/// The nearest lifetime that `from` outlives and that passes the test, with the constraints that lead there.
pub fn path(
    constraints: &Constraints,
    from: usize,
    budget: &Budget,
    is_goal: impl Fn(usize) -> bool,
) -> Option<(usize, Vec<Constraint>)> {
    let (mut reached_by, mut waiting) = (HashMap::from([(from, None::<Constraint>)]), VecDeque::from([from]));
    while let Some(region) = waiting.pop_front().filter(|_| budget.spend(4)) {
        if is_goal(region) {
            let mut way: Vec<Constraint> =
                std::iter::successors(reached_by[&region], |last| reached_by[&last.longer]).collect();
            way.reverse();
            return Some((region, way));
        }
        for constraint in &constraints.outgoing[region] {
            if let Entry::Vacant(new) = reached_by.entry(constraint.shorter) {
                new.insert(Some(*constraint));
                waiting.push_back(constraint.shorter);
            }
        }
    }
    None
}

/// The last of the most telling constraints on the way from one lifetime to another.
pub fn blamed(constraints: &Constraints, longer: usize, shorter: usize, budget: &Budget) -> Option<Constraint> {
    let dullness = |constraint: &Constraint| match constraint.category {
        Category::Argument | Category::Assignment => Category::Written as u8,
        other => other as u8,
    };
    path(constraints, longer, budget, |region| region == shorter)?.1.into_iter().rev().min_by_key(dullness)
}
