use super::*;

fn any_action(state: &State, dice: &mut Dice) -> Action {
    const TEXTS: [&str; 12] = ["", "0", "1", "3", "40", "-2", "1.5", "'a", "\"1\"", "<b> c", "1e99", "pop"];
    let document = state.document().unwrap();
    let (scene, drawing) = (document.scene(), state.frame().map(|frame| &frame.sides[0].drawing));
    let (about, field) = (scene.about(), dice.pick(scene.lab.form(&scene.input)));
    let (row, preset) =
        (dice.below(5), about.all_presets().nth(dice.below(about.presets.len() + 1)).map(Rules::Preset).unwrap());
    let gestures =
        drawing.iter().flat_map(|drawing| &drawing.marks).filter_map(|mark| match &mark.control.as_ref()?.action {
            Gesture::Press(edit) => Some(edit.clone()),
            gesture => gesture.dragged((row as f64 * 40.0 - 80.0, 30.0)),
        });
    let switches = drawing.iter().flat_map(|drawing| &drawing.switches).map(|switch| switch.0.clone());
    let buttons = scene
        .lab
        .tools(&scene.input)
        .into_iter()
        .chain(scene.lab.random_kinds())
        .chain(switches)
        .map(|button| button.edit);
    let edits: Vec<Edit> = if dice.one_in(2) {
        gestures.collect()
    } else {
        buttons.chain(about.strategies.iter().map(|name| Edit::Strategy(name))).collect()
    };
    let columns = field.layout().map_or(1, |layout| layout.columns.len());
    Action::Change(match dice.below(16) {
        0 => return [Action::Undo, Action::Redo, Action::ToggleEditing, Action::ToggleSkipping][dice.below(4)].clone(),
        1 => return Action::Editor(dice.pick(&[Editor::Table, Editor::Notation, Editor::Json])),
        2 => return Action::Navigate(format!("#/{}", dice.pick(&LABS).about().id)),
        3 => return Action::Resize(dice.pick(&VIEWPORTS)),
        4..=6 => {
            return Action::Move(dice.pick(&[
                Move::Next,
                Move::NextPhase,
                Move::Previous,
                Move::To(END),
                Move::To(row * 3),
            ]));
        }
        7 => Change::Cell(Place::cell(field.key, row, dice.below(columns)), dice.pick(&TEXTS).into()),
        8 if field.layout().is_some() => Change::Rows(
            field.key,
            [RowChange::Add, RowChange::Remove(row), RowChange::Move { from: row, to: 0 }][dice.below(3)].clone(),
        ),
        9 => Change::Rules(preset),
        10 => Change::Compare(dice.one_in(2).then_some(preset)),
        11 => Change::Condition(
            about.conditions[dice.below(about.conditions.len())].name,
            dice.pick(&["true", "false", "0", "-1", "1 // 0 > 0", "i"]).into(),
        ),
        12..=14 if !edits.is_empty() => Change::Edit(edits[dice.below(edits.len())].clone()),
        _ => Change::Example(dice.below(about.examples.len())),
    })
}

#[test]
fn whatever_a_random_user_does_the_link_and_the_text_views_hold_what_is_on_screen() {
    let (mut dice, mut state, mut valid) = (Dice::new(7), State::new("#/tenuring"), 0);
    for _ in 0..4_000 {
        state.apply(any_action(&state, &mut dice));
        let document = state.document().unwrap();
        let (Some(frame), None) = (&document.frame, &document.problem) else { continue };
        valid += 1;
        frame.sides.iter().for_each(|side| assert_keys_are_distinct(&side.drawing));
        assert_eq!(wire::decode(&wire::encode(frame)).as_ref(), Some(frame));
        let scene = document.shared_scene();
        let reopened = link::read(&link::write(&scene)).unwrap();
        let again = Stage::new(&reopened, None).unwrap().frame(&reopened, state.outlook);
        assert!(
            again.sides.iter().zip(&frame.sides).all(|(a, b)| (&a.sentence, &a.drawing) == (&b.sentence, &b.drawing)),
            "{scene:?}"
        );
        for text in [notation::write(scene.lab.form(&scene.input), &scene.input), json::pretty(&scene.input)] {
            let read = Scene::new(scene.lab, notation::read_either(scene.lab, &text).unwrap().input);
            assert_eq!(read.solve(), Scene::new(scene.lab, scene.input.clone()).solve(), "{text}");
        }
    }
    assert!(valid > 1_500, "{valid}");
}
