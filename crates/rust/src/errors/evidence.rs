//! An error as it was found, with what the analysis knows about it. Explanations and lanes are made from this.

use super::diagnostic::Diagnostic;
use crate::analysis::Analysis;
use crate::constraints::Constraint;
use crate::ids::{LifetimeId, LoanId, LocalId, PointId};
use crate::loans::access::AccessKind;
use crate::lower::graph::MemoryPlace;
use crate::moves::{Immovable, ReadOnly};
use crate::types::ty::Ty;

pub struct FoundError {
    pub diagnostic: Diagnostic,
    pub evidence: Evidence,
}

pub enum Evidence {
    /// A loan forbids what the statement at this point does to a place.
    Conflict {
        point: PointId,
        place: MemoryPlace,
        action: AccessKind,
        loan: LoanId,
    },
    UseAfterMove {
        point: PointId,
        used: MemoryPlace,
        moved_at: PointId,
        moved: MemoryPlace,
    },
    Unassigned {
        point: PointId,
        local: LocalId,
    },
    AssignedTwice {
        point: PointId,
        local: LocalId,
        first: PointId,
    },
    ReadOnly {
        point: PointId,
        place: MemoryPlace,
        cause: ReadOnly,
    },
    Immovable {
        point: PointId,
        place: MemoryPlace,
        cause: Immovable,
    },
    /// One of the caller's lifetimes has to outlive another, and the signature does not say that it does.
    TooShort {
        longer: LifetimeId,
        shorter: LifetimeId,
        cause: Constraint,
    },
    /// A type parameter has to outlive a lifetime, and has no such bound.
    Unbounded(Ty, LifetimeId),
    /// A returned `impl Trait` holds a lifetime that it does not mention.
    Uncaptured(LifetimeId),
}

impl FoundError {
    /// Returns the loan that forbids an access, if that is what the error is.
    pub fn loan(&self) -> Option<LoanId> {
        if let Evidence::Conflict { loan, .. } = self.evidence { Some(loan) } else { None }
    }

    /// Returns the lifetime that causes the error, and the point that it should not contain.
    pub fn cause(&self, analysis: &Analysis) -> Option<(LifetimeId, PointId)> {
        match self.evidence {
            Evidence::Conflict { point, loan, .. } => Some((analysis.loans[loan].lifetime, point)),
            Evidence::TooShort { longer, shorter, .. } => Some((longer, analysis.solution.end_of(shorter))),
            _ => None,
        }
    }

    /// Returns the local that the error is about.
    pub fn subject(&self, analysis: &Analysis) -> Option<LocalId> {
        match &self.evidence {
            Evidence::Conflict { place, .. }
            | Evidence::UseAfterMove { used: place, .. }
            | Evidence::ReadOnly { place, .. }
            | Evidence::Immovable { place, .. } => Some(place.local),
            Evidence::Unassigned { local, .. } | Evidence::AssignedTwice { local, .. } => Some(*local),
            Evidence::TooShort { longer: lifetime, .. } | Evidence::Uncaptured(lifetime) => {
                super::naming::parameter_with(analysis, *lifetime)
            }
            Evidence::Unbounded(..) => None,
        }
    }
}
