//! Whether a loan forbids an access: the places must overlap, and one of the two must be able to write.

use super::access::{Access, Action, Depth};
use crate::lower::graph::{BorrowKind, Place, Point, Step};

pub struct Loan {
    pub point: Point,
    pub place: Place,
    pub kind: BorrowKind,
    pub region: usize,
    /// For a two-phase borrow: the statement that uses it.
    pub activation: Option<Point>,
    /// For each step of the place: whether dropping what comes before the step may touch the borrowed memory.
    pub is_hit_by_drop: Vec<bool>,
}

/// `unknown` is the answer for indices, which may or may not be the same.
fn may_meet(one: Step, other: Step, unknown: bool) -> bool {
    match (one, other) {
        (Step::Field { index: one, .. }, Step::Field { index: other, .. }) => one == other,
        (Step::Index, _) | (_, Step::Index) => unknown,
        (Step::Subarray(..), _) | (_, Step::Subarray(..)) => one.shares_with(other),
        (
            Step::Element { offset, is_from_end, least },
            Step::Element { offset: other, is_from_end: end, least: other_least },
        ) => {
            if is_from_end == end {
                offset == other
            } else {
                offset + other >= least.max(other_least)
            }
        }
        (Step::Element { offset, is_from_end, .. }, Step::Middle(before, after))
        | (Step::Middle(before, after), Step::Element { offset, is_from_end, .. }) => {
            if is_from_end {
                offset > after
            } else {
                offset >= before
            }
        }
        _ => true,
    }
}

impl Loan {
    fn shares_a_path(&self, place: &Place, unknown: bool) -> bool {
        self.place.local == place.local
            && self.place.steps.iter().zip(&place.steps).all(|(&one, &other)| may_meet(one, other, unknown))
    }

    /// After an assignment to the place, the borrowed path leads somewhere else.
    pub fn is_killed_by(&self, assigned: &Place) -> bool {
        self.shares_a_path(assigned, false)
    }

    pub fn overlaps(&self, place: &Place, depth: Depth) -> bool {
        let reached = place.steps.len();
        self.shares_a_path(place, true)
            && match (self.place.steps.get(reached..), depth) {
                (None, _) => self.kind != BorrowKind::Guard,
                (Some([]), _) | (_, Depth::Deep) => true,
                (_, Depth::Length) => false,
                (Some(further), Depth::Shallow) => !further.contains(&Step::Deref),
                (_, Depth::Drop) => self.is_hit_by_drop[reached],
            }
    }

    /// `is_active` is false between the two phases of a two-phase borrow.
    pub fn forbids(&self, access: Access, is_active: bool) -> bool {
        let clashes = match access.action {
            Action::Borrow(BorrowKind::Guard) => false,
            Action::Read | Action::Borrow(BorrowKind::Shared) => self.kind.is_mutable() && is_active,
            Action::Borrow(BorrowKind::TwoPhase) => self.kind.is_mutable(),
            Action::Move => self.kind != BorrowKind::Guard,
            _ => true,
        };
        clashes && self.overlaps(access.place, access.depth)
    }
}
