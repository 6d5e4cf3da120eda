//! The loans that a function makes.

use super::conflict::Loan;
use crate::constraints::ConstraintSet;
use crate::ids::{LoanId, PointId};
use crate::lower::graph::{Body, BorrowKind, CfgStatement, Projection, Rvalue};
use crate::types::declarations::DeclarationTable;
use crate::types::ty::{Ty, TyHead};
use index_vec::{IndexVec, index_vec};

/// Returns the function's loans, in the order in which rustc numbers them.
pub fn issue_loans(
    body: &Body,
    constraints: &ConstraintSet,
    declarations: &DeclarationTable,
) -> IndexVec<LoanId, Loan> {
    // A two-phase borrow is activated where the temporary that holds it is moved.
    let mut users = index_vec![None; body.locals.len()];
    for (point, node) in body.nodes.iter_enumerated() {
        for place in node.moved_places() {
            users[place.local] = Some(point);
        }
    }
    let loan = |point: PointId| {
        let CfgStatement::Assign(target, Rvalue::Borrow(kind, place)) = &body.nodes[point].statement else {
            return None;
        };
        let types = body.types_along(place);
        // Two kinds of borrow need no loan. What is behind a shared reference cannot change anyway, and no other
        // statement can name what is behind a temporary reference.
        let follows = |head| {
            place
                .projections
                .iter()
                .zip(&types)
                .any(|(projection, base)| *projection == Projection::Deref && base.head == head)
        };
        let is_unnamed = body.locals[place.local].name.is_none()
            && !place.projections.is_empty()
            && matches!(types[0].head, TyHead::Reference(_));
        (!follows(TyHead::Reference(false)) && !is_unnamed).then(|| Loan {
            point,
            place: place.clone(),
            kind: *kind,
            lifetime: constraints.borrows[&point],
            activation: users[target.local].filter(|_| *kind == BorrowKind::TwoPhase),
            is_hit_by_drop: hit_by_drop(&types[..place.projections.len()], declarations),
        })
    };
    body.discovered.iter().copied().filter_map(loan).collect()
}

/// Computes `Loan::is_hit_by_drop`. Dropping a reference leaves its target alone, but a destructor may touch
/// everything that its value leads to.
fn hit_by_drop(bases: &[Ty], declarations: &DeclarationTable) -> Vec<bool> {
    let decides = |base: &Ty| match base.head {
        TyHead::Reference(_) => Some(false),
        _ => declarations.adt_of(base).is_some_and(|adt| adt.has_destructor).then_some(true),
    };
    (0..bases.len()).map(|first| bases[first..].iter().find_map(decides).unwrap_or(true)).collect()
}
