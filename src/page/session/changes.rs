//! What each `Change` does to a document's work, and which changes a question allows.

use super::cells::type_into;
use super::earlier::EarlierWork;
use super::edits::apply_edit;
use super::paste::paste;
use super::work::Work;
use crate::page::action::{ActivityChange, Change};
use faultline_base::{Edit, Rng};
use faultline_core::code::Code;
use faultline_core::lab::ExampleKind;
use faultline_core::python::choices::with_choices;
use faultline_scene::examples::{example_for, example_in, example_scenes};
use faultline_scene::{LAST_STEP, Moves, OwnTest, Predictions, Scene, Task};

pub fn is_allowed(change: &Change, scene: &Scene) -> bool {
    if matches!(change, Change::Cell(..)) && scene.about().inputs.source_in(&scene.input).is_some() {
        return false;
    }
    let Some(task) = scene.open_task() else { return true };
    match change {
        Change::Activity(ActivityChange::Type(..)) => task.has_a_form(),
        // The picture is all that such a question gives, and another view of it might show the answer.
        _ if task.has_a_form() => false,
        Change::Activity(_) => true,
        Change::Edit(edit) if edit.only_looks() => true,
        Change::Cell(place, _) if task == Task::Tune => {
            scene.about().inputs.tunable.iter().any(|field| place.field == field.key)
        }
        Change::Condition(..) => task == Task::Repair,
        Change::Python(_) | Change::Choice(..) => task == Task::Write,
        Change::EarlierCode(_) => matches!(task, Task::Repair | Task::Write),
        Change::EarlierInput(_) => !task.is_in_parts(),
        Change::Text(_) => task == Task::Compile || task.frees_the_input(),
        Change::Code(_)
        | Change::Starter(_)
        | Change::Compare(_)
        | Change::Example(_)
        | Change::Convention(_)
        | Change::ToProgram
        | Change::PlainForm(..)
        | Change::Edit(Edit::Strategy(_)) => false,
        Change::Cell(..)
        | Change::Paste(..)
        | Change::Edit(_)
        | Change::Random(_)
        | Change::Drag(_)
        | Change::Input(_)
        | Change::FittingInput(_)
        | Change::AddTest
        | Change::RemoveTest(_) => task.frees_the_input(),
    }
}

pub fn apply_change(change: &Change, work: &mut Work, earlier: &EarlierWork, rng: &mut Rng) {
    let before = work.scene.clone();
    let editor = work.lab.editor();
    let scene = &mut work.scene;
    match change {
        Change::Text(text) => {
            work.type_text(text);
            work.is_input_own = true;
            drop_outdated_view(&mut work.scene, &before);
        }
        Change::Cell(place, text) => {
            let cell = type_into(scene, place.clone(), text.clone(), work.cell.as_ref());
            finish_edit(work, &before);
            work.cell = cell;
        }
        Change::Paste(place, text) => {
            paste(scene, editor, place, text);
            finish_edit(work, &before);
        }
        Change::Edit(edit) | Change::Drag(edit) => {
            apply_edit(edit, scene, editor, rng);
            finish_edit(work, &before);
        }
        Change::Convention(index) => {
            let is_own = work.is_input_own;
            choose_convention(scene, *index);
            finish_edit(work, &before);
            work.is_input_own = is_own;
        }
        Change::Random(edit) => {
            let mut random = before.clone();
            apply_edit(edit, &mut random, editor, rng);
            drop_outdated_view(&mut random, &before);
            put_input(work, &Work::new(work.lab, random), before.step);
        }
        Change::Example(index) => put_example(work, *index),
        Change::Input(input) => put_input(work, &Work::new(work.lab, Scene::new(before.lab, input.clone())), LAST_STEP),
        Change::FittingInput(input) => put_input(work, &Work::new(work.lab, Scene::new(before.lab, input.clone())), 0),
        Change::Choice(choice, input) => {
            if let Some(source) = before.code.python() {
                put_code(work, Code::Python(with_choices(source, choice).into()), true);
            }
            if let Some(input) = input {
                apply_change(&Change::Input(input.clone()), work, earlier, rng);
            }
        }
        Change::PlainForm(input, view) => {
            let plain = Scene { view: view.clone(), ..Scene::new(before.lab, input.clone()) };
            put_input(work, &Work::new(work.lab, plain), 0);
        }
        Change::ToProgram => switch_to_program(work, earlier),
        Change::EarlierInput(index) => {
            if let Some(input) = earlier.inputs.get(*index) {
                put_input(work, &input.work, first_or_last_step(&before));
                if before.perspective().is_some() {
                    work.scene = work.scene.clone().seen_like(&before);
                }
            }
        }
        Change::Condition(name, source) => {
            let code = scene.code_template().customised(&scene.code, Some((name, source)));
            put_code(work, code, true);
        }
        Change::Python(source) => put_code(work, Code::Python(source.as_str().into()), true),
        Change::Starter(starter) => {
            if starter.input != before.input {
                put_input(work, &Work::new(work.lab, Scene::clone(starter)), 0);
            }
            work.scene.step = 0;
            put_code(work, starter.code.clone(), false);
        }
        Change::Code(code) if *code == before.code => {}
        Change::Code(code) => put_code(work, code.clone(), code.is_own() && *code != Code::custom([])),
        Change::EarlierCode(index) => {
            if let Some(code) = earlier.codes.get(*index) {
                put_code(work, code.clone(), true);
            }
        }
        Change::Compare(code) => scene.compare = code.clone(),
        Change::AddTest => scene.tests.push(OwnTest::new(&scene.input)),
        Change::RemoveTest(index) if *index < scene.tests.len() => _ = scene.tests.remove(*index),
        Change::RemoveTest(_) => {}
        Change::Activity(change) => change_activity(change, scene),
    }
    // A question's code is written for one convention.
    if let Some(conventions) = before.about().inputs.conventions
        && before.open_task().is_some()
        && work.scene.convention() != before.convention()
    {
        work.scene.input = conventions.adopt(&work.scene.input, &before.input);
    }
    leave_answers_behind(&mut work.scene, &before);
}

