//! Words the errors of moves, initialisation and mutability, which do not depend on any lifetime.

use super::diagnostic::{Diagnostic, ErrorOrigin, LineNote};
use super::naming;
use crate::analysis::Analysis;
use crate::ids::{LocalId, PointId};
use crate::lower::graph::{CfgStatement, LocalOrigin, MemoryPlace, Projection};
use crate::moves::{Immovable, ReadOnly};
use crate::source::Span;
use crate::types::declarations::CallKind;
use faultline_base::{Sentence, sentence};

fn declared(analysis: &Analysis, local: LocalId, how: &str) -> Option<LineNote> {
    naming::variable(analysis, local)
        .map(|name| LineNote::new(analysis.body.locals[local].span.line(), format!("{name} is declared {how}")))
}

pub fn used_after_move(
    analysis: &Analysis,
    point: PointId,
    used: &MemoryPlace,
    moves: &[(PointId, MemoryPlace)],
) -> Diagnostic {
    let (at, moved) = &moves[0];
    // Dereferencing a moved reference is reported as a use of the reference itself.
    let only_follows = moved.is_prefix_of(used)
        && used.projections[moved.projections.len()..].iter().all(|projection| *projection == Projection::Deref);
    let name = naming::place(analysis, if only_follows { moved } else { used }, point);
    let moved_name = naming::place(analysis, moved, *at);
    // If what was moved is "a part of x", and x is used, the sentence says "a part of it".
    let (_, part) = moved_name.spans()[0];
    let subject = if only_follows {
        "it".into()
    } else if !part.is_empty() && sentence!("{part}{name}") == moved_name {
        sentence!("{part}it")
    } else {
        moved_name
    };
    let is_in_a_loop = analysis.body.is_a_round_earlier(*at, point);
    let round = if is_in_a_loop { ", in the previous round of the loop" } else { "" };
    let how = if analysis.body.nodes[*at].capture.is_some() { " into the closure" } else { "" };
    let (line, moved_on) = (analysis.line(point), analysis.line(*at));
    let when = if line == moved_on { "on the same line".into() } else { format!("on line {moved_on}") };
    let message = sentence!("line {line} uses {name} after {subject} was moved{how} {when}{round}.");
    let notes = moves.iter().map(|(at, moved)| {
        LineNote::new(analysis.line(*at), sentence!("{} is moved here", naming::place(analysis, moved, *at)))
    });
    let diagnostic =
        Diagnostic::new(Some("E0382"), analysis.span(point), sentence!("{name} is used again here"), message);
    Diagnostic { origin: Some(ErrorOrigin { span: analysis.span(*at), is_mutable: false }), ..diagnostic }.noting(notes)
}

pub fn unassigned(analysis: &Analysis, point: PointId, local: LocalId) -> Diagnostic {
    let name = naming::local(analysis, local);
    let message = sentence!("line {} uses {name}, which may not have a value yet.", analysis.line(point));
    Diagnostic::new(Some("E0381"), analysis.span(point), sentence!("{name} is used here"), message).noting(declared(
        analysis,
        local,
        "without a value",
    ))
}

pub fn assigned_twice(analysis: &Analysis, point: PointId, local: LocalId, first: PointId) -> Diagnostic {
    let name = naming::local(analysis, local);
    let message = sentence!("line {} assigns to {name} again, but it is not declared mut.", analysis.line(point));
    Diagnostic::new(Some("E0384"), analysis.span(point), sentence!("{name} is assigned again here"), message)
        .noting([LineNote::new(analysis.line(first), sentence!("{name} gets its value here"))])
}

