//! What a typed program knows about an access that a loan forbids.

use super::clash::{Clash, Deed, Holder};
use super::diagnostic::Diagnostic;
use super::explain::{Reason, reason};
use super::naming;
use crate::analysis::Analysis;
use crate::constraints::Category;
use crate::loans::Loan;
use crate::loans::access::Access;
use crate::lower::graph::Point;

pub fn deed(analysis: &Analysis, point: Point, access: Access) -> Deed {
    Deed {
        action: access.action,
        place: naming::place(analysis, access.place, point),
        is_temporary: analysis.body.locals[access.place.local].name.is_none(),
        callee: naming::callee(analysis, point).map(String::from),
        span: analysis.span(point),
    }
}

fn holder(analysis: &Analysis, loan: &Loan, point: Point) -> Holder {
    match reason(analysis, loan, point) {
        Reason::Used { local, point } => Holder::Used(naming::variable(analysis, local), analysis.line(point)),
        Reason::Dropped { local, point } if analysis.body.nodes[point].is_cleanup => {
            Holder::Unwound(naming::variable(analysis, local))
        }
        Reason::Dropped { local, point } => Holder::Dropped(naming::variable(analysis, local), analysis.line(point)),
        Reason::Outlives(_, cause) if cause.category == Category::Return => {
            Holder::Returned(analysis.span(cause.point))
        }
        Reason::Outlives(universal, cause) => {
            Holder::Outlives(naming::universal_in_words(analysis, universal), analysis.line(cause.point))
        }
        Reason::Unknown => Holder::Unknown,
    }
}

pub fn conflict(analysis: &Analysis, point: Point, access: Access, loan: &Loan) -> Diagnostic {
    let Analysis { body, declarations, .. } = analysis;
    let lent = body.types_along(&loan.place, declarations);
    let has_destructor = |base| declarations.adt_of(base).is_some_and(|adt| adt.has_destructor);
    let clash = Clash {
        deed: deed(analysis, point, access),

        kind: loan.kind,
        lent: naming::place(analysis, &loan.place, loan.point),
        is_from_an_earlier_round: body.rank[loan.point] >= body.rank[point],
        borrow: analysis.span(loan.point),
        owner: (naming::local(analysis, loan.place.local), body.locals[loan.place.local].span),
        is_within_destructor: !loan.place.is_prefix_of(access.place)
            && lent[..loan.place.steps.len()].iter().any(has_destructor),
        holder: holder(analysis, loan, point),
    };
    clash.diagnostic()
}
