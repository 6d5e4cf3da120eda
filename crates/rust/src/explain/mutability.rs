//! Explains why a place cannot be changed, or has no value yet.

use super::Explanation;
use super::explainer::Explainer;
use crate::errors::naming;
use crate::ids::{LocalId, PointId};
use crate::lower::graph::{BorrowKind, CfgStatement, LocalOrigin, MemoryPlace, Projection, Rvalue};
use crate::moves::ReadOnly;
use crate::parse::ITERATOR;
use crate::types::declarations::CallKind;
use crate::types::ty::TyHead;
use crate::value_flow::Destination;
use faultline_base::sentence::strong;
use faultline_base::{Sentence, sentence};

pub fn unassigned(explainer: &Explainer, point: PointId, local: LocalId) -> Explanation {
    let (body, name) = (&explainer.analysis.body, naming::local(explainer.analysis, local));
    let declared = body.locals[local].span.line();
    if let CfgStatement::Assign(target, _) | CfgStatement::Drop(target, _) = &body.nodes[point].statement
        && target.local == local
        && matches!(target.projections.first(), Some(Projection::Field { .. }))
    {
        let cause = sentence!(
            "Line {declared} declares {name} without a value, and a value cannot be filled in field by field."
        );
        return Explanation::new(&[&cause], sentence!("Give {name} all its fields at once, in one expression."));
    }
    let cause = match explainer.flow.history(local).first() {
        None => sentence!(
            "Line {declared} declares {name} without a value, and nothing gives it one. Rust has no default values."
        ),
        Some(&point) if body.is_in_one_loop(&[body.nodes[point].span]) => sentence!(
            "Line {declared} declares {name} without a value, and some path gets here without assigning one. The compiler does not work out conditions, so it allows for a skipped branch and for a loop that never runs."
        ),
        Some(_) => sentence!(
            "Line {declared} declares {name} without a value, and some path gets here without assigning one. The compiler does not work out conditions, so it allows for every branch, and for an `if` without an `else` to be skipped."
        ),
    };
    Explanation::new(&[&cause], sentence!("Give {name} a value where it is declared, or on every path."))
}

pub fn assigned_twice(explainer: &Explainer, point: PointId, local: LocalId, first: PointId) -> Explanation {
    let (body, name) = (&explainer.analysis.body, naming::local(explainer.analysis, local));
    let cause = if body.is_parameter(local) {
        sentence!("{name} got its value from the caller, and a parameter is immutable like any other variable.")
    } else if body.locals[local].origin != LocalOrigin::Late {
        sentence!(
            "{name} got its value on line {}, and variables are immutable by default.",
            body.locals[local].span.line()
        )
    } else if body.is_a_round_earlier(first, point) {
        sentence!("The loop can run more than once, and {name} got its value in the previous round.")
    } else {
        sentence!("{name} may have got its value on line {} already.", explainer.analysis.line(first))
    };
    let is_of_a_loop = |&point: &PointId| {
        body.nodes[point].used_locals().iter().any(|&used| body.locals[used].name.as_deref() == Some(ITERATOR))
    };
    let mut advice = declare_mut(explainer, local);
    if explainer.flow.history(local).iter().any(is_of_a_loop) {
        advice += sentence!(" That changes {name} for this round only. To steer the loop, use `continue` or `while`.");
    }
    Explanation::new(&[&cause], advice)
}

fn declare_mut(explainer: &Explainer, local: LocalId) -> Sentence {
    let (declared, name) = (&explainer.analysis.body.locals[local], naming::local(explainer.analysis, local));
    match declared.origin {
        LocalOrigin::Reference => sentence!("{name} is a reference, so write `*{name}` to change what it points at."),
        LocalOrigin::Captured { .. } => sentence!("Write `mut {name}` where it is declared."),
        _ => sentence!("Write `mut {name}` on line {}.", declared.span.line()),
    }
}

pub fn read_only(explainer: &Explainer, point: PointId, place: &MemoryPlace, cause: ReadOnly) -> Explanation {
    let body = &explainer.analysis.body;
    let name = explainer.place(place, point);
    let is_a_borrow =
        matches!(body.nodes[point].statement, CfgStatement::Assign(_, Rvalue::Borrow(kind, _)) if kind.is_mutable());
    let need = match explainer.flow.destination(point) {
        Destination::Call(call) if is_a_borrow && call.is_receiver() => {
            sentence!("{} takes `&mut self`, because it may change {name}.", explainer.callee(&call))
        }
        Destination::Called if is_a_borrow => {
            sentence!("{name} is an `FnMut`: a call may change what it has captured, so the call borrows it mutably.")
        }
        Destination::Indexing if is_a_borrow => sentence!("Changing an element changes {name}."),
        _ => Sentence::default(),
    };
    let (obstacle, advice) = match cause {
        ReadOnly::Shared(length) => behind_a_shared_reference(explainer, point, &place.prefix(length)),
        ReadOnly::Local
            if is_a_borrow
                && place.projections.is_empty()
                && body.locals[place.local].ty.head == TyHead::Reference(true) =>
        {
            (
                sentence!(
                    "{name} is a mutable reference already, so `&mut {name}` borrows the variable and not what it points at."
                ),
                sentence!("Leave out the `&mut`."),
            )
        }
        ReadOnly::Local => (
            sentence!("A variable is immutable by default, and so is all that it owns."),
            declare_mut(explainer, place.local),
        ),
    };
    Explanation::new(&[&need, &obstacle], advice)
}

