mod classroom;
mod editing;
mod examples;
mod pictures;
mod random_user;
mod worker;

use super::cases::{Verdict, score};
use super::document::{Change, END, Editor};
use super::stage::{Frame, Outlook, Stage};
use super::state::{Action, Move, State};
use super::table::RowChange;
use super::wire;
use crate::engine::check::Status;
use crate::engine::drawing::{Drawing, Gesture, Shape, Viewport, text_width};
use crate::engine::edit::{Dice, Edit};
use crate::engine::lab::Collection;
use crate::engine::rules::Rules;
use crate::engine::{Place, Scene, Value, list};
use crate::formats::{json, link, notation};
use crate::labs::LABS;
use std::collections::HashSet;

const VIEWPORTS: [Viewport; 2] =
    [Viewport::sized(672.0, 460.0), Viewport { scrolls: true, ..Viewport::sized(346.0, 390.0) }];

fn examples() -> impl Iterator<Item = Scene> {
    LABS.into_iter()
        .flat_map(|lab| lab.about().examples.iter().map(move |example| link::read_query(lab, example.query).unwrap()))
}

fn frames(scene: &Scene, viewport: Viewport) -> Vec<Frame> {
    let Ok(stage) = Stage::new(scene, None) else { return Vec::new() };
    let frame = |step| stage.frame(&Scene { step, ..scene.clone() }, Outlook::of(viewport));
    (0..=frame(0).summary.last.min(250)).map(frame).collect()
}

fn change(state: &mut State, change: Change) {
    state.apply(Action::Change(change));
}

fn type_into(state: &mut State, field: &'static str, row: usize, column: usize, text: &str) {
    change(state, Change::Cell(Place::cell(field, row, column), text.into()));
}

fn input(state: &State) -> &Value {
    &state.document().unwrap().scene().input
}

fn problem(state: &State) -> String {
    state.document().unwrap().problem.as_ref().map(ToString::to_string).unwrap_or_default()
}

fn assert_keys_are_distinct(drawing: &Drawing) {
    let mut keys = HashSet::new();
    assert_eq!(drawing.marks.iter().find(|mark| !keys.insert(&mark.key)).map(|mark| &mark.key), None);
}