/// Brings all that describes the input up to date, after an edit in the table, in the picture or by a button.
fn finish_edit(work: &mut Work, before: &Scene) {
    if work.scene.input != before.input {
        work.cell = None;
        work.is_input_own = true;
        work.drop_outdated_text();
        drop_outdated_view(&mut work.scene, before);
    }
}

fn drop_outdated_view(scene: &mut Scene, before: &Scene) {
    if scene.input != before.input {
        (before.about().inputs.drop_outdated)(&before.input, &scene.input, &mut scene.view, &mut scene.recorded);
    }
}

/// Replaces the input with that of other work, which has nothing to do with the open file.
fn put_input(work: &mut Work, other: &Work, step: usize) {
    work.take_input_of(other);
    work.scene.step = step;
    work.file = None;
}

fn put_example(work: &mut Work, index: usize) {
    let example = Work::new(work.lab, example_for(&work.scene, index).seen_like(&work.scene));
    put_input(work, &example, first_or_last_step(&work.scene));
}

/// Whoever is at the last step stays there with another input. Anyone else starts it from the beginning.
fn first_or_last_step(scene: &Scene) -> usize {
    if scene.step == LAST_STEP { LAST_STEP } else { 0 }
}

fn put_code(work: &mut Work, code: Code, is_own: bool) {
    work.scene.code = code;
    work.is_code_own = is_own;
}

/// Goes back to the program that was there last, or else to the first example of a program.
fn switch_to_program(work: &mut Work, earlier: &EarlierWork) {
    let example = work.scene.about().examples.iter().position(|example| example.kind == ExampleKind::Source);
    match (earlier.latest_input(true), example) {
        (Some(index), _) => put_input(work, &earlier.inputs[index].work, LAST_STEP),
        (None, Some(index)) => put_example(work, index),
        (None, None) => return,
    }
    // Python runs only on the plain form. The document keeps it among its earlier code.
    if work.scene.code.python().is_some() {
        put_code(work, Code::correct(), false);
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

/// Gives the scene with the input of another scene, such as one from a file.
pub fn with_new_input(scene: &Scene, other: &Scene) -> Scene {
    let mut changed = scene.with_input_of(other);
    leave_answers_behind(&mut changed, scene);
    changed
}

/// Predictions and moves belong to one run, so they are cleared when the run changes.
fn leave_answers_behind(scene: &mut Scene, before: &Scene) {
    if !scene.runs_like(before) {
        scene.predictions = Predictions { is_on: scene.predictions.is_on, ..Predictions::default() };
    }
}

fn change_activity(change: &ActivityChange, scene: &mut Scene) {
    match *change {
        ActivityChange::Predict(is_on) => {
            scene.predictions = Predictions { is_on, ..Predictions::default() };
            scene.step = 0;
        }
        ActivityChange::Answer { step, options } => scene.predictions.answers.push((step, options)),
        ActivityChange::Type(field, ref text) => scene.predictions.type_into(field, text),
        ActivityChange::Pick(round, _) | ActivityChange::TakeBack(round) | ActivityChange::Finish(round) => {
            let Moves { finished, open } = &mut scene.predictions.moves;
            match *change {
                _ if round != finished.len() => {}
                ActivityChange::Pick(_, pick) if open.len() < Moves::MOST_PICKS => open.push(pick),
                ActivityChange::TakeBack(_) => _ = open.pop(),
                ActivityChange::Finish(_) => finished.push(std::mem::take(open)),
                _ => {}
            }
            scene.step = round;
        }
    }
}
