use super::support::{change, follow, input, lab, open_file, opened, problem, settle, type_into};
use crate::page::action::{
    ActivityChange, Change, DisplayAction, Editing, HomeworkAction, LessonAction, Move, Navigation, PlayerAction,
};
use crate::page::lessons::is_finished;
use crate::page::session::{EditorMode, SavedWork};
use crate::page::state::State;
use faultline_scene::LabId;
use faultline_scene::{Activity, LAST_STEP, Scene};
use faultline_service::classroom::course::{lessons_of, sequel};
use faultline_service::classroom::sheet::links::hand_in_link;
use std::rc::Rc;

#[test]
fn a_clicker_gets_through_every_lesson() {
    for lab in LabId::all() {
        assert_eq!(lessons_of(lab).count(), lab.lessons().len());
        let mut entries = lessons_of(lab).peekable();
        while let Some(entry) = entries.next() {
            let mut state = opened(&entry.link);
            settle(&mut state);
            state.apply(DisplayAction::Present(true));
            let lesson = state.jobs.answers.lesson(state.scene().unwrap()).unwrap().unwrap().clone();
            assert_eq!(lesson.title, entry.title);
            (0..400).for_each(|_| state.apply(Move::Next));
            assert!(is_finished(&lesson, state.document().unwrap(), &state.player), "{}", entry.title);
            let next = sequel(state.scene().unwrap());
            assert_eq!(next.map(|next| next.title), entries.peek().map(|next| next.title));
        }
    }
}

#[test]
fn a_page_asks_nothing_before_the_step_that_it_starts_from() {
    let first_asked = |range: &str| {
        let scene = format!("#/heap?slots=a:7,b:1,c:4,d:2,e:3,f:5,g:6&ops=build&predict=1{range}&step=9&v=2");
        let mut state = opened("#/heap");
        open_file(&mut state, format!("# Title\n\n## Page\n\n[Scene]({scene})\n").as_bytes());
        settle(&mut state);
        state.frame().unwrap().step
    };
    assert_eq!([first_asked(""), first_asked("&from=9")], [2, 9]);
}

#[test]
fn next_opens_the_right_answer_before_it_steps_and_previous_turns_back_in_one_press() {
    let mut state = opened("#/tenuring?lesson=gc-log&stop=2&v=2");
    settle(&mut state);
    let place = |state: &State| (state.scene().unwrap().page().unwrap(), state.frame().unwrap().step);
    state.apply(Move::Next);
    assert_eq!((place(&state), &state.player.opened[..]), ((2, 1), &[1][..]));
    for expected in [(2, 2), (2, 3), (2, 4), (2, 5), (3, 0)] {
        state.apply(Move::Next);
        assert_eq!(place(&state), expected);
    }
    for expected in [(2, 1), (1, 0)] {
        state.apply(Move::Previous);
        assert_eq!(place(&state), expected);
    }
}

#[test]
fn a_clicker_shows_an_answer_in_a_lecture_but_not_in_homework() {
    for (link, is_shown) in
        [("#/heap?slots=a:1,b:2,c:3&erase=0&predict=1&v=2", true), ("#/heap?task=predict&seed=1&v=2", false)]
    {
        let mut state = opened(link);
        settle(&mut state);
        state.apply(DisplayAction::Present(true));
        (0..3).for_each(|_| state.apply(Move::Next));
        let feedback = state.frame().unwrap().feedback.clone().unwrap_or_default();
        assert_eq!(feedback.plain().contains("The answer: Down"), is_shown, "{feedback:?}");
    }
}

#[test]
fn the_answer_about_the_threshold_is_followed_by_its_reason() {
    for (capacity, reason) in [(10, "so this age is the threshold"), (1_000, "so the threshold is the maximum, 2")] {
        let link =
            format!("#/tenuring?survivors=1:2:30&capacity={capacity}&ratio=50&max_threshold=2&predict=1&step=1&v=2");
        let mut state = opened(&link);
        state.apply(PlayerAction::Choose(1));
        let frame = state.frame().unwrap();
        let sentence = frame.sides[0].sentence.plain();
        assert!(frame.feedback.as_ref().unwrap().plain().contains("Right") && sentence.contains(reason), "{sentence}");
    }
}

