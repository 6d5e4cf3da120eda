use super::*;
use crate::engine::activity::STOP;
use crate::page::activity;

/// Lets the worker answer all that the page asks, the search apart.
fn settle(state: &mut State) {
    while let Some(question) =
        state.open_question(None).filter(|question| question.at(0).text() != Some("counterexample"))
    {
        let answer =
            crate::service::dispatch(question.at(0).text().unwrap(), &question.items()[1..].iter().collect(), &[]);
        state.apply(Action::Found(question, answer.unwrap()));
    }
}

#[test]
fn a_clicker_gets_through_every_lesson() {
    for lab in LABS {
        let mut state = State::new(&format!("#/{0}?lesson={0}&v=1", lab.about().id));
        settle(&mut state);
        state.apply(Action::Present(true));
        let lesson = state.answer(&activity::material(state.document().unwrap().scene()).unwrap()).unwrap().clone();
        (0..400).for_each(|_| state.apply(Action::Move(Move::Next)));
        assert_eq!(state.document().unwrap().scene().doing(&STOP), &lesson.get("stops").items().len().into());
    }
}

#[test]
fn a_clicker_shows_an_answer_in_a_lecture_but_not_in_homework() {
    for (link, is_shown) in
        [("#/heap?slots=a:1,b:2,c:3&erase=0&predict=1&v=1", true), ("#/heap?task=predict&seed=1&v=1", false)]
    {
        let mut state = State::new(link);
        settle(&mut state);
        state.apply(Action::Present(true));
        (0..3).for_each(|_| state.apply(Action::Move(Move::Next)));
        let feedback = state.frame().unwrap().feedback.clone().unwrap_or_default();
        assert_eq!(feedback.contains("The answer: Down"), is_shown, "{feedback}");
    }
}

#[test]
fn the_answer_about_the_threshold_is_followed_by_its_reason() {
    for (capacity, reason) in [(10, "so the count stops here"), (1_000, "so the threshold is 2")] {
        let link =
            format!("#/tenuring?survivors=1:2:30&capacity={capacity}&ratio=50&max_threshold=2&predict=1&step=1&v=1");
        let mut state = State::new(&link);
        state.apply(Action::Choose(1));
        let frame = state.frame().unwrap();
        let sentence = crate::engine::words::plain(&frame.sides[0].sentence);
        assert!(frame.feedback.as_ref().unwrap().contains("Right") && sentence.contains(reason), "{sentence}");
    }
}

#[test]
fn redo_brings_back_a_whole_file_even_from_another_lab() {
    let log = include_bytes!("../../../tests/data/gc-logs/jdk17-g1-age.log");
    let mut state = State::new("#/heap");
    type_into(&mut state, "slots", 6, 1, "9");
    state.apply(Action::Busy(Some("Reading")));
    state.apply(Action::Imported(crate::service::dispatch("open", &list![crate::engine::map! {}], log).unwrap()));
    let opened = input(&state).clone();
    assert!(!opened.get("survivors").items().is_empty());
    for action in [Action::Undo, Action::Undo, Action::Redo] {
        state.apply(action);
        assert!(input(&state).has("slots") && state.can_undo()[1]);
    }
    state.apply(Action::Redo);
    assert_eq!((input(&state), state.shown_import().unwrap().scenes().len()), (&opened, 26));
}

#[test]
fn clearing_the_text_of_an_exercise_does_not_bring_its_input_back() {
    let mut state = State::new("#/heap?task=break&seed=1&v=1");
    settle(&mut state);
    state.apply(Action::Editor(Editor::Notation));
    for text in ["", "{}"] {
        change(&mut state, Change::Text(text.into()));
        assert_eq!(
            (state.document().unwrap().draft.typed_text(), &*problem(&state)),
            (Some(text), "the input is empty")
        );
    }
}

#[test]
fn a_lesson_that_is_written_in_two_labs_keeps_its_latest_text() {
    let first = "#/heap?slots=a:1&erase=0&markdown=one&writing=1&v=1";
    for way_back in [Action::Return(first.into()), Action::Navigate("#/heap".into())] {
        let mut state = State::new(first);
        state.apply(Action::Navigate("#/tenuring".into()));
        change(&mut state, Change::Activity("markdown", "two".into()));
        state.apply(Action::Navigate("#/".into()));
        state.apply(way_back);
        assert_eq!(state.document().unwrap().scene().activity.get("markdown").text(), Some("two"));
    }
}
