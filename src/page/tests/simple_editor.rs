//! The line of keys, the buttons for operations and the menu of conventions.

use super::support::{change, input, lab, open_file, opened, problem};
use crate::page::action::{Change, Editing, Navigation};
use crate::page::state::State;
use faultline_base::{Edit, Result};
use faultline_core::lab::Operations;
use faultline_core::picture::Tone;

const CLRS: usize = 1;

fn operations(state: &State) -> Operations {
    state.document().unwrap().editor().simple().unwrap().operations(input(state))
}

fn listed(state: &State) -> Vec<String> {
    operations(state).rows.into_iter().map(|row| row.label).collect()
}

fn line(state: &State) -> String {
    state.document().unwrap().text().unwrap()
}

fn type_keys(state: &mut State, keys: &str) {
    change(state, Change::Text(keys.into()));
}

fn press(state: &mut State, label: &str, answers: &[&str]) -> Result<()> {
    let button = operations(state).buttons.into_iter().find(|button| button.label == label).unwrap();
    let Edit::Perform(mut verb) = button.edit else { panic!("{label} performs nothing") };
    verb.blanks.iter_mut().zip(answers).for_each(|(blank, answer)| blank.1 = answer.to_string());
    state.scene().unwrap().lab.whole().lab.editor().simple().unwrap().perform(input(state), &verb)?;
    change(state, Change::Edit(Edit::Perform(verb)));
    Ok(())
}

#[test]
fn a_new_operation_plays_from_its_own_first_step() {
    let mut state = opened("#/heap");
    assert_eq!((&*line(&state), listed(&state)), ("1 5 2 7 8 3 4", vec!["Delete 8, at index 4".into()]));
    press(&mut state, "Insert", &["0"]).unwrap();
    assert!(state.player.is_playing && state.frame().unwrap().sides[0].sentence.plain().starts_with("We insert"));
    press(&mut state, "Change key", &["0", "9"]).unwrap();
    press(&mut state, "Extract min", &[]).unwrap();
    press(&mut state, "Delete", &["9"]).unwrap();
    assert_eq!(listed(&state), ["Delete 8", "Insert 0", "Change 0 to 9", "Extract min", "Delete 9"]);

    let removal = operations(&state).rows.remove(1).removal;
    change(&mut state, Change::Edit(removal));
    assert_eq!((listed(&state), problem(&state)), (vec!["Delete 8".into(), "Extract min".into()], String::new()));
    state.apply(Editing::Undo);
    assert_eq!(listed(&state).len(), 5);
}

#[test]
fn an_operation_that_makes_no_sense_is_refused_with_its_cause() {
    let mut state = opened("#/heap?slots=a:1&erase=0&v=2");
    for (label, answer, cause) in [
        ("Extract min", "", "empty"),
        ("Delete", "1", "holds no 1"),
        ("Insert", "x", "type a number"),
        ("Insert", "", "type a number"),
    ] {
        assert!(press(&mut state, label, &[answer]).unwrap_err().to_string().contains(cause), "{label}");
    }
    press(&mut state, "Sort", &[]).unwrap();
    assert!(press(&mut state, "Insert", &["1"]).is_err() && operations(&state).why_closed.is_some());
}

#[test]
fn an_operation_stays_with_its_element_while_other_keys_are_typed() {
    let mut state = opened("#/heap");
    for (keys, expected) in [
        ("1 5 2 7 80 3 4", &["Delete 80, at index 4"][..]),
        ("1 5 2 7 8 3 4 9", &["Delete 8, at index 4"]),
        ("0 1 2 2 7 8 3 4", &["Delete 8, at index 5"]),
        ("0 5 2 7 8 3 9", &["Delete 8, at index 4"]),
        ("1 6 2 7 9 3 4", &["Delete 9, at index 4"]),
        ("0 5 2 7 8 3 4 9 10", &["Delete 8, at index 4"]),
        ("2 2 7 8 3 9", &["Delete 8, at index 3"]),
        ("1 5 2 7 8 3 4  # seven keys", &["Delete 8, at index 4"]),
        ("1 2 3 4 5 6 7", &[]),
        ("A B C", &[]),
        ("", &[]),
        ("1 5 2 7 8 3 4", &["Delete 8, at index 4"]),
    ] {
        type_keys(&mut state, keys);
        assert_eq!(listed(&state), expected, "{keys}");
        assert_eq!((&*line(&state), &*problem(&state)), (keys, ""));
    }
}

