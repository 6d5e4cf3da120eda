use super::support::{opened, settle, type_into};
use crate::page::action::{DisplayAction, Move, Tab};
use crate::page::layout::Layout;
use crate::page::state::State;
use faultline_scene::LAST_STEP;

fn layout(state: &State) -> Layout {
    Layout::of(state, state.document().unwrap())
}

fn page_of_heap_lesson(number: usize) -> Layout {
    let mut state = opened(&format!("#/heap?lesson=heap&stop={number}&v=2"));
    settle(&mut state);
    layout(&state)
}

#[test]
fn a_page_of_a_lesson_shows_only_what_it_speaks_of() {
    let first = page_of_heap_lesson(1);
    assert!(first.tabs.is_empty() && !first.offers_code_choice && !first.offers_views && !first.offers_editing);
    assert_eq!(page_of_heap_lesson(4).tabs, [Tab::Input]);
    assert!(page_of_heap_lesson(6).offers_views);
    assert_eq!(page_of_heap_lesson(9).tabs, [Tab::Code, Tab::Tests]);
}

#[test]
fn the_tests_tab_is_marked_once_a_check_has_broken() {
    let mut state = opened("#/heap?slots=a:1,b:5,c:2,d:7,e:8,f:3,g:4&erase=4&rules=bug&v=2");
    assert_eq!(layout(&state).broken_tabs, []);
    state.apply(Move::To(LAST_STEP));
    assert_eq!(layout(&state).broken_tabs, [Tab::Tests]);
}

#[test]
fn the_stage_shows_an_error_only_while_its_tab_is_out_of_sight() {
    let mut state = opened("#/heap");
    let unseen = |state: &State| layout(state).unseen_problem(state.document().unwrap()).map(|(_, tab)| tab);
    type_into(&mut state, "slots", 0, 1, "x");
    assert_eq!(unseen(&state), None);
    state.apply(DisplayAction::ShowTab(Tab::Code));
    assert_eq!(unseen(&state), Some(Some(Tab::Input)));
}
