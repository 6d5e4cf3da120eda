use super::at_once::solve_to_json;
use super::browser::Browser;
use super::support::frame_of;
use super::support::{LOG, VIEWPORTS, assert_keys_are_distinct, draw_in_worker, follow, opened};
use crate::page::action::{Action, Change, DisplayAction, Editing, Move, PlayerAction};
use crate::page::session::{EditorMode, SavedWork};
use crate::page::state::State;
use faultline::linked;
use faultline_base::{Edit, Place, Rng};
use faultline_core::code::Preset;
use faultline_core::host::at_once;
use faultline_core::picture::Gesture;
use faultline_core::text::{json, notation};
use faultline_scene::LabId;
use faultline_scene::examples::{example_scenes, first_example};
use faultline_scene::link;
use faultline_scene::stage::Stage;
use faultline_scene::{LAST_STEP, Scene};
use faultline_service::worker::messages::{from_bytes, to_bytes};

/// With a number in each blank that the edit has.
fn answered(edit: &Edit, number: usize) -> Edit {
    let mut edit = edit.clone();
    if let Edit::Perform(verb) = &mut edit {
        verb.blanks.iter_mut().for_each(|blank| blank.1 = number.to_string());
    }
    edit
}

fn any_action(state: &State, rng: &mut Rng) -> Action {
    const TEXTS: [&str; 12] = ["", "0", "1", "3", "40", "-2", "1.5", "'a", "\"1\"", "<b> c", "1e99", "pop"];
    let document = state.document().unwrap();
    let (scene, drawing) = (document.scene(), state.frame().map(|frame| &frame.sides[0].drawing));
    let (about, field) = (scene.about(), rng.pick(scene.schema()));
    let (row, preset) = (
        rng.below(5),
        about
            .code_template
            .presets()
            .nth(rng.below(about.code_template.wrong_presets.len() + 1))
            .map(Preset::code)
            .unwrap(),
    );
    let gestures =
        drawing.iter().flat_map(|drawing| &drawing.marks).filter_map(|mark| match &mark.control.as_ref()?.action {
            Gesture::Press(edit) => Some(edit.clone()),
            Gesture::Offer(buttons) => Some(answered(&buttons[row % buttons.len()].edit, row)),
            gesture => gesture.dragged((row as f64 * 40.0 - 80.0, 30.0)),
        });
    let switches = drawing.iter().flat_map(|drawing| &drawing.switches).map(|switch| switch.0.clone());
    let editor = scene.lab.whole().lab.editor();
    let tools = editor.tools().iter().filter(|tool| (tool.is_offered)(&scene.input)).chain(editor.generators());
    let operations = editor.simple().map(|simple| simple.operations(&scene.input));
    let verbs = operations.iter().flat_map(|operations| operations.buttons.clone());
    let removals = operations.iter().flat_map(|operations| operations.rows.last()).map(|row| row.removal.clone());
    let buttons = tools.map(|tool| tool.button()).chain(switches).chain(verbs);
    let buttons = buttons.map(|button| answered(&button.edit, row)).chain(removals);
    let edits: Vec<Edit> = if rng.one_in(2) {
        gestures.collect()
    } else {
        buttons.chain(about.strategies.iter().map(|name| Edit::Strategy(name.to_string()))).collect()
    };
    let columns = field.rows().map_or(1, |layout| layout.columns.len());
    Action::from(match rng.below(16) {
        0 => {
            return [
                Action::from(Editing::Undo),
                Editing::Redo.into(),
                DisplayAction::ToggleEditing.into(),
                PlayerAction::ToggleSkipping.into(),
            ][rng.below(4)]
            .clone();
        }
        1 => {
            return Editing::SwitchEditor(rng.pick(&[EditorMode::Text, EditorMode::Table])).into();
        }
        2 => return follow(format!("#/{}", rng.pick(&LabId::all().collect::<Vec<_>>()).id())).into(),
        3 => {
            let room = rng.pick(&VIEWPORTS);
            return DisplayAction::Resize { room: (room.width, room.height), is_compact: room.is_narrow() }.into();
        }
        4..=6 => {
            return Action::from(rng.pick(&[
                Move::Next,
                Move::NextPhase,
                Move::Previous,
                Move::To(LAST_STEP),
                Move::To(row * 3),
            ]));
        }
        7 => Change::Cell(Place::cell(field.key, row, rng.below(columns)), rng.pick(&TEXTS).into()),
        8 if field.rows().is_some() => Change::Edit(
            [
                Edit::AddRow(field.key.into()),
                Edit::RemoveRow(field.key.into(), row),
                Edit::MoveRow { field: field.key.into(), from: row, to: 0 },
            ][rng.below(3)]
            .clone(),
        ),
        9 => Change::Code(preset),
        10 => Change::Compare(rng.one_in(2).then_some(preset)),
        11 => Change::Condition(
            about.code_template.conditions[rng.below(about.code_template.conditions.len())].name,
            rng.pick(&["true", "false", "0", "-1", "1 // 0 > 0", "i"]).into(),
        ),
        12..=14 if !edits.is_empty() => Change::Edit(edits[rng.below(edits.len())].clone()),
        15 if rng.one_in(3) => Change::Convention(rng.below(4)),
        _ => Change::Example(rng.below(about.examples.len())),
    })
}

/// Any action that stays in the open lab.
pub fn any_edit(state: &State, rng: &mut Rng) -> Action {
    std::iter::repeat_with(|| any_action(state, rng)).find(|action| !action.is_visit()).unwrap()
}

