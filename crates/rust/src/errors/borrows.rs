//! Describes a conflict in a checked program, with the names and lines that its analysis knows.

use super::description::{AccessDescription, ConflictDescription, Escape, LaterUse};
use super::diagnostic::Diagnostic;
use super::later_use::{BorrowExplanation, reason};
use super::naming;
use crate::analysis::Analysis;
use crate::constraints::ConstraintCategory;
use crate::ids::LocalId;
use crate::ids::PointId;
use crate::loans::Loan;
use crate::loans::access::Access;
use crate::lower::graph::LocalOrigin;

pub fn describe_access(analysis: &Analysis, point: PointId, access: Access) -> AccessDescription {
    AccessDescription {
        action: access.action,
        place: naming::place(analysis, access.place, point),
        is_temporary: analysis.body.locals[access.place.local].name.is_none(),
        callee: naming::callee(analysis, point).map(String::from),
        capture: analysis.body.nodes[point].capture,
        span: analysis.span(point),
    }
}

fn escape(analysis: &Analysis, loan: &Loan, reason: &BorrowExplanation) -> Option<Escape> {
    use ConstraintCategory::*;
    let BorrowExplanation::Outlives(universal, cause) = reason else { return None };
    let is_captured = |local: LocalId| matches!(analysis.body.locals[local].origin, LocalOrigin::Captured { .. });
    match cause.category {
        Return | Opaque | Argument | Capture
            if cause.in_closure.is_none() && analysis.body.nodes[loan.point].capture.is_some() =>
        {
            Some(Escape::WithClosure)
        }
        Assignment
            if cause.in_closure.is_none() && naming::parameter_with(analysis, *universal).is_some_and(is_captured) =>
        {
            Some(Escape::OutOfClosure(analysis.span_of(cause)))
        }
        _ => None,
    }
}

fn later_use(analysis: &Analysis, reason: BorrowExplanation) -> LaterUse {
    match reason {
        BorrowExplanation::Used { local, point } => {
            LaterUse::Used(naming::variable(analysis, local), analysis.line(point))
        }
        BorrowExplanation::Dropped { local, point } if analysis.body.nodes[point].is_cleanup => {
            LaterUse::Unwound(naming::variable(analysis, local))
        }
        BorrowExplanation::Dropped { local, point } => {
            LaterUse::Dropped(naming::variable(analysis, local), analysis.line(point))
        }
        BorrowExplanation::Outlives(_, cause)
            if cause.category == ConstraintCategory::Return && cause.in_closure.is_none() =>
        {
            LaterUse::Returned(analysis.span(cause.point))
        }
        BorrowExplanation::Outlives(universal, cause) => {
            LaterUse::Outlives(naming::universal_in_words(analysis, universal), analysis.span_of(&cause).line())
        }
        BorrowExplanation::Unknown => LaterUse::Unknown,
    }
}

pub fn conflict(analysis: &Analysis, point: PointId, access: Access, loan: &Loan) -> Diagnostic {
    let Analysis { body, declarations, .. } = analysis;
    let types = body.types_along(&loan.place);
    let has_destructor = |base| declarations.adt_of(base).is_some_and(|adt| adt.has_destructor);
    let reason = reason(analysis, loan, point);
    let description = ConflictDescription {
        access: describe_access(analysis, point, access),
        kind: loan.kind,
        borrowed_place: naming::place(analysis, &loan.place, loan.point),
        is_from_an_earlier_round: body.is_a_round_earlier(loan.point, point),
        borrow: analysis.span(loan.point),
        owner: (naming::local(analysis, loan.place.local), body.locals[loan.place.local].span),
        is_within_destructor: !loan.place.is_prefix_of(access.place)
            && types[..loan.place.projections.len()].iter().any(has_destructor),
        capture: body.nodes[loan.point].capture,
        escape: escape(analysis, loan, &reason),
        later_use: later_use(analysis, reason),
    };
    description.diagnostic()
}
