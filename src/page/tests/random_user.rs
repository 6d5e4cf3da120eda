use super::support::{VIEWPORTS, assert_keys_are_distinct, follow, opened};
use crate::base::{Dice, Edit, Place};
use crate::formats::link;
use crate::labs::LabId;
use crate::page::action::{Action, Change, DisplayAction, Editing, EditorMode, Move, PlayerAction};
use crate::page::state::State;
use crate::picture::Gesture;
use crate::rules::Preset;
use crate::scene::{LAST_STEP, Scene};
use crate::stage::Stage;
use crate::text::{json, notation};
use crate::worker::messages::{from_bytes, to_bytes};

fn any_action(state: &State, dice: &mut Dice) -> Action {
    const TEXTS: [&str; 12] = ["", "0", "1", "3", "40", "-2", "1.5", "'a", "\"1\"", "<b> c", "1e99", "pop"];
    let document = state.document().unwrap();
    let (scene, drawing) = (document.scene(), state.frame().map(|frame| &frame.sides[0].drawing));
    let (about, field) = (scene.about(), dice.pick(scene.form()));
    let (row, preset) = (
        dice.below(5),
        about.rulebook.presets().nth(dice.below(about.rulebook.wrong_presets.len() + 1)).map(Preset::rules).unwrap(),
    );
    let gestures =
        drawing.iter().flat_map(|drawing| &drawing.marks).filter_map(|mark| match &mark.control.as_ref()?.action {
            Gesture::Press(edit) => Some(edit.clone()),
            gesture => gesture.dragged((row as f64 * 40.0 - 80.0, 30.0)),
        });
    let switches = drawing.iter().flat_map(|drawing| &drawing.switches).map(|switch| switch.0.clone());
    let tools = about.editor.tools.iter().filter(|tool| (tool.is_offered)(&scene.input)).chain(about.editor.generators);
    let buttons = tools.map(|tool| tool.button()).chain(switches).map(|button| button.edit);
    let edits: Vec<Edit> = if dice.one_in(2) {
        gestures.collect()
    } else {
        buttons.chain(about.strategies.iter().map(|name| Edit::Strategy(name.to_string()))).collect()
    };
    let columns = field.rows().map_or(1, |layout| layout.columns.len());
    Action::from(match dice.below(16) {
        0 => {
            return [
                Action::from(Editing::Undo),
                Editing::Redo.into(),
                DisplayAction::ToggleEditing.into(),
                PlayerAction::ToggleSkipping.into(),
            ][dice.below(4)]
            .clone();
        }
        1 => {
            return Editing::SwitchEditor(dice.pick(&[EditorMode::Table, EditorMode::Notation, EditorMode::Json]))
                .into();
        }
        2 => return follow(format!("#/{}", dice.pick(&LabId::all().collect::<Vec<_>>()).id())).into(),
        3 => return DisplayAction::Resize(dice.pick(&VIEWPORTS)).into(),
        4..=6 => {
            return Action::from(dice.pick(&[
                Move::Next,
                Move::NextPhase,
                Move::Previous,
                Move::To(LAST_STEP),
                Move::To(row * 3),
            ]));
        }
        7 => Change::Cell(Place::cell(field.key, row, dice.below(columns)), dice.pick(&TEXTS).into()),
        8 if field.rows().is_some() => Change::Edit(
            [
                Edit::AddRow(field.key.into()),
                Edit::RemoveRow(field.key.into(), row),
                Edit::MoveRow { field: field.key.into(), from: row, to: 0 },
            ][dice.below(3)]
            .clone(),
        ),
        9 => Change::Rules(preset),
        10 => Change::Compare(dice.one_in(2).then_some(preset)),
        11 => Change::Condition(
            about.rulebook.conditions[dice.below(about.rulebook.conditions.len())].name,
            dice.pick(&["true", "false", "0", "-1", "1 // 0 > 0", "i"]).into(),
        ),
        12..=14 if !edits.is_empty() => Change::Edit(edits[dice.below(edits.len())].clone()),
        _ => Change::Example(dice.below(about.examples.len())),
    })
}

#[test]
fn whatever_a_random_user_does_the_link_and_the_text_views_hold_what_is_on_screen() {
    let (mut dice, mut state, mut valid) = (Dice::new(7), opened("#/tenuring"), 0);
    for _ in 0..4_000 {
        state.apply(any_action(&state, &mut dice));
        let document = state.document().unwrap();
        let (Some(frame), None) = (&document.runs.frame, &document.runs.problem) else { continue };
        valid += 1;
        frame.sides.iter().for_each(|side| assert_keys_are_distinct(&side.drawing));
        assert_eq!(from_bytes(&to_bytes(frame)).as_ref(), Ok(frame));
        let scene = state.workspace.shared_scene().unwrap();
        let reopened = link::read(&link::write(&scene)).unwrap();
        let again = Stage::new(&reopened, None).unwrap().frame(&reopened, state.frame_options());
        assert!(
            again.sides.iter().zip(&frame.sides).all(|(a, b)| (&a.sentence, &a.drawing) == (&b.sentence, &b.drawing)),
            "{scene:?}"
        );
        for text in [notation::write(scene.form(), &scene.input), json::pretty(&scene.input)] {
            let read = Scene::new(scene.lab, notation::read_either(scene.about().fields, &text).unwrap().input);
            assert_eq!(read.solve_to_json(), Scene::new(scene.lab, scene.input.clone()).solve_to_json(), "{text}");
        }
    }
    assert!(valid > 1_500, "{valid}");
}
