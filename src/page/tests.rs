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

/// The words that are visible, each with its left, right, top and bottom.
fn labels(drawing: &Drawing) -> Vec<(&str, [f64; 4])> {
    let shapes = drawing
        .marks
        .iter()
        .filter(|mark| !mark.tone.contains("hidden"))
        .flat_map(|mark| mark.shapes.iter().map(move |shape| (mark, shape)));
    let label = shapes.filter_map(|(mark, shape)| {
        let Shape::Text { x, y, size, text, class } = shape else { return None };
        assert!(*size >= 12.0, "{text} is too small");
        let width = text_width(text, *size) * if class.contains("mono") { 0.95 } else { 0.85 };
        let left = mark.x + x
            - width
                * if class.contains("start") {
                    0.0
                } else if class.contains("end") {
                    1.0
                } else {
                    0.5
                };
        Some((text.as_str(), [left, left + width, mark.y + y - size * 0.4, mark.y + y + size * 0.4]))
    });
    label.collect()
}

#[test]
fn no_label_of_an_example_overlaps_another_or_leaves_the_picture() {
    let mut faults = HashSet::new();
    for (scene, viewport) in examples().flat_map(|scene| VIEWPORTS.map(|viewport| (scene.clone(), viewport))) {
        let by_rules =
            scene.about().all_presets().take(3).map(|preset| Scene { rules: Rules::Preset(preset), ..scene.clone() });
        let by_strategy = scene.about().strategies.iter().map(|strategy| Scene { strategy, ..scene.clone() });
        for frame in by_rules.chain(by_strategy).flat_map(|scene| frames(&scene, viewport)) {
            let drawing = &frame.sides[0].drawing;
            assert_keys_are_distinct(drawing);
            let labels = labels(drawing);
            for (index, (text, [left, right, top, bottom])) in labels.iter().enumerate() {
                let overlapped = labels[..index]
                    .iter()
                    .find(|(_, other)| *left < other[1] && other[0] < *right && *top < other[3] && other[2] < *bottom);
                let is_outside = *left < 0.0 || *top < 0.0 || *right > drawing.width || *bottom > drawing.height;
                if let Some(other) = overlapped.map(|other| other.0).or(is_outside.then_some("the edge")) {
                    faults.insert(format!("“{text}” meets “{other}” at width {} in {}", viewport.width, scene.input));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn the_examples_reach_every_branch() {
    for lab in LABS {
        let scenes = examples().filter(|scene| scene.about().id == lab.about().id);
        let mut answers = HashSet::new();
        for run in scenes.filter_map(|scene| scene.run(&scene.rules).ok()) {
            let questions = (0..=run.outline().last).filter_map(|step| run.tell(step).question);
            answers.extend(questions.map(|question| (question.condition, run.program().holds(question).unwrap())));
        }
        assert_eq!(
            answers.len(),
            2 * lab.about().conditions.len() - usize::from(lab.about().id == "tenuring"),
            "{answers:?}"
        );
    }
}

#[test]
fn under_correct_rules_no_check_looks_broken_at_any_step() {
    for frame in examples().flat_map(|scene| frames(&scene, VIEWPORTS[0])) {
        assert!(frame.checks.iter().all(|check| check.status != Status::Broken), "{}", frame.sides[0].sentence);
    }
}

#[test]
fn the_reference_examples_are_set_1() {
    for lab in LABS {
        let file = std::fs::read_to_string(format!(
            "{}/tests/data/cases/{}.jsonl",
            env!("CARGO_MANIFEST_DIR"),
            lab.about().id
        ))
        .unwrap();
        let rows: Vec<Value> = file
            .lines()
            .map(|line| json::parse(line).unwrap())
            .filter(|row| row.get("set").number() == Some(1.0))
            .collect();
        let references: Vec<_> =
            lab.about().examples.iter().filter(|example| example.collection == Collection::Reference).collect();
        assert_eq!(references.len(), rows.len());
        for row in rows {
            let example = references.iter().find(|example| row.get("name").text() == Some(example.name)).unwrap();
            let written = |input: &Value| notation::write(lab.form(input), input);
            assert_eq!(written(&link::open_example(lab, example).input), written(row.get("input")));
        }
    }
}

#[test]
fn every_wrong_preset_misses_a_further_case_and_the_known_share_of_the_reference_ones() {
    for (lab, known) in LABS.into_iter().zip([[(4, 7), (3, 7)], [(5, 7), (4, 7)], [(10, 11), (10, 11)]]) {
        let judge = |rules| super::cases::judge(&Scene { rules, ..Scene::new(lab, Value::Null) });
        assert!(judge(Rules::correct()).iter().all(|case| case.verdict == Verdict::Passes));
        for (index, preset) in lab.about().presets.iter().enumerate() {
            let cases = judge(Rules::Preset(preset));
            assert!(score(&cases, 1).0 < score(&cases, 1).1, "{}", preset.name);
            assert!(known.get(index).is_none_or(|known| *known == score(&cases, 0)), "{}", preset.name);
        }
    }
}

#[test]
fn a_verdict_looks_past_the_contracts_output() {
    let verdicts = |source: &str| -> HashSet<String> {
        let scene = Scene { rules: Rules::Own(vec![("sink", source.into())]), ..Scene::new(LABS[1], Value::Null) };
        super::cases::judge(&scene).iter().map(|case| format!("{:?}", case.verdict)).collect()
    };
    assert!(verdicts("false").contains("Fails"));
    assert_eq!(verdicts("child_key <= key"), ["Passes".into(), "Differs".into()].into());
}

#[test]
fn an_invalid_edit_keeps_the_text_and_the_last_good_frame() {
    let mut state = State::new("#/heap");
    state.apply(Action::Move(Move::To(END)));
    type_into(&mut state, "slots", 6, 1, "9.50");
    let (step, last) = state.frame().map(|frame| (frame.step, frame.summary.last)).unwrap();
    assert_eq!((step, last), (5, 5), "whoever was at the last step stays there");

    type_into(&mut state, "slots", 6, 1, "9.50x");
    assert!(problem(&state).contains("slot 6, key"));
    assert_eq!(state.document().unwrap().draft.typed.as_ref().unwrap().text, "9.50x");
    assert_eq!(state.frame().unwrap().step, 5);

    state.apply(Action::Undo);
    assert_eq!((problem(&state).as_str(), input(&state).get("slots").at(6)), ("", &list!["g", 4.0]));
    state.apply(Action::Redo);
    assert_eq!(input(&state).get("slots").at(6), &list!["g", "9.50x"]);
}

#[test]
fn renaming_a_region_takes_its_constraints_along_even_past_another_name() {
    let mut state = State::new("#/regions?regions=a,b&edges=a:b&demands=a:1,b:2&v=1");
    ["", "a", "ab"].into_iter().for_each(|text| type_into(&mut state, "regions", 1, 0, text));
    assert_eq!(
        input(&state).to_string(),
        r#"{"regions":["a","ab"],"edges":[["a","ab"]],"demands":{"a":[1],"ab":[2]}}"#
    );
}

#[test]
fn the_text_view_names_the_line_and_is_not_left_while_it_cannot_be_read() {
    let mut state = State::new("#/tenuring");
    state.apply(Action::Editor(Editor::Notation));
    change(&mut state, Change::Text("capacity = 9\nratio = 5\nmax_threshold = 1\nsurvivors:\n1 -1 3".into()));
    assert!(problem(&state).starts_with("line 5: survivors, survivor 1, age"), "{}", problem(&state));
    change(&mut state, Change::Text("capasity = 9".into()));
    assert!(problem(&state).contains("did you mean “capacity”"));
    state.apply(Action::Editor(Editor::Table));
    assert_eq!(state.document().unwrap().draft.typed_text(), Some("capasity = 9"));
}

#[test]
fn a_bad_link_never_replaces_the_work() {
    let mut state = State::new("#/heap?slots=x:1&erase=0&v=1");
    for link in ["#/heap?slots=a:1,b", "#/heap?slots=a:2,b:1&erase=0&v=1"] {
        state.apply(Action::Navigate(link.into()));
        assert!(state.notice.is_some());
        assert_eq!(input(&state).get("slots"), &list![list!["x", 1.0]]);
    }
}

#[test]
fn order_changes_the_passes_and_never_the_answer() {
    let mut state = State::new("#/regions?regions=a,b,c,d,e&edges=b:c,d:e,a:b,c:d&demands=e:1&v=1");
    let answer = state.frame().unwrap().summary.outcome.clone();
    for (tool, passes) in [("order", Some(2)), ("reverse", Some(5)), ("random-order", None)] {
        change(&mut state, Change::Edit(Edit::Tool(tool, Value::Null)));
        let frame = state.frame().unwrap();
        assert!(passes.is_none_or(|passes| frame.timeline.segments.len() == passes + 1), "{tool}");
        assert_eq!(frame.summary.outcome, answer);
    }
}

#[test]
fn random_goes_the_way_it_is_asked_to_and_follows_its_seed() {
    let mut state = State::new("#/heap");
    for (seed, way) in (0..30).zip(["up", "down", "none"].into_iter().cycle()) {
        let kind = LABS[1]
            .random_kinds()
            .into_iter()
            .find(|kind| matches!(kind.edit, Edit::Tool(tool, _) if tool.ends_with(way)))
            .unwrap();
        let [first, second] = [(); 2].map(|()| {
            state.apply(Action::Seed(seed));
            change(&mut state, Change::Edit(kind.edit.clone()));
            input(&state).clone()
        });
        assert_eq!((first, state.frame().unwrap().summary.outcome.rows[0].text.as_str()), (second, way));
    }
}

#[test]
fn a_heavy_scene_is_run_by_the_worker_and_a_stale_frame_is_not_shown() {
    let slots: Vec<String> = (0..5_000).map(|slot| format!("{slot}:{slot}")).collect();
    let mut state = State::new(&format!("#/heap?slots={}&erase=0&step=3&v=1", slots.join(",")));
    let mut sent = Value::Null;
    let mut ask = |state: &State| {
        let scene = state.document().unwrap().scene().clone();
        let request = wire::encode(&(wire::difference(&scene.to_value(), &sent), state.outlook));
        sent = scene.to_value();
        let frame: crate::engine::Result<Frame> = wire::decode(&crate::service::serve("frame", &request, &[])).unwrap();
        assert_eq!(frame, Stage::new(&scene, None).map(|stage| stage.frame(&scene, state.outlook)));
        (request.len(), Action::Framed(scene, state.outlook, frame.map(std::rc::Rc::new)))
    };
    assert!(state.frame().is_none() && state.document().unwrap().is_running());
    state.apply(ask(&state).1);
    state.apply(Action::Move(Move::Next));
    state.apply(Action::Move(Move::Next));
    let (bytes, stale) = ask(&state);
    assert!(bytes < 500, "a step does not send the input again");

    type_into(&mut state, "slots", 1, 1, "-1");
    state.apply(stale);
    assert_eq!((state.frame().unwrap().step, state.document().unwrap().scene().step), (3, 5));
    state.apply(ask(&state).1);
    assert!(problem(&state).contains("not a heap") && !state.document().unwrap().is_waiting);
}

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
