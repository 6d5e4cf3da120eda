//! Explains a borrow of a value that is dropped too soon.

use super::Explanation;
use super::explainer::{Explainer, StaticNeed};
use crate::constraints::{ConstraintCategory, STATIC};
use crate::errors::later_use::{BorrowExplanation, reason};
use crate::errors::{Diagnostic, naming};
use crate::ids::PointId;
use crate::loans::Loan;
use crate::types::ty::Ty;
use crate::value_flow::Destination;
use faultline_base::{Sentence, sentence};

pub fn explain(explainer: &Explainer, error: &Diagnostic, end: PointId, loan: &Loan) -> Explanation {
    let analysis = explainer.analysis;
    let later = reason(analysis, loan, end);
    let (owner, tie) = (naming::local(analysis, loan.place.local), tie(explainer, loan));
    let (cause, advice) = match error.code.as_deref().unwrap_or_default() {
        "E0373" => return escaping_closure(explainer, loan, &later, &owner),
        "E0515" => returned(explainer, loan, &owner),
        "E0716" => temporary(explainer, &later, (tie.is_empty() && owner.spans().len() > 1).then_some(&owner)),
        "E0713" => (
            sentence!("The type of {owner} implements `Drop`, and its `drop` could change the part that is borrowed."),
            sentence!(
                "Take {owner} by a reference that lasts as long as the result, as in `&'a mut T<'_>`, so that it is not dropped here."
            ),
        ),
        "E0521" => (
            sentence!("{owner} exists only during one call of the closure, and the variable outside lives on."),
            sentence!("Store an owned value."),
        ),
        _ => too_short(explainer, loan, &later, &owner),
    };
    Explanation::new(&[&tie, &cause], advice)
}

/// Says which call has turned the borrow into a value that may not look like one.
fn tie(explainer: &Explainer, loan: &Loan) -> Sentence {
    let Destination::Call(call) = explainer.flow.destination(loan.point) else { return Sentence::default() };
    let (name, borrowed) = (explainer.callee(&call), explainer.place(&loan.place, loan.point));
    let function = call.function;
    let in_result = function.output.all_lifetimes();
    let is_tied = |input: &&Ty| input.all_lifetimes().iter().any(|lifetime| in_result.contains(lifetime));
    match function.inputs.iter().filter(is_tied).count() {
        _ if !function.inputs.get(call.argument).is_some_and(|input| is_tied(&input)) => Sentence::default(),
        1 => sentence!("The result of {name} points into {borrowed}, and has no copy of its own."),
        _ => sentence!(
            "The signature of {name} gives its result the same lifetime as several arguments, so the result counts as a borrow of {borrowed}, whichever one it really returns."
        ),
    }
}

fn escaping_closure(explainer: &Explainer, loan: &Loan, later: &BorrowExplanation, owner: &Sentence) -> Explanation {
    let way_out = match later {
        BorrowExplanation::Outlives(lifetime, cause)
            if matches!(cause.category, ConstraintCategory::Return | ConstraintCategory::Opaque)
                || explainer.is_in_the_result(*lifetime) =>
        {
            sentence!("This one leaves with the function’s result, so it is called after {owner} has been dropped.")
        }
        BorrowExplanation::Outlives(STATIC, cause) => explainer.static_need(cause).in_words(),
        _ => sentence!("This one is handed to code that may keep it for longer than {owner} lives."),
    };
    let cause = sentence!("This closure only borrows {owner}, since it is not marked `move`.");
    Explanation::new(&[&cause, &way_out], moving(explainer, loan, owner))
}

/// Says how a closure can come to own what it has borrowed. A plain `move` will not do if other code needs that too.
fn moving(explainer: &Explainer, loan: &Loan, owner: &Sentence) -> Sentence {
    let body = &explainer.analysis.body;
    let (local, closure) = (loan.place.local, body.nodes[loan.point].span);
    let is_repeated = body.is_in_one_loop(&[closure]) && !body.is_in_one_loop(&[closure, body.locals[local].span]);
    let is_used_later =
        body.nodes.iter().any(|node| node.span.start >= closure.end && node.used_locals().contains(&local));
    if !is_repeated && !is_used_later {
        sentence!("Write `move` before the closure, so that it owns {owner}.")
    } else if explainer.implements(&body.locals[local].ty, "Copy") {
        sentence!("Write `move` before the closure, so that it has its own copy of {owner}.")
    } else if !explainer.implements(&body.locals[local].ty, "Clone") {
        sentence!(
            "{owner} is needed again and cannot be cloned. Put it in an `Rc`, or in an `Arc` for a thread, and `move` a clone of that into the closure."
        )
    } else {
        sentence!(
            "{owner} is needed again, so `move` a clone of it into the closure. To share one value, put it in an `Rc` first, or in an `Arc` for a thread."
        )
    }
}

