//! A dump, drawn and told as a program is.

use super::draw::draw;
use super::focus::Stand;
use crate::moves::Event;
use crate::program::run::beats::Beat;
use crate::program::run::solved::Solved;
use crate::program::run::view::ProgramView;
use crate::program::run::{narration, of_dump};
use crate::snapshot::{Focus, Snapshot};
use crate::view::{SHOW, Unfolded, View};
use faultline_base::Value;
use faultline_core::picture::{Drawing, Viewport};
use faultline_rust::facts::Facts;

/// None if the dump has no source beside it, or its graph is asked for.
pub fn drawing(snapshot: &Snapshot, view: &View, viewport: Viewport) -> Option<Drawing> {
    let facts = (view.show.is_none() && !viewport.editing && !viewport.conceals)
        .then(|| of_dump::facts(snapshot.history, view))??;
    let beat = match snapshot.focus {
        Focus::Done => Some(Beat::Done),
        Focus::Link(link) => Some(Beat::Solver(snapshot.step, Event::Link { link, grew: false })),
        _ => None,
    };
    let stand = Stand { solved: Solved { facts: &facts, history: snapshot.history }, beat, solver_step: snapshot.step };
    let mut drawing = draw(&stand, &ProgramView::explaining(view.choice()), viewport);
    drawing.switches.clear();
    drawing.switch("Show the graph", false, SHOW.key, Value::of(&Unfolded::All));
    Some(drawing)
}

/// At the last step: the first error that is reported or missed.
pub fn verdict(snapshot: &Snapshot, view: &View) -> Option<String> {
    let facts = (snapshot.focus == Focus::Done)
        .then(|| Facts { problems: of_dump::problems(snapshot.history, view), ..Facts::default() })?;
    let solved = Solved { facts: &facts, history: snapshot.history };
    let problem = solved.missed().chain(solved.reported()).next()?;
    Some(narration::problem(solved, problem))
}
