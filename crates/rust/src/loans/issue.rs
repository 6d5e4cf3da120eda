//! The loans that a function makes.

use super::conflict::Loan;
use crate::constraints::Constraints;
use crate::lower::graph::{Body, BorrowKind, Point, Statement, Step, Value};
use crate::types::declarations::Declarations;
use crate::types::ty::{Head, Ty};

/// In the order in which rustc numbers them.
pub fn loans(body: &Body, constraints: &Constraints, declarations: &Declarations) -> Vec<Loan> {
    let mut users = vec![None; body.locals.len()];
    for (point, node) in body.nodes.iter().enumerate() {
        node.moved_places().into_iter().for_each(|place| users[place.local] = Some(point));
    }
    let loan = |point: Point| {
        let Statement::Assign(target, Value::Borrow(kind, place)) = &body.nodes[point].statement else { return None };
        let types = body.types_along(place, declarations);
        // What is behind a shared reference cannot change anyway, and nothing else can name an unnamed reference.
        let follows =
            |head| place.steps.iter().zip(&types).any(|(step, base)| *step == Step::Deref && base.head == head);
        let is_unnamed = body.locals[place.local].name.is_none()
            && !place.steps.is_empty()
            && matches!(types[0].head, Head::Reference(_));
        (!follows(Head::Reference(false)) && !is_unnamed).then(|| Loan {
            point,
            place: place.clone(),
            kind: *kind,
            region: constraints.borrows[&point],
            activation: users[target.local].filter(|_| *kind == BorrowKind::TwoPhase),
            is_hit_by_drop: hit_by_drop(&types[..place.steps.len()], declarations),
        })
    };
    body.discovered.iter().copied().filter_map(loan).collect()
}

/// Dropping a reference leaves its target alone, but a destructor may touch all that its value leads to.
fn hit_by_drop(bases: &[Ty], declarations: &Declarations) -> Vec<bool> {
    let decides = |base: &Ty| match base.head {
        Head::Reference(_) => Some(false),
        _ => declarations.adt_of(base).is_some_and(|adt| adt.has_destructor).then_some(true),
    };
    (0..bases.len()).map(|first| bases[first..].iter().find_map(decides).unwrap_or(true)).collect()
}