/// Says where a shared reference comes from, and how to get a mutable one.
fn behind_a_shared_reference(explainer: &Explainer, point: PointId, reference: &MemoryPlace) -> (Sentence, Sentence) {
    let body = &explainer.analysis.body;
    let (local, is_whole) = (&body.locals[reference.local], reference.projections.is_empty());
    if let Some(call) = explainer.flow.overloading_call(reference.local).filter(|_| is_whole) {
        let ty = explainer.type_name(&call.types[0]);
        return match explainer.library_name(&call.types[0]) {
            name @ ("Rc" | "Arc") => (
                sentence!("An `{name}` may have several owners, so it lets each of them only read."),
                if name == "Rc" {
                    sentence!("Put the value in a `RefCell` inside the `Rc`, and change it through `borrow_mut()`.")
                } else {
                    sentence!("Put the value in a `Mutex` inside the `Arc`, and change it through `lock()`.")
                },
            ),
            "Ref" => {
                (sentence!("`borrow()` gives a `Ref`, which only allows reading."), sentence!("Call `borrow_mut()`."))
            }
            "RwLockReadGuard" => (sentence!("`read()` only allows reading."), sentence!("Call `write()`.")),
            "HashMap" | "BTreeMap" => (
                sentence!("A map can be indexed only for reading."),
                sentence!("Use `insert`, `get_mut` or `entry` to change it."),
            ),
            _ => {
                let of_trait = if local.origin == LocalOrigin::Indexed { "Index" } else { "Deref" };
                (
                    sentence!("{ty} implements `{of_trait}`, which only allows reading, and not `{of_trait}Mut`."),
                    sentence!("Implement `{of_trait}Mut` for it, or change the value in another way."),
                )
            }
        };
    }
    let name = explainer.place(reference, point);
    let ty = explainer.type_of(reference);
    let has_the_type = sentence!("{name} is a {}, which only allows reading.", explainer.type_name(&ty));
    let mutable = explainer.type_name(&ty.args[0].borrowed(true));
    match local.origin {
        LocalOrigin::Captured { .. }
            if is_whole && body.owner.closure.is_some_and(|frame| frame.kind == CallKind::Fn) =>
        {
            (
                sentence!(
                    "The code that takes this closure asks for an `Fn`, which may be called through a shared reference."
                ),
                sentence!("Ask for an `FnMut` there, or keep the value in a `Cell` or a `RefCell`."),
            )
        }
        LocalOrigin::Static if is_whole => (
            sentence!("Any thread may read a static at any time."),
            sentence!("Put the value in a `Mutex`, or use an atomic type."),
        ),
        LocalOrigin::GuardView => (
            sentence!("A guard runs while the `match` is still choosing an arm."),
            sentence!("Make the change in the body of the arm."),
        ),
        LocalOrigin::Captured { .. } => (
            sentence!("The closure has captured a shared reference, which only allows reading."),
            sentence!("Make that reference a {mutable}."),
        ),
        _ if is_whole && local.written_name() == Some("self") => (
            sentence!("The method takes `&self`, which only allows reading."),
            sentence!("Let {} take `&mut self`.", strong(&explainer.analysis.function.name)),
        ),
        _ if is_whole && body.is_parameter(reference.local) && body.owner.closure.is_none() => {
            (has_the_type, sentence!("Give it the type {mutable}, and pass a mutable reference at each call."))
        }
        _ => source_of(explainer, reference.local)
            .unwrap_or_else(|| (has_the_type, sentence!("It has to be a {mutable}."))),
    }
}

/// Finds the call or the `&` that a variable has got its shared reference from.
fn source_of(explainer: &Explainer, local: LocalId) -> Option<(Sentence, Sentence)> {
    let analysis = explainer.analysis;
    let name = explainer.variable(local).unwrap_or_else(|| "The reference".into());
    let history = explainer.flow.history(local);
    for call in history.iter().filter_map(|&point| explainer.flow.named_call(point)) {
        let twin = if call.function.name == "as_ref" { "as_mut".into() } else { format!("{}_mut", call.function.name) };
        if analysis.declarations.methods_named(&twin).next().is_some() {
            let source = explainer.callee(&call);
            let cause =
                sentence!("{name} comes from {source}, which gives shared references, and those only allow reading.");
            return Some((cause, sentence!("Call `{twin}` on line {}.", analysis.line(call.point))));
        }
    }
    let is_written = |&&point: &&PointId| {
        matches!(analysis.body.nodes[point].statement, CfgStatement::Assign(_, Rvalue::Borrow(BorrowKind::Shared, _)))
            && analysis.span(point).text(analysis.lines).starts_with('&')
    };
    let line = analysis.line(*history.iter().find(is_written)?);
    let cause =
        sentence!("{name} is a shared reference, which only allows reading. It comes from the `&` on line {line}.");
    Some((cause, sentence!("Write `&mut` there.")))
}
