//! What a typed program knows about an access that a loan forbids.

use super::clash::{Clash, Deed, Holder};
use super::diagnostic::Diagnostic;
use super::explain::{Reason, reason};
use super::naming;
use crate::labs::regions::program::analysis::Analysis;
use crate::labs::regions::program::constraints::Category;
use crate::labs::regions::program::loans::Loan;
use crate::labs::regions::program::loans::access::Access;
use crate::labs::regions::program::lower::graph::Point;

pub fn deed(analysis: &Analysis, point: Point, access: Access) -> Deed {
    Deed {
        action: access.action,
        place: naming::place(analysis, access.place),
        is_temporary: analysis.body.locals[access.place.local].name.is_none(),
        callee: naming::callee(analysis, point).map(String::from),
        span: analysis.span(point),
    }
}

fn holder(analysis: &Analysis, loan: &Loan, point: Point) -> Holder {
    match reason(analysis, loan, point) {
        Reason::Used { local, point } => Holder::Used(naming::variable(analysis, local), analysis.line(point)),
        Reason::Dropped { local, point } => Holder::Dropped(naming::variable(analysis, local), analysis.line(point)),
        Reason::Outlives(_, cause) if cause.category == Category::Return => {
            Holder::Returned(analysis.span(cause.point))
        }
        Reason::Outlives(universal, cause) => {
            Holder::Outlives(naming::universal(analysis, universal), analysis.line(cause.point))
        }
        Reason::Unknown => Holder::Unknown,
    }
}

pub fn conflict(analysis: &Analysis, point: Point, access: Access, loan: &Loan) -> Diagnostic {
    let Analysis { body, declarations, .. } = analysis;
    let (accessed, lent) = (body.types_along(access.place, declarations), body.types_along(&loan.place, declarations));
    let has_destructor = |base| declarations.adt_of(base).is_some_and(|adt| adt.has_destructor);
    let clash = Clash {
        deed: deed(analysis, point, access),
        owns_memory: accessed[access.place.steps.len()]
            .any(&mut |part| declarations.adt_of(part).is_some_and(|adt| adt.is_on_heap)),
        kind: loan.kind,
        lent: naming::place(analysis, &loan.place),
        borrow: analysis.span(loan.point),
        owner: (naming::place(analysis, &loan.place.local.into()), body.locals[loan.place.local].span),
        is_within_destructor: !loan.place.is_prefix_of(access.place)
            && lent[..loan.place.steps.len()].iter().any(has_destructor),
        holder: holder(analysis, loan, point),
    };
    clash.diagnostic()
}