#[test]
fn an_array_that_is_no_heap_shows_its_broken_edges_and_offers_a_build() {
    let mut state = opened("#/heap");
    change(&mut state, Change::Convention(CLRS));
    type_keys(&mut state, "4 1 3 2 16 9 10 14 8 7");
    let runs = &state.document().unwrap().runs;
    let marks = &runs.frame.as_ref().unwrap().sides[0].drawing.marks;
    let broken: Vec<&str> = marks.iter().filter(|mark| mark.tone == Tone::BROKEN).map(|mark| &*mark.key).collect();
    assert_eq!(broken, ["edge3", "edge4", "edge5", "edge6", "edge7", "edge8"]);

    let remedy = runs.problem.as_ref().unwrap().remedy().unwrap().edit.clone();
    change(&mut state, Change::Edit(remedy));
    assert_eq!((listed(&state), problem(&state)), (vec!["Build".into()], String::new()));
    assert!(state.player.is_playing && state.frame().unwrap().step == 0);
}

#[test]
fn a_heap_of_the_other_order_is_taken_as_that() {
    let mut state = opened("#/heap");
    type_keys(&mut state, "X T S P");
    assert_eq!((input(&state).get("order").text(), &*problem(&state)), (Some("max"), ""));
    assert!(state.document().unwrap().work.assumptions()[0].contains("max-heap"));
}

#[test]
fn a_convention_restates_an_example_but_keeps_the_users_own_keys() {
    let mut state = opened("#/heap");
    let first = input(&state).clone();
    change(&mut state, Change::Convention(CLRS));
    assert_eq!((&*line(&state), listed(&state)), ("8 3 7 2 1 5 4", vec!["Delete 1, at index 5".into()]));
    change(&mut state, Change::Convention(0));
    assert_eq!((input(&state).get("slots"), input(&state).get("index")), (first.get("slots"), first.get("index")));

    type_keys(&mut state, "1 2 3");
    change(&mut state, Change::Convention(CLRS));
    assert!(line(&state) == "1 2 3" && problem(&state).contains("not a max-heap"));
}

#[test]
fn a_chosen_convention_outlasts_whatever_keys_are_typed_or_pasted() {
    for choice in 0..4 {
        for text in ["1 2 3 4", "4 3 2 1", "[None, 1, 2, 3]", "0 1 2 3\n9 8 7 6"] {
            let mut state = opened("#/heap");
            change(&mut state, Change::Convention(choice));
            let code_template = |state: &State| std::ptr::from_ref(state.scene().unwrap().code_template());
            let chosen = code_template(&state);
            type_keys(&mut state, text);
            assert_eq!(code_template(&state), chosen, "{text} in the line");
            for pasted in [text, "insert 1\ninsert 2", "id,key\na,1\nb,2", "id,key\na,2\nb,1"] {
                open_file(&mut state, pasted.as_bytes());
                assert_eq!(code_template(&state), chosen, "{pasted} as a paste");
            }
            state.apply(Navigation::Enter(lab("tenuring")));
            open_file(&mut state, b"insert 1\ninsert 2");
            assert_eq!(code_template(&state), chosen, "a paste in another lab");
            type_keys(&mut state, &format!("{text}\nbuild"));
            assert_eq!(code_template(&state), chosen, "{text} with an operation");
        }
    }
}
