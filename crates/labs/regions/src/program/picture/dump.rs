//! Draws and narrates a dump in the same way as a program.

use super::draw::draw;
use super::focus::ProgramSnapshot;
use crate::moves::Event;
use crate::program::run::beats::ProgramStep;
use crate::program::run::solved::Solved;
use crate::program::run::view::ProgramView;
use crate::program::run::{narration, of_dump};
use crate::snapshot::{Focus, Snapshot};
use crate::view::{SHOW, Unfolded, View};
use faultline_base::{Sentence, Value};
use faultline_core::picture::{Drawing, Viewport};
use faultline_rust::facts::Facts;

/// Draws the dump beside its source. Returns None if it has no source, or if its graph is asked for.
pub fn drawing(snapshot: &Snapshot, view: &View, viewport: Viewport) -> Option<Drawing> {
    if view.show.is_some() || viewport.editing || viewport.conceals {
        return None;
    }
    let facts = of_dump::facts(snapshot.history, view)?;
    let step = match snapshot.focus {
        Focus::Done => Some(ProgramStep::Done),
        Focus::Constraint(constraint) => {
            Some(ProgramStep::Solver(snapshot.step, Event::Constraint { constraint, grew: false }))
        }
        _ => None,
    };
    let program_snapshot = ProgramSnapshot {
        solved: Solved { facts: &facts, history: snapshot.history },
        step,
        solver_step: snapshot.step,
    };
    let mut drawing = draw(&program_snapshot, &ProgramView::explaining(view.choice()), viewport);
    drawing.switches.clear();
    drawing.switch("Show the graph", false, SHOW.key, Value::of(&Unfolded::All));
    Some(drawing)
}

/// At the last step, returns the sentence about the first error that is missed, or else the first that is reported.
pub fn verdict(snapshot: &Snapshot, view: &View) -> Option<Sentence> {
    if snapshot.focus != Focus::Done {
        return None;
    }
    let facts = Facts { problems: of_dump::problems(snapshot.history, view), ..Facts::default() };
    let solved = Solved { facts: &facts, history: snapshot.history };
    let problem = solved.missed().chain(solved.reported()).next()?;
    Some(narration::problem(solved, problem, None))
}