#[test]
fn undoing_a_file_for_another_lab_leads_back_and_redo_there_brings_back_the_whole_file() {
    let log = include_bytes!("../../../tests/data/gc-logs/jdk17-g1-age.log");
    let mut state = opened("#/heap");
    type_into(&mut state, "slots", 6, 1, "9");
    open_file(&mut state, log);
    let from_log = input(&state).clone();
    assert!(!from_log.get("survivors").items().is_empty());
    for (action, last_key) in [(Editing::Undo, 9.0), (Editing::Undo, 4.0), (Editing::Redo, 9.0)] {
        state.apply(action);
        assert_eq!(input(&state).get("slots").at(6).at(1).number(), Some(last_key));
    }
    state.apply(follow("#/tenuring".into()));
    state.apply(Editing::Redo);
    assert_eq!((input(&state), state.file().unwrap().reading.scenes.len()), (&from_log, 26));
}

#[test]
fn clearing_the_text_of_an_exercise_does_not_bring_its_input_back() {
    let mut state = opened("#/tenuring?task=break&seed=1&v=2");
    settle(&mut state);
    state.apply(Editing::SwitchEditor(EditorMode::Text));
    for text in ["", "{}"] {
        change(&mut state, Change::Text(text.into()));
        assert_eq!(
            (state.document().unwrap().work.typed_text(), &*problem(&state)),
            (Some(text), "the input is empty")
        );
    }
}

#[test]
fn a_lesson_that_is_written_in_two_labs_keeps_its_latest_text() {
    let first = "#/heap?slots=a:1&erase=0&markdown=one&writing=1&v=2";
    for way_back in [Navigation::Return(1, Rc::new(SavedWork::of_link(first.into()))), follow("#/heap".into())] {
        let mut state = opened(first);
        state.apply(follow("#/tenuring".into()));
        state.apply(LessonAction::Type("two".into()));
        state.apply(follow("#/".into()));
        state.apply(way_back);
        assert_eq!(state.session.shared_scene().unwrap().activity, Activity::Writing { markdown: "two".into() });
    }
}

#[test]
fn nothing_that_is_done_after_handing_in_alters_the_hand_in() {
    let ways: [fn(&mut State); 4] = [
        |state| type_into(state, "slots", 0, 1, "0"),
        |state| open_file(state, b"1 4 2"),
        |state| state.apply(ActivityChange::Predict(true)),
        |state| state.apply(Change::AddTest),
    ];
    for (index, way) in ways.into_iter().enumerate() {
        let mut state = opened("#/heap?task=predict&seed=1&name=A&v=2");
        settle(&mut state);
        state.apply(Move::To(LAST_STEP));
        state.apply(PlayerAction::Choose(0));
        state.apply(HomeworkAction::HandIn);
        state.apply(HomeworkAction::Turn(Some(1)));
        let handed_in = hand_in_link(state.scene().unwrap()).unwrap();
        way(&mut state);
        assert_eq!(hand_in_link(state.scene().unwrap()), Some(handed_in), "way {index}");
        let reloaded = faultline_scene::link::read(&faultline_scene::link::write(state.scene().unwrap())).unwrap();
        assert_eq!(hand_in_link(&reloaded), hand_in_link(state.scene().unwrap()), "way {index}");
    }
}

#[test]
fn a_lab_can_be_entered_again_after_its_lesson_began_in_another() {
    let mut state = opened("#/heap");
    let markdown = "# A\n## B\n[Scene](#/regions?regions=a&v=2)";
    state.apply(Navigation::Visit(Scene::reading(lab("heap"), markdown.into()).into()));
    settle(&mut state);
    assert_eq!(state.session.lab(), Some(lab("regions")));
    state.apply(follow("#/heap".into()));
    assert_eq!(state.session.lab(), Some(lab("heap")));
}
