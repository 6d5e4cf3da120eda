//! The built-in lessons keep their promises: what they name is in the picture, and what they ask for can be done there.

use super::support::{
    VIEWPORTS, assert_keys_are_distinct, draw_in_worker, examples, frame_of, open_file, opened, settle, stage_of,
};
use crate::page::action::{Change, DisplayAction, Move, Navigation, PlayerAction};
use crate::page::narrator::{Narrator, for_the_lab};
use crate::page::state::State;
use faultline_base::{Edit, Rng};
use faultline_core::picture::{Drawing, Gesture, HAND, HIDE, Parts, Viewport};
use faultline_scene::stage::FrameOptions;
use faultline_scene::{LabId, Perspective, link};
use faultline_service::classroom::course::lessons_of;
use faultline_service::classroom::lesson::{Lesson, LessonPage};
use faultline_service::classroom::lesson_controls::LessonControl;
use faultline_service::classroom::markdown::Prose;
use std::collections::{HashSet, VecDeque};

fn reading(fragment: &str) -> State {
    let mut state = opened(fragment);
    settle(&mut state);
    draw_in_worker(&mut state);
    state
}

fn lesson(state: &State) -> &Lesson {
    state.jobs.answers.lesson(state.scene().unwrap()).unwrap().unwrap()
}

fn page(state: &State) -> &LessonPage {
    &lesson(state).pages[lesson(state).index_of(state.scene().unwrap())]
}

fn narrator(state: &State) -> Narrator {
    Narrator::of(lesson(state), state.document().unwrap())
}

fn drawing(state: &State) -> &Drawing {
    &state.frame().unwrap().own_side().drawing
}

fn every_page() -> Vec<State> {
    let mut pages = Vec::new();
    for entry in LabId::all().flat_map(lessons_of) {
        let first = reading(&entry.link);
        for index in 0..lesson(&first).pages.len() {
            let mut state = first.clone();
            let scene = lesson(&first).scene_of_page(index, first.scene().unwrap()).unwrap();
            state.apply(Navigation::Visit(scene.into()));
            draw_in_worker(&mut state);
            pages.push(state);
        }
    }
    pages
}

/// Lists what one press, or one long pull with the arrow keys, can do in the picture.
fn moves(state: &State) -> Vec<Edit> {
    let edits = |gesture: &Gesture| match gesture {
        Gesture::Press(edit) => vec![edit.clone()],
        Gesture::Slide { .. } => [-20.0, 45.0].iter().filter_map(|steps| gesture.nudged((0.0, -steps))).collect(),
        _ => Vec::new(),
    };
    drawing(state).marks.iter().flat_map(|mark| &mark.control).flat_map(|control| edits(&control.action)).collect()
}

fn can_be_solved_in_the_picture(start: &State) -> bool {
    let (mut waiting, mut seen) = (VecDeque::from([start.clone()]), HashSet::new());
    while let Some(state) = waiting.pop_front().filter(|_| seen.len() < 200) {
        if narrator(&state).is_solved {
            return true;
        }
        for edit in moves(&state) {
            let mut next = state.clone();
            next.apply(edit);
            if seen.insert(link::write(next.scene().unwrap())) {
                waiting.push_back(next);
            }
        }
    }
    false
}

#[test]
fn all_that_a_page_names_is_in_its_picture_on_a_laptop_and_on_a_phone() {
    let mut missing = Vec::new();
    for mut state in every_page() {
        for (room, margin) in [((860.0, 560.0), 400.0), ((343.0, 200.0), 110.0)] {
            let is_compact = room.0 < 600.0;
            state.apply(DisplayAction::Resize { room, is_compact });
            state.apply(DisplayAction::ResizeMargin { width: margin, is_compact });
            draw_in_worker(&mut state);
            for name in page(&state).body.iter().flat_map(Prose::mentions) {
                if drawing(&state).marks.iter().all(|mark| mark.name != name || mark.tone.is_hidden) {
                    missing.push(format!("{} at {}: {name}", page(&state).title, room.0));
                }
            }
        }
    }
    assert!(missing.is_empty(), "{missing:#?}");
}

#[test]
fn every_task_starts_unsolved_and_can_be_done_by_hand_or_be_shown() {
    let tasks: Vec<State> = every_page().into_iter().filter(|state| page(state).solution.is_some()).collect();
    assert!(tasks.len() >= 20);
    for mut state in tasks {
        let title = page(&state).title.clone();
        assert!(!narrator(&state).is_solved && !narrator(&state).has_acted, "{title}");
        if !page(&state).controls.contains(&LessonControl::InputTab) {
            assert!(can_be_solved_in_the_picture(&state), "{title}");
        }
        state.apply(Move::Next);
        assert!(page(&state).title == title && narrator(&state).is_solved, "{title}");
    }
}

#[test]
fn a_wrong_cut_is_told_and_is_not_taken_for_the_solution() {
    let mut state = reading("#/tenuring?lesson=garbage&stop=2&v=2");
    let cut = |state: &State, label: &str| {
        let mut controls = drawing(state).marks.iter().flat_map(|mark| &mark.control);
        let Gesture::Press(edit) = &controls.find(|control| control.label == label).unwrap().action else { panic!() };
        edit.clone()
    };
    state.apply(cut(&state, "Cut list.next"));
    let Narrator { is_solved, has_acted, tells_the_step, .. } = narrator(&state);
    assert_eq!((is_solved, has_acted, tells_the_step), (false, true, true));

    state.apply(Navigation::Open(lesson(&state).scene_of_page(1, state.scene().unwrap()).unwrap().into()));
    state.apply(cut(&state, "Cut list.next.next"));
    assert!(narrator(&state).is_solved && !narrator(&state).tells_the_step);
}