fn returned(explainer: &Explainer, loan: &Loan, owner: &Sentence) -> (Sentence, Sentence) {
    let (body, local) = (&explainer.analysis.body, loan.place.local);
    let is_a_closure = body.owner.closure.is_some();
    let function = if is_a_closure { "closure" } else { "function" };
    let ty = explainer.type_name(&body.locals[local].ty);
    let owned = sentence!(
        "Return an owned value in place of the reference. No lifetime annotation can make a value live longer."
    );
    if body.is_parameter(local) {
        let cause = sentence!(
            "{owner} is passed by value, so the {function} owns it, and nothing is left of it for the caller to point at."
        );
        (cause, if is_a_closure { owned } else { sentence!("Take {owner} by reference, or return an owned value.") })
    } else if explainer.variable(local).is_some() {
        (sentence!("{owner} is a local variable, so nothing is left of it for the caller to point at."), owned)
    } else {
        let cause = sentence!(
            "Line {} makes a temporary {ty} and borrows it, so nothing is left of it for the caller to point at.",
            body.locals[local].span.line()
        );
        (cause, owned)
    }
}

/// `expression` is the one that makes the temporary, if it is short and has not been quoted yet.
fn temporary(explainer: &Explainer, later: &BorrowExplanation, expression: Option<&Sentence>) -> (Sentence, Sentence) {
    let subject = expression.map_or_else(|| "That value".into(), |expression| sentence!("The result of {expression}"));
    let cause =
        sentence!("{subject} is not stored in a variable, so it is dropped at the end of the statement that makes it.");
    match later {
        BorrowExplanation::Outlives(STATIC, need) => (
            sentence!("{cause} {}", explainer.static_need(need).in_words()),
            sentence!("Keep the value itself, and not a reference to it."),
        ),
        BorrowExplanation::Outlives(..) => (cause, sentence!("Keep the value itself, and not a reference to it.")),
        _ => (
            cause,
            sentence!("Split the statement: store the new value in a variable first, and borrow from that variable."),
        ),
    }
}

fn too_short(explainer: &Explainer, loan: &Loan, later: &BorrowExplanation, owner: &Sentence) -> (Sentence, Sentence) {
    let body = &explainer.analysis.body;
    let is_captured = body.nodes[loan.point].capture.is_some();
    let own_it = if is_captured {
        moving(explainer, loan, owner)
    } else {
        sentence!("Keep an owned value, such as a `String` for a `&str`, in place of the reference to {owner}.")
    };
    let declared_at = body.locals[loan.place.local].span.start;
    match *later {
        BorrowExplanation::Outlives(STATIC, cause) => {
            let need = explainer.static_need(&cause);
            let scope = sentence!("`thread::scope` starts threads that may borrow.");
            let other_way = if need == StaticNeed::Thread { scope } else { Sentence::default() };
            (need.in_words(), Sentence::paragraph(&[&own_it, &other_way]))
        }
        BorrowExplanation::Outlives(..) => (
            sentence!(
                "The reference goes where the caller can still use it, and {owner} ends with this call. No lifetime annotation can make it live longer."
            ),
            own_it,
        ),
        BorrowExplanation::Dropped { local, .. } => match explainer.variable(local) {
            Some(holder) if body.locals[local].span.start < declared_at => (
                sentence!(
                    "Variables are dropped in the reverse order of their declarations. So {holder} is dropped after {owner}, and its destructor may still use the borrow."
                ),
                sentence!("Declare {owner} before {holder}."),
            ),
            Some(holder) => (sentence!("The destructor of {holder} may still use the borrow."), own_it),
            None => (
                sentence!("A temporary value with a destructor holds the borrow, and is dropped only after {owner}."),
                sentence!("Put the result in a `let` first, or end the statement with a semicolon."),
            ),
        },
        BorrowExplanation::Used { local, .. } => {
            let holder = explainer.variable(local).unwrap_or_else(|| "the reference".into());
            if body.is_in_one_loop(&[body.locals[loan.place.local].span]) {
                (
                    sentence!(
                        "Each round of the loop has its own {owner}, which is dropped at the end of its block, and {holder} is used after that."
                    ),
                    own_it,
                )
            } else {
                (
                    sentence!(
                        "A variable is dropped at the end of the block that declares it, and {holder} is used after that."
                    ),
                    sentence!("Declare {owner} outside that block, or keep an owned value in place of the reference."),
                )
            }
        }
        BorrowExplanation::Unknown => (Sentence::default(), own_it),
    }
}