pub fn not_mutable(
    analysis: &Analysis,
    point: PointId,
    place: &MemoryPlace,
    cause: ReadOnly,
    is_assignment: bool,
) -> Diagnostic {
    let name = naming::place(analysis, place, point);
    let (code, action, label) = if is_assignment {
        ("E0594", sentence!("assigns to {name}"), sentence!("{name} is assigned here"))
    } else {
        ("E0596", sentence!("borrows {name} mutably"), sentence!("{name} is borrowed mutably here"))
    };
    let subject = |other: Sentence| if other == name { "it".into() } else { other };
    let (why, note) = match (cause, analysis.body.locals[place.local].origin) {
        (ReadOnly::Local, _) => (
            sentence!("{} is not declared mut", subject(naming::local(analysis, place.local))),
            declared(analysis, place.local, "without mut"),
        ),
        (ReadOnly::Shared(0), LocalOrigin::Captured { .. })
            if analysis.body.owner.closure.is_some_and(|frame| frame.kind == CallKind::Fn) =>
        {
            ("this closure has to be an Fn, which cannot change what it captures".into(), None)
        }
        (ReadOnly::Shared(0), LocalOrigin::Static) => ("a static is not mutable".into(), None),
        (ReadOnly::Shared(0), LocalOrigin::Indexed) => {
            ("indexing this type gives only a shared reference".into(), None)
        }
        (ReadOnly::Shared(0), LocalOrigin::Dereferenced) => {
            ("this kind of pointer gives only a shared reference".into(), None)
        }
        (ReadOnly::Shared(0), LocalOrigin::GuardView) => ("a guard has only a shared reference to it".into(), None),
        (ReadOnly::Shared(length), _) => (
            "it reaches that value through a shared reference".into(),
            declared(analysis, place.local, "here").filter(|_| length == 0),
        ),
    };
    let message = sentence!("line {} {action}, but {why}.", analysis.line(point));
    Diagnostic::new(Some(code), analysis.span(point), label, message).noting(note)
}

/// Merges a further mutable borrow of a variable without `mut` into the first error, which moves to the declaration.
pub fn add_borrow_without_mut(analysis: &Analysis, first: &mut Diagnostic, local: LocalId, further: Diagnostic) {
    let name = naming::local(analysis, local);
    let span = analysis.body.locals[local].span;
    first.message = sentence!(
        "line {} declares {name} without mut, but it is borrowed mutably more than once, first on line {}.",
        span.line(),
        first.conflict.line
    );
    first.span = span;
    first.notes.push(further.conflict);
}

pub fn cannot_move(
    analysis: &Analysis,
    point: PointId,
    span: Span,
    place: &MemoryPlace,
    cause: Immovable,
) -> Diagnostic {
    let (code, source) = match (cause, analysis.body.locals[place.local].origin) {
        (Immovable::BehindReference, LocalOrigin::Captured { references })
            if !place.projections[references..].contains(&Projection::Deref) =>
        {
            ("E0507", "out of a closure that may be called again")
        }
        (Immovable::BehindReference, LocalOrigin::Static) => ("E0507", "out of a static"),
        (Immovable::BehindReference, LocalOrigin::Indexed) => {
            ("E0507", "out of a collection, but indexing only borrows")
        }
        (Immovable::BehindReference, LocalOrigin::Dereferenced) => ("E0507", "out of a pointer that only lends it"),
        (Immovable::BehindReference, LocalOrigin::GuardView) => ("E0507", "in a guard, which only borrows it"),
        (Immovable::BehindReference, _) => ("E0507", "out from behind a reference"),
        (Immovable::Element, _) => ("E0508", "out of an array or a slice"),
        (Immovable::BeforeDestructor, _) => ("E0509", "out of a value that has a destructor"),
    };
    // A value that a pattern moves has no text of its own, so it is named by the variable that it goes to.
    let node = &analysis.body.nodes[point];
    let name = match &node.statement {
        CfgStatement::Assign(target, _) if node.matched.is_some() => {
            sentence!("the value for {}", naming::local(analysis, target.local))
        }
        _ => naming::place(analysis, place, point),
    };
    Diagnostic::new(
        Some(code),
        span,
        sentence!("{name} is moved here"),
        sentence!("line {} moves {name} {source}.", span.line()),
    )
}
