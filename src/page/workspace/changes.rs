//! What each `Change` does to a lab's work, and which of them an exercise allows.

use super::cells::type_into;
use super::edits::apply_edit;
use super::paste::paste;
use super::work::{EditorMode, Work};
use crate::page::action::{ActivityChange, Change};
use faultline_base::{Edit, Rng};
use faultline_core::code::Code;
use faultline_scene::examples::{example_for, example_in, example_scenes};
use faultline_scene::{LAST_STEP, Moves, OwnTest, Predictions, Scene, Task};

pub fn is_allowed(change: &Change, scene: &Scene) -> bool {
    match (scene.open_task(), change) {
        (_, Change::Cell(..)) if scene.about().inputs.source_in(&scene.input).is_some() => false,
        (None, _) | (_, Change::Activity(_) | Change::Scene(_)) => true,
        (_, Change::Edit(edit)) if edit.only_looks() => true,
        (Some(Task::Predict | Task::Do), _) => false,
        (Some(Task::Tune), Change::Cell(place, _)) => {
            scene.about().inputs.tunable.iter().any(|field| place.field == field.key)
        }
        (Some(Task::Tune), _) => false,
        (Some(Task::Compile), _) => matches!(change, Change::Text(_)),
        (Some(Task::Write), Change::Python(_)) => true,
        (
            _,
            Change::Code(_)
            | Change::Python(_)
            | Change::Starter(_)
            | Change::Compare(_)
            | Change::Example(_)
            | Change::Convention(_)
            | Change::Edit(Edit::Strategy(_)),
        ) => false,
        (Some(task), Change::Condition(..)) => task == Task::Repair,
        _ => true,
    }
}

pub fn apply_change(change: &Change, work: &mut Work, rng: &mut Rng) {
    let before = work.scene.clone();
    // A cell can be typed in the picture too, and a text beside it would no longer say the same.
    if matches!(change, Change::Cell(..)) && work.editor != EditorMode::Table {
        work.editor = EditorMode::Table;
        work.rewrite();
    }
    let scene = &mut work.scene;
    match change {
        Change::Cell(place, text) => work.typed = type_into(scene, place.clone(), text.clone(), work.typed.as_ref()),
        Change::Paste(place, text) => paste(scene, work.lab.editor(), place, text),
        Change::Text(text) => work.type_text(text),
        Change::Edit(edit) | Change::Random(edit) | Change::Drag(_, edit) => {
            apply_edit(edit, scene, work.lab.editor(), rng)
        }
        Change::Condition(name, source) => {
            scene.code = scene.code_template().customised(&scene.code, Some((name, source)))
        }
        Change::Python(source) => scene.code = Code::Python(source.as_str().into()),
        Change::Starter(new) => *scene = Scene { code: new.code.clone(), step: 0, ..scene.with_input_of(new) },
        Change::Code(code) => scene.code = code.clone(),
        Change::Compare(code) => scene.compare = code.clone(),
        Change::Example(index) => {
            let step = if scene.step == LAST_STEP { LAST_STEP } else { 0 };
            *scene = Scene { step, ..scene.with_input_of(&example_for(scene, *index)) };
        }
        Change::Convention(index) => choose_convention(scene, *index),
        Change::Input(input) => {
            *scene = Scene { step: LAST_STEP, ..scene.with_input_of(&Scene::new(scene.lab, input.clone())) }
        }
        Change::Scene(new) => *scene = Scene::clone(new),
        Change::AddTest => scene.tests.push(OwnTest::new(&scene.input)),
        Change::RemoveTest(index) if *index < scene.tests.len() => _ = scene.tests.remove(*index),
        Change::Activity(change) => change_activity(change, scene),
        Change::RemoveTest(_) | Change::LessonText(_) => {}
    }
    // An exercise's code is written for one convention.
    if let Some(conventions) = before.about().inputs.conventions.filter(|_| before.open_task().is_some())
        && !matches!(change, Change::Scene(_))
        && work.scene.convention() != before.convention()
    {
        work.scene.input = conventions.adopt(&work.scene.input, &before.input);
    }
    let Scene { input, view, recorded, code, .. } = &mut work.scene;
    if matches!(change, Change::Condition(..) | Change::Python(_) | Change::Scene(_))
        && code.is_own()
        && *code != before.code
    {
        work.own_code = Some(code.clone());
    }
    if !matches!(change, Change::Example(_) | Change::Input(_) | Change::Starter(_) | Change::Scene(_))
        && *input != before.input
    {
        (before.about().inputs.drop_outdated)(&before.input, input, view, recorded);
    }
    match change {
        // What is being typed stays as it is typed.
        Change::Cell(..) | Change::Text(_) => {}
        Change::Example(_) | Change::Input(_) | Change::Scene(_) => work.rewrite(),
        _ if work.scene.input != before.input => work.rewrite(),
        _ => {}
    }
    if !matches!(change, Change::Scene(_)) {
        leave_answers_behind(&mut work.scene, &before);
    }
}

/// The user's own values stay as they are. One of our examples is restated, so that it shows what its name says.
fn choose_convention(scene: &mut Scene, index: usize) {
    let Some(conventions) = scene.about().inputs.conventions else { return };
    let Some((_, convention)) = conventions.choices().into_iter().nth(index) else { return };
    let is_for_any = |index: usize| example_scenes(scene.lab)[index].convention().entries().is_empty();
    scene.input = if example_in(scene).is_some_and(is_for_any) {
        conventions.translate(&scene.input, &convention)
    } else {
        conventions.adopt(&scene.input, &convention)
    };
}

/// The scene with the input of another, such as one from a file.
pub fn with_new_input(scene: &Scene, other: &Scene) -> Scene {
    let mut changed = scene.with_input_of(other);
    leave_answers_behind(&mut changed, scene);
    changed
}

/// Answers belong to one run.
fn leave_answers_behind(scene: &mut Scene, before: &Scene) {
    if !scene.runs_like(before) {
        scene.predictions = Predictions { is_on: scene.predictions.is_on, ..Predictions::default() };
    }
}

fn change_activity(change: &ActivityChange, scene: &mut Scene) {
    match *change {
        ActivityChange::Predict(is_on) => {
            (scene.predictions, scene.step) = (Predictions { is_on, ..Predictions::default() }, 0)
        }
        ActivityChange::Answer { step, options } => scene.predictions.answers.push((step, options)),
        ActivityChange::Pick(round, _) | ActivityChange::TakeBack(round) | ActivityChange::Finish(round) => {
            let Moves { finished, open } = &mut scene.predictions.moves;
            match change {
                _ if round != finished.len() => {}
                ActivityChange::Pick(_, pick) => open.extend((open.len() < Moves::MOST_PICKS).then_some(*pick)),
                ActivityChange::TakeBack(_) => _ = open.pop(),
                _ => finished.push(std::mem::take(open)),
            }
            scene.step = round;
        }
    }
}
