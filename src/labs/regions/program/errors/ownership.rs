//! The words for errors of moves, initialisation and mutability. No lifetime has a part in these.

use super::diagnostic::{Diagnostic, Note};
use super::naming;
use crate::base::words::strong;
use crate::labs::regions::program::analysis::Analysis;
use crate::labs::regions::program::lower::graph::{Place, Point};
use crate::labs::regions::program::moves::{Immovable, ReadOnly};
use crate::labs::regions::program::source::Span;

fn declared(analysis: &Analysis, local: usize, how: &str) -> Option<Note> {
    naming::variable(analysis, local)
        .map(|name| Note::new(analysis.body.locals[local].span.line(), format!("{name} is declared {how}")))
}

pub fn used_after_move(analysis: &Analysis, point: Point, used: &Place, moves: &[(Point, Place)]) -> Diagnostic {
    let (name, (at, moved)) = (naming::place(analysis, used), &moves[0]);
    let (whole, is_in_a_loop) = (naming::place(analysis, moved), analysis.body.rank[*at] >= analysis.body.rank[point]);
    let subject = if moved.is_prefix_of(used)
        && used.steps.len() - moved.steps.len() <= 1
        && name.trim_start_matches('*') == whole
    {
        "it".into()
    } else {
        strong(&whole)
    };
    let when =
        if is_in_a_loop { "in an earlier round of the loop".into() } else { format!("on line {}", analysis.line(*at)) };
    let message = format!("line {} uses {} after {subject} was moved {when}.", analysis.line(point), strong(&name));
    let harm = "The value has a new owner, which may have changed or freed it by now.";
    let notes = moves
        .iter()
        .map(|(at, moved)| Note::new(analysis.line(*at), format!("{} is moved here", naming::place(analysis, moved))));
    Diagnostic::new("E0382", analysis.span(point), format!("{name} is used again here"), message, harm).noting(notes)
}

pub fn unassigned(analysis: &Analysis, point: Point, local: usize) -> Diagnostic {
    let name = naming::place(analysis, &local.into());
    let message = format!("line {} uses {}, which may not have a value yet.", analysis.line(point), strong(&name));
    Diagnostic::new(
        "E0381",
        analysis.span(point),
        format!("{name} is used here"),
        message,
        "The program would read whatever happens to be in that memory.",
    )
    .noting(declared(analysis, local, "without a value"))
}

pub fn assigned_twice(analysis: &Analysis, point: Point, local: usize, first: Point) -> Diagnostic {
    let name = naming::place(analysis, &local.into());
    let message =
        format!("line {} assigns to {} again, but it is not declared mut.", analysis.line(point), strong(&name));
    Diagnostic::new(
        "E0384",
        analysis.span(point),
        format!("{name} is assigned again here"),
        message,
        "Other code may count on its first value. If it should change, add mut.",
    )
    .noting([Note::new(analysis.line(first), format!("{name} gets its value here"))])
}

pub fn not_mutable(
    analysis: &Analysis,
    point: Point,
    place: &Place,
    cause: ReadOnly,
    is_assignment: bool,
) -> Diagnostic {
    let name = naming::place(analysis, place);
    let (code, verb) = if is_assignment { ("E0594", "assigns to") } else { ("E0596", "needs to change") };
    let (why, harm, note) = match cause {
        ReadOnly::Local => {
            let owner =
                if place.steps.is_empty() { "it".into() } else { strong(naming::place(analysis, &place.local.into())) };
            let harm = "Other code may count on it staying the same. If it should change, add mut.";
            (format!("but {owner} is not declared mut"), harm, declared(analysis, place.local, "without mut"))
        }
        ReadOnly::Shared(steps) => {
            let harm = "Others may be reading it at the same time, and would see it change.";
            (
                "but reaches it through a shared reference".into(),
                harm,
                declared(analysis, place.local, "here").filter(|_| steps == 0),
            )
        }
    };
    let message = format!("line {} {verb} {}, {why}.", analysis.line(point), strong(&name));
    Diagnostic::new(code, analysis.span(point), format!("{name} is changed here"), message, harm).noting(note)
}

pub fn cannot_move(analysis: &Analysis, span: Span, place: &Place, cause: Immovable) -> Diagnostic {
    let name = naming::place(analysis, place);
    let (code, source, harm) = match cause {
        Immovable::BehindReference => (
            "E0507",
            "something that it only borrows",
            "The owner would be left with a hole, and the value would be freed twice.",
        ),
        Immovable::Element => (
            "E0508",
            "an array or a slice",
            "The other elements would be left around a hole, and the value would be freed twice.",
        ),
        Immovable::BeforeDestructor => {
            ("E0509", "a value that has a destructor", "The destructor would still use the part that is gone.")
        }
    };
    let message = format!("line {} moves {} out of {source}.", span.line(), strong(&name));
    Diagnostic::new(code, span, format!("{name} is moved here"), message, format!("{harm} Borrow or clone it instead."))
}
