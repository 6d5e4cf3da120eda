use super::support::{change, follow, input, lab, opened, problem, type_into};
use crate::page::action::{Change, Editing, Move, Navigation};
use crate::page::session::{EditorMode, SavedWork};
use faultline_base::{Edit, list};
use faultline_scene::LAST_STEP;
use faultline_scene::link;
use std::rc::Rc;

#[test]
fn an_invalid_edit_keeps_the_text_and_the_last_good_frame() {
    let mut state = opened("#/heap");
    state.apply(Move::To(LAST_STEP));
    type_into(&mut state, "slots", 6, 1, "9.50");
    let (step, last) = state.frame().map(|frame| (frame.step, frame.summary.last)).unwrap();
    assert_eq!((step, last), (5, 5), "whoever was at the last step stays there");

    type_into(&mut state, "slots", 6, 1, "9.50x");
    assert!(problem(&state).contains("element at index 6, key"));
    assert_eq!(state.document().unwrap().work.cell.as_ref().unwrap().text, "9.50x");
    assert_eq!(state.frame().unwrap().step, 5);

    state.apply(Editing::Undo);
    assert_eq!((problem(&state).as_str(), input(&state).get("slots").at(6)), ("", &list!["g", 4.0]));
    state.apply(Editing::Redo);
    assert_eq!(input(&state).get("slots").at(6), &list!["g", "9.50x"]);
}

#[test]
fn renaming_a_region_takes_its_constraints_along_even_past_another_name() {
    let mut state = opened("#/regions?regions=a,b&edges=a:b&demands=a:1,b:2&v=2");
    ["", "a", "ab"].into_iter().for_each(|text| type_into(&mut state, "regions", 1, 0, text));
    assert_eq!(
        input(&state).to_string(),
        r#"{"regions":["a","ab"],"edges":[["a","ab"]],"demands":{"a":[1],"ab":[2]}}"#
    );
}

#[test]
fn the_text_view_names_the_line_and_is_not_left_while_it_cannot_be_read() {
    let mut state = super::collector::tuning();
    state.apply(Editing::SwitchEditor(EditorMode::Text));
    change(&mut state, Change::Text("capacity = 9\nratio = 5\nmax_threshold = 1\nsurvivors:\n1 -1 3".into()));
    assert!(problem(&state).starts_with("line 5: survivor 1, age"), "{}", problem(&state));
    change(&mut state, Change::Text("capasity = 9".into()));
    assert!(problem(&state).contains("did you mean “capacity”"));
    state.apply(Editing::SwitchEditor(EditorMode::Table));
    assert_eq!(state.document().unwrap().work.typed_text(), Some("capasity = 9"));
}

#[test]
fn a_bad_link_never_replaces_the_work() {
    let mut state = opened("#/heap?slots=x:1&erase=0&v=2");
    for link in ["#/heap?slots=a:1,b", "#/heap?slots=a:2,b:1&erase=0&v=2"] {
        state.apply(follow(link.into()));
        assert!(state.dialogs.notice.is_some());
        assert_eq!(input(&state).get("slots"), &list![list!["x", 1.0]]);
    }
}

#[test]
fn order_changes_the_passes_and_never_the_answer() {
    let mut state = opened("#/regions?regions=a,b,c,d,e&edges=b:c,d:e,a:b,c:d&demands=e:1&v=2");
    let answer = state.frame().unwrap().summary.outcome.clone();
    for (tool, passes) in [("order", Some(2)), ("reverse", Some(5)), ("random-order", None)] {
        change(&mut state, Change::Edit(Edit::Tool(tool.into())));
        let frame = state.frame().unwrap();
        assert!(passes.is_none_or(|passes| frame.timeline.segments.len() == passes + 1), "{tool}");
        assert_eq!(frame.summary.outcome, answer);
    }
}

#[test]
fn random_goes_the_way_it_is_asked_to_and_follows_its_seed() {
    let mut state = opened("#/heap");
    for (seed, way) in (0..30).zip(["up", "down", "none"].into_iter().cycle()) {
        let kind = lab("heap")
            .whole()
            .lab
            .editor()
            .generators()
            .iter()
            .find(|tool| tool.name.ends_with(way))
            .unwrap()
            .button();
        let [first, second] = [(); 2].map(|()| {
            state.apply(Editing::Seed(seed));
            change(&mut state, Change::Edit(kind.edit.clone()));
            input(&state).clone()
        });
        assert_eq!((first, state.frame().unwrap().summary.outcome.rows[0].text.as_str()), (second, way));
    }
}

#[test]
fn back_keeps_the_text_that_was_typed() {
    let mut state = opened("#/heap");
    state.apply(Editing::SwitchEditor(EditorMode::Text));
    let texts = ["# a note\nindex = 0\nslots:\na 1", "# a note\nindex = 0\nslots:\na 1 :: oops"];
    texts.into_iter().for_each(|text| change(&mut state, Change::Text(text.into())));
    let (visit, address) = (state.session.visit(), link::write(&state.session.shared_scene().unwrap()));
    state.apply(follow("#/regions".into()));
    state.apply(Navigation::Return(visit, Rc::new(SavedWork::of_link(address))));
    assert_eq!(state.document().unwrap().work.typed_text(), Some(texts[1]));
}