#[test]
fn any_program_that_compiles_solves_a_task_to_make_it_compile() {
    let mut state = reading("#/regions?lesson=borrowing&stop=8&v=2");
    let program = state.document().unwrap().text().unwrap().replace("&text[..2]", "text[..2].to_string()");
    state.apply(Change::Text(program));
    assert!(narrator(&state).is_solved);
}

#[test]
fn the_text_speaks_first_and_the_steps_take_over() {
    let mut state = reading("#/heap?lesson=heap&stop=2&v=2");
    assert!(!narrator(&state).tells_the_step);
    state.apply(Move::Next);
    assert!(narrator(&state).tells_the_step && narrator(&state).has_moved_on);
}

#[test]
fn a_lesson_without_lists_of_controls_tells_its_first_step_too() {
    let mut state = opened("#/heap");
    open_file(&mut state, b"# Title\n\n## Page\n\n[Scene](#/heap?slots=a:1,b:2&erase=0&step=2&v=1)\n");
    settle(&mut state);
    assert!(narrator(&state).tells_the_step && narrator(&state).shows_the_code);
}

#[test]
fn a_page_that_opens_at_an_earlier_question_than_its_link_names_keeps_its_text() {
    let scene = "#/heap?slots=a:7,b:1,c:4,d:2,e:3,f:5,g:6&ops=build&predict=1&step=9&v=1";
    let mut state = opened("#/heap");
    open_file(&mut state, format!("# Title\n\n## Page\n\n[Scene]({scene})\n").as_bytes());
    settle(&mut state);
    assert!(state.frame().unwrap().step < 9 && !narrator(&state).has_moved_on);
}

#[test]
fn an_answer_brings_out_the_errors_that_the_question_had_to_hide() {
    let mut state = reading("#/regions?lesson=borrowing&stop=4&v=2");
    assert!(drawing(&state).line_marks.is_empty());
    state.apply(PlayerAction::OpenAnswer(1));
    assert_eq!(drawing(&state).line_marks[0].line, 4);
}

#[test]
fn the_lab_shows_all_that_a_lesson_has_left_out() {
    let state = reading("#/heap?lesson=priority-queue&stop=4&v=2");
    assert!(for_the_lab(state.scene().unwrap()).view.entries().is_empty());
}

#[test]
fn a_task_that_cannot_work_is_refused_with_its_page_and_its_cause() {
    let scene = "#/heap?slots=a:1,b:2&erase=0&v=2";
    for (answer, cause) in [
        (format!("- [x] [Show me]({scene} \"solution\")"), "nothing to do"),
        ("- [x] [Show me](#/regions?regions=a&v=2 \"solution\")".into(), "another lab"),
        ("- [x] [Show me](#/heap?slots=a:2,b:1&erase=0&v=2 \"solution\")".into(), "its solution"),
    ] {
        let markdown = format!("# Title\n\n## A task\n\n[Scene]({scene})\n\n{answer}\n");
        let source = faultline_scene::LessonSource::Markdown(markdown.into());
        let refusal = faultline_core::host::at_once(Lesson::open(&source, &faultline::linked::runner())).unwrap_err();
        assert!(refusal.to_string().contains("page 1 (“A task”)") && refusal.to_string().contains(cause), "{refusal}");
    }
}

#[test]
fn a_link_outside_an_answer_is_a_scene_whatever_its_title() {
    let lesson = Lesson::read("# Title\n\n## Page\n\n[Look](#/heap?slots=a:1&erase=0&v=1 \"solution\")\n").unwrap();
    assert!(lesson.pages[0].solution.is_none() && lesson.pages[0].scene.input.has("slots"));
}

#[test]
fn a_released_link_to_a_page_opens_that_page_as_it_is_today() {
    for row in include_str!("../../../tests/released/v1-lesson-pages.jsonl").lines() {
        let row: serde_json::Value = serde_json::from_str(row).unwrap();
        let fragment = row["link"].as_str().unwrap();
        let state = reading(fragment);
        let (scene, today) = (state.scene().unwrap(), &page(&state).scene);
        assert_eq!(scene.page(), row["page"].as_u64().map(|page| page as usize));
        assert!(scene.runs_like(today) && scene.view == today.view, "{fragment}");
    }
}

#[test]
fn a_released_link_to_a_page_keeps_what_its_reader_had_changed() {
    let state = reading("#/heap?slots=a:1,b:5,c:2,d:7,e:8,f:3,g:99&erase=1&lesson=heap&stop=4&v=1");
    assert!(link::write(state.scene().unwrap()).contains("g:99"));
}

#[test]
fn any_scene_can_be_drawn_with_anything_hidden_and_anything_in_hand() {
    let (hands, mut rng) = (["0", "2", "3 1 0 1", "0 99 4", "4294967295", "cut", "1 1 1", "-1", " "], Rng::new(1));
    for mut scene in examples().map(|scene| scene.seen_as(Perspective::Borrows)) {
        let Ok(stage) = stage_of(&scene) else { continue };
        for hand in hands {
            let hidden = Parts::all().iter_names().filter(|_| rng.one_in(2)).map(|(name, _)| name.to_lowercase());
            scene.view.set(HIDE.key, hidden.collect::<Vec<_>>().join(" ").as_str().into());
            scene.view.set(HAND.key, hand.into());
            scene.step = rng.below(stage.last() + 1);
            let viewport = Viewport { is_beside_the_program: true, ..VIEWPORTS[rng.below(VIEWPORTS.len())] };
            let drawing = frame_of(&stage, &scene, FrameOptions::of(viewport)).own_side().drawing.clone();
            assert_keys_are_distinct(&drawing);
            assert!(
                drawing.marks.iter().all(|mark| mark.x.is_finite() && mark.y.is_finite()),
                "{}",
                link::write(&scene)
            );
        }
    }
}
