use super::support::{opened, settle, type_into};
use crate::page::action::{DisplayAction, Move, Tab};
use crate::page::layout::Layout;
use crate::page::state::State;
use faultline_scene::{LAST_STEP, LabId};
use faultline_service::classroom::lesson::Lesson;
use faultline_service::classroom::lesson_controls::LessonControl;

fn layout(state: &State) -> Layout {
    Layout::of(state, state.document().unwrap())
}

fn page_of_heap_lesson(number: usize) -> Layout {
    let mut state = opened(&format!("#/heap?lesson=heap&stop={number}&v=2"));
    settle(&mut state);
    layout(&state)
}

#[test]
fn a_page_of_a_lesson_shows_only_what_it_lists() {
    let first = page_of_heap_lesson(1);
    assert!(first.tabs.is_empty() && !first.offers_code_choice && !first.offers_views && !first.offers_editing);
    assert_eq!(page_of_heap_lesson(4).tabs, [Tab::Input]);
    assert!(page_of_heap_lesson(6).offers_views);
    assert_eq!(page_of_heap_lesson(9).tabs, [Tab::Code, Tab::Tests]);
}

fn controls_of(text: &str) -> faultline_base::Result<Vec<LessonControl>> {
    let mut lesson = Lesson::read(&format!("# A\n## B\n[Scene](#/heap?slots=a:1&erase=0&v=2)\n{text}"))?;
    let page = lesson.pages.remove(0);
    assert!(page.body.iter().all(|prose| !prose.plain_text().contains("<!--")));
    Ok(page.controls)
}

#[test]
fn a_list_of_controls_counts_whatever_the_text_says_and_a_page_without_one_gets_those_that_it_names() {
    use LessonControl::{CodeChoice, CodeTab, EditPicture, InputTab, Sentence, TestsTab, Views};
    for (text, expected) in [
        ("<!-- controls: code, views -->\nPress Input.", &[CodeTab, Views][..]),
        ("Look. <!--Controls:  Code-Choice;\u{a0}Edit picture, -->\r\n", &[CodeChoice, EditPicture]),
        ("<!-- controls: none -->\n\nPress Input.", &[]),
        ("Press **Input** and Bug, then Which way? and Checks.", &[InputTab, TestsTab, CodeChoice, Views, Sentence]),
        ("The input has Bugs.\n\nControls: arrow keys", &[Sentence]),
    ] {
        assert_eq!(controls_of(text).unwrap(), expected, "{text}");
    }
    let error = controls_of("<!-- controls: imput -->").unwrap_err().to_string();
    assert!(error.contains("page 1 (“B”): controls: “imput” is not known; did you mean “input”"), "{error}");
}

#[test]
fn each_built_in_lesson_lists_every_control_that_its_text_names() {
    for (name, markdown) in LabId::all().flat_map(LabId::lessons) {
        let without_lists: Vec<&str> = markdown.lines().filter(|line| !line.starts_with("<!--")).collect();
        assert!(without_lists.len() < markdown.lines().count(), "{name}");
        let named = Lesson::read(&without_lists.join("\n")).unwrap().pages;
        for (page, named) in Lesson::read(markdown).unwrap().pages.iter().zip(named) {
            let mut named = named.controls.iter().filter(|control| **control != LessonControl::Sentence);
            assert!(named.all(|control| page.controls.contains(control)), "{name}: {}", page.title);
        }
    }
}

#[test]
fn a_lesson_offers_the_choice_that_it_asks_for_and_a_way_back_from_each_view() {
    let mut state = opened("#/tenuring?lesson=tenuring&stop=13&v=2");
    settle(&mut state);
    assert!(layout(&state).offers_code_choice);

    let mut state = opened("#/heap?lesson=heapsort&stop=4&v=2");
    settle(&mut state);
    for _ in 0..3 {
        assert!(layout(&state).offers_views);
        let switch = state.frame().unwrap().own_side().drawing.switches[0].0.edit.clone();
        state.apply(switch);
    }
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
