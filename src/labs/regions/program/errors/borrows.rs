//! The words for an access that a loan forbids.

use super::diagnostic::{Diagnostic, Note};
use super::explain::{Reason, reason};
use super::naming;
use crate::base::words::strong;
use crate::labs::regions::program::analysis::Analysis;
use crate::labs::regions::program::constraints::Category;
use crate::labs::regions::program::loans::Loan;
use crate::labs::regions::program::loans::access::{Access, Action};
use crate::labs::regions::program::lower::graph::{BorrowKind, Point};

/// What an access does, as a few words beside its line.
pub fn deed(analysis: &Analysis, point: Point, access: Access) -> String {
    let name = naming::place(analysis, access.place);
    match (access.action, naming::callee(analysis, point)) {
        (Action::Borrow(BorrowKind::TwoPhase) | Action::Activate(_), Some(callee)) => {
            format!("{callee} needs {name} mutably here")
        }
        (Action::Borrow(BorrowKind::Mutable | BorrowKind::TwoPhase) | Action::Activate(_), _) => {
            format!("{name} is borrowed mutably here")
        }
        (Action::Read | Action::Borrow(_), _) => format!("{name} is read here"),
        (Action::Move, _) => format!("{name} is moved here"),
        (Action::Write | Action::Replace, _) => format!("{name} is assigned here"),
        (Action::End, _) if analysis.body.locals[access.place.local].name.is_none() => {
            "the temporary is dropped here".into()
        }
        (Action::End, _) => format!("{name} is dropped here"),
    }
}

/// Who still holds the borrow, and the note that says where.
fn holder(analysis: &Analysis, reason: &Reason) -> (String, Option<Note>) {
    let called = |local| naming::variable(analysis, local).map_or_else(|| "the reference".into(), strong);
    match *reason {
        Reason::Used { local, point } => {
            (called(local), Some(Note::new(analysis.line(point), "the borrow is still used here")))
        }
        Reason::Dropped { local, point } => {
            let name = naming::variable(analysis, local).unwrap_or_else(|| "a temporary".into());
            (called(local), Some(Note::new(analysis.line(point), format!("dropping {name} still uses the borrow"))))
        }
        Reason::Outlives(_, constraint) if constraint.category == Category::Return => {
            ("the result".into(), Some(Note::new(analysis.line(constraint.point), "the borrow is returned here")))
        }
        Reason::Outlives(universal, constraint) => {
            let text = format!("here it must last as long as {}", naming::universal(analysis, universal));
            ("the reference".into(), Some(Note::new(analysis.line(constraint.point), text)))
        }
        Reason::Unknown => ("the reference".into(), None),
    }
}

pub fn conflict(analysis: &Analysis, point: Point, access: Access, loan: &Loan) -> Diagnostic {
    let (lent, reason) = (naming::place(analysis, &loan.place), reason(analysis, loan, point));
    let (holder, later) = holder(analysis, &reason);
    let mutably = if loan.kind.is_mutable() { " mutably" } else { "" };
    let (origin, label) = (
        Note::new(analysis.line(loan.point), format!("{lent} is borrowed{mutably} here")),
        deed(analysis, point, access),
    );
    if access.action == Action::End {
        let conflict = Note::new(analysis.line(point), label);
        return Diagnostic { conflict, ..ends_too_soon(analysis, access, loan, &reason, &holder) }
            .noting([origin])
            .noting(later);
    }

    let types = analysis.body.types_along(access.place, analysis.declarations);
    let owns_memory = types[access.place.steps.len()]
        .any(&mut |part| analysis.declarations.adt_of(part).is_some_and(|adt| adt.is_on_heap));
    let changed = match (owns_memory, loan.kind.is_mutable()) {
        (true, _) => format!("That may move or free its contents, and {holder} would point at freed memory."),
        (false, true) => {
            format!("It would change unseen by {holder}, which must be the only way to it.")
        }
        (false, false) => {
            format!("It would change under {holder}, which counts on it staying the same.")
        }
    };
    let seen = || format!("It could see a change that {holder} has only half made.");
    let (code, verb, harm) = match (access.action, loan.kind) {
        (_, BorrowKind::Guard) => {
            let message =
                format!("line {} changes {} in a guard of the match on it.", analysis.line(point), strong(&lent));
            let harm =
                "The arms that were passed over would no longer be ruled out, so the match could end with no arm.";
            return Diagnostic::new("E0510", analysis.span(point), label, message, harm)
                .noting([Note { text: format!("{lent} is matched here"), ..origin }]);
        }
        (Action::Read, _) => ("E0503", "reads", seen()),
        (Action::Borrow(BorrowKind::Shared), _) => ("E0502", "reads", seen()),
        (Action::Move, _) => {
            ("E0505", "moves", format!("The new owner could free it, and {holder} would point at where it used to be."))
        }
        (Action::Write | Action::Replace, _) => ("E0506", "assigns to", changed),
        (_, BorrowKind::Shared) => ("E0502", "needs to change", changed),
        _ => ("E0499", "needs to change", changed),
    };
    let name = naming::place(analysis, access.place);
    let subject = if name == lent { "it".into() } else { strong(lent) };
    let message =
        format!("line {} {verb} {} while {subject} is borrowed{mutably}.", analysis.line(point), strong(name));
    Diagnostic::new(code, analysis.span(point), label, message, harm).noting([origin]).noting(later)
}

fn ends_too_soon(analysis: &Analysis, access: Access, loan: &Loan, reason: &Reason, holder: &str) -> Diagnostic {
    let (local, borrow) = (&analysis.body.locals[loan.place.local], analysis.span(loan.point));
    let owner = strong(naming::place(analysis, &loan.place.local.into()));
    let harm = format!("Then {holder} would dangle: its memory is gone.");
    let types = analysis.body.types_along(&loan.place, analysis.declarations);
    let has_destructor = |base| analysis.declarations.adt_of(base).is_some_and(|adt| adt.has_destructor);
    let (code, span, message) = match reason {
        _ if !loan.place.is_prefix_of(access.place) && types[..loan.place.steps.len()].iter().any(has_destructor) => (
            "E0713",
            borrow,
            format!("line {} borrows a part of {owner}, whose destructor runs while the borrow lasts.", borrow.line()),
        ),
        Reason::Outlives(_, constraint) if constraint.category == Category::Return => {
            let (span, what) = (
                analysis.span(constraint.point),
                if local.name.is_some() { owner } else { "a temporary value".into() },
            );
            (
                "E0515",
                span,
                format!("line {} returns a reference to {what}, which ends with the function.", span.line()),
            )
        }
        _ if local.name.is_none() => (
            "E0716",
            local.span,
            format!(
                "line {} borrows the temporary value {owner}, which is dropped before the borrow ends.",
                local.span.line()
            ),
        ),
        _ => ("E0597", borrow, format!("line {} borrows {owner}, which does not live long enough.", borrow.line())),
    };
    Diagnostic::new(code, span, "", message, harm)
}