#[test]
fn whatever_a_random_user_does_the_link_and_the_text_views_hold_what_is_on_screen() {
    let (mut rng, mut state, mut valid) = (Rng::new(7), opened("#/tenuring"), 0);
    for _ in 0..4_000 {
        state.apply(any_action(&state, &mut rng));
        draw_in_worker(&mut state);
        let document = state.document().unwrap();
        let (Some(frame), None) = (&document.runs.frame, &document.runs.problem) else { continue };
        valid += 1;
        frame.sides.iter().for_each(|side| assert_keys_are_distinct(&side.drawing));
        assert_eq!(from_bytes(&to_bytes(frame)).as_ref(), Ok(frame));
        let scene = state.session.shared_scene().unwrap();
        let reopened = link::read(&link::write(&scene)).unwrap();
        let runner = faultline::linked::runner().explaining_by_running(state.frame_options().explains_by_running);
        let again = frame_of(&at_once(Stage::new(&reopened, None, &runner)).unwrap(), &reopened, state.frame_options());
        assert!(
            again.sides.iter().zip(&frame.sides).all(|(a, b)| (&a.sentence, &a.drawing) == (&b.sentence, &b.drawing)),
            "{scene:?}"
        );
        // Source code has no notation.
        let notation =
            (document.editor_mode() != EditorMode::Program).then(|| notation::write(scene.schema(), &scene.input));
        for text in notation.into_iter().chain([json::pretty(&scene.input)]) {
            let read = Scene::new(
                scene.lab,
                scene.lab.whole().lab.editor().read_text_view(scene.about(), &text, &scene.input).unwrap().input,
            );
            assert_eq!(
                solve_to_json(&read, usize::MAX),
                solve_to_json(&Scene::new(scene.lab, scene.input.clone()), usize::MAX),
                "{text}"
            );
        }
    }
    assert!(valid > 1_500, "{valid}");
}

/// Typing in the text view, going about the browser's history, and opening things. Checks that nothing is lost.
fn wander(browser: &mut Browser, rng: &mut Rng) {
    let document = browser.state.document().unwrap();
    let (work, text) = (&document.work, document.text().filter(|_| document.editor_mode() != EditorMode::Table));
    let (lab, text, before) = (work.scene.lab, text, browser.work());
    let expected = match (rng.below(9), text) {
        (0..=2, Some(text)) => {
            let mut lines: Vec<&str> = text.lines().collect();
            lines.insert(rng.below(lines.len() + 1), rng.pick(&["'c 'd", "# a note", "x 1 2", "'a: 'q", "{"]));
            return browser.apply(Change::Text(lines.join("\n")));
        }
        (0 | 3, _) => return browser.apply(Change::Random(lab.whole().lab.editor().generators()[0].button().edit)),
        (1, _) => return browser.open_file(LOG),
        (2, _) => return browser.apply(follow(link::write(&first_example(lab)))),
        (4, _) => {
            browser.reload();
            Some(before)
        }
        (way, _) => browser.go(if way < 8 { -1 } else { 1 }),
    };
    if let Some(expected) = expected {
        // After a reload, an input that is not valid has no last good run whose step it could stay at.
        let rewound = |mut work: SavedWork| {
            work.link = link::write(&link::read(&work.link).unwrap().rewound());
            work
        };
        assert_eq!(rewound(browser.work()), rewound(expected));
    }
}

fn assert_that_all_describes_the_open_input(state: &State, log: &[Scene]) {
    let scene = state.scene().unwrap();
    let is_from_the_log = log.iter().any(|part| (&part.input, &part.recorded) == (&scene.input, &scene.recorded));
    let same_run = |other: &Scene| solve_to_json(&Scene::new(scene.lab, other.input.clone()), usize::MAX);
    let is_its_program = |example: &Scene| {
        example.view.get("source") == scene.view.get("source") && same_run(example) == same_run(scene)
    };
    assert!(is_from_the_log || state.file().is_none(), "{scene:?}");
    let same_input = |part: &Scene| {
        link::write(&Scene::new(part.lab, part.input.clone()))
            == link::write(&Scene::new(scene.lab, scene.input.clone()))
    };
    assert!(scene.recorded.is_null() || log.iter().any(same_input), "{scene:?}");
    assert!(!scene.view.has("source") || example_scenes(scene.lab).iter().any(is_its_program), "{scene:?}");
    if let Some(frame) = state.document().unwrap().current_frame() {
        let options = state.frame_options();
        let runner = linked::runner().explaining_by_running(options.explains_by_running);
        let stage = at_once(Stage::new(scene, None, &runner)).unwrap();
        assert_eq!(frame.summary, stage.frame_without_feedback(scene, options).summary);
    }
}

#[test]
fn whatever_a_random_user_does_nothing_typed_is_lost_and_all_that_is_shown_describes_the_open_input() {
    let (mut rng, mut browser) = (Rng::new(11), Browser::at("#/tenuring"));
    browser.open_file(LOG);
    let (log, mut drafts) = (browser.state.file().unwrap().reading.scenes.clone(), 0);
    for _ in 0..4_000 {
        if rng.one_in(3) {
            wander(&mut browser, &mut rng);
        } else {
            browser.apply(any_action(&browser.state, &mut rng));
        }
        drafts += usize::from(browser.work().text.is_some());
        assert_that_all_describes_the_open_input(&browser.state, &log);
    }
    assert!(drafts > 200, "{drafts}");
}
