//! Whether a loan forbids an access: the places must overlap, and one of the two must be able to write.

use super::access::{Access, AccessDepth, AccessKind};
use crate::ids::{LifetimeId, PointId};
use crate::lower::graph::{BorrowKind, MemoryPlace, Projection};

/// The record that a place was borrowed at a point.
pub struct Loan {
    pub point: PointId,
    pub place: MemoryPlace,
    pub kind: BorrowKind,
    pub lifetime: LifetimeId,
    /// The point at which a two-phase borrow is activated.
    pub activation: Option<PointId>,
    /// For each projection of the place, whether dropping the place before that projection may touch the borrowed
    /// memory.
    pub is_hit_by_drop: Vec<bool>,
}

/// Returns whether two projections may lead to the same memory. `unknown` is the answer for an index, whose value is
/// not known.
fn may_meet(one: Projection, other: Projection, unknown: bool) -> bool {
    match (one, other) {
        (Projection::Field { index: one, .. }, Projection::Field { index: other, .. }) => one == other,
        (Projection::Index, _) | (_, Projection::Index) => unknown,
        (Projection::Subarray(..), _) | (_, Projection::Subarray(..)) => one.shares_with(other),
        (
            Projection::Element { offset, is_from_end, least },
            Projection::Element { offset: other, is_from_end: end, least: other_least },
        ) => {
            if is_from_end == end {
                offset == other
            } else {
                offset + other >= least.max(other_least)
            }
        }
        (Projection::Element { offset, is_from_end, .. }, Projection::Middle(before, after))
        | (Projection::Middle(before, after), Projection::Element { offset, is_from_end, .. }) => {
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
    fn shares_a_path(&self, place: &MemoryPlace, unknown: bool) -> bool {
        self.place.local == place.local
            && self.place.projections.iter().zip(&place.projections).all(|(&one, &other)| may_meet(one, other, unknown))
    }

    /// Returns whether an assignment to this place ends the loan, because the borrowed path then leads somewhere else.
    pub fn is_killed_by(&self, assigned: &MemoryPlace) -> bool {
        self.shares_a_path(assigned, false)
    }

    pub fn overlaps(&self, place: &MemoryPlace, depth: AccessDepth) -> bool {
        let reached = place.projections.len();
        self.shares_a_path(place, true)
            && match (self.place.projections.get(reached..), depth) {
                (None, _) => self.kind != BorrowKind::Guard,
                (Some([]), _) | (_, AccessDepth::Deep) => true,
                (_, AccessDepth::Length) => false,
                (Some(further), AccessDepth::Shallow) => !further.contains(&Projection::Deref),
                (_, AccessDepth::Drop) => self.is_hit_by_drop[reached],
            }
    }

    /// Returns whether the loan forbids the access. `is_active` is false until a two-phase borrow is activated.
    pub fn forbids(&self, access: Access, is_active: bool) -> bool {
        let clashes = match access.action {
            AccessKind::Borrow(BorrowKind::Guard) => false,
            AccessKind::Read | AccessKind::Borrow(BorrowKind::Shared) => self.kind.is_mutable() && is_active,
            AccessKind::Borrow(BorrowKind::TwoPhase) => self.kind.is_mutable(),
            AccessKind::Move => self.kind != BorrowKind::Guard,
            _ => true,
        };
        clashes && self.overlaps(access.place, access.depth)
    }
}
