//! A lecturer's sheets and lessons across tabs, courses and visits.

use super::browser::Browser;
use super::sheets::{COLLECTION, SIX_KEYS, sheet_of};
use super::storage::MemoryStorage;
use super::support::follow;
use crate::page::action::{Job, LessonAction, Navigation, SheetAction, SheetField, StoreAction};
use crate::page::session::UndoOrRedo;
use crate::page::session::lessons::{lessons, new_lesson};
use crate::page::session::rescue::unsaved_files;
use crate::page::session::sheet::stored_sheets;
use crate::store::Storage;
use faultline_service::classroom::sheet::Sheet;
use faultline_service::classroom::sheet::sheet_file;
use std::rc::Rc;

fn add_question(tab: &mut Browser) {
    tab.does(Job::Draft(tab.state.scene_for_a_question().unwrap(), None));
}

fn name_sheet(tab: &mut Browser, title: &str) {
    tab.does(SheetAction::Type(SheetField::Title, title.into()));
}

/// The title and the number of questions of each sheet that a later visit finds.
fn sheets(tab: &Browser) -> Vec<String> {
    let later = tab.new_tab("#/");
    let describe = |(_, sheet): (_, Sheet)| format!("{} {}", sheet.title, sheet.questions.len());
    stored_sheets(&later.state.session.store).map(describe).collect()
}

fn lesson_texts(tab: &Browser) -> Vec<String> {
    let later = tab.new_tab("#/");
    lessons(&later.state.session.store).flat_map(|(_, record)| record.texts()).map(String::from).collect()
}

fn write_on(tab: &mut Browser, markdown: &str) {
    tab.does(Navigation::Visit(tab.state.session.scene_with_input().for_writing(markdown.into()).into()));
}

#[test]
fn questions_that_are_added_in_two_tabs_end_up_in_one_sheet() {
    let mut one = Browser::at(SIX_KEYS);
    let mut other = one.new_tab(COLLECTION);
    add_question(&mut one);
    add_question(&mut one);
    other.catch_up();
    add_question(&mut other);
    one.catch_up();
    assert_eq!((one.state.session.sheet.sheet.questions.len(), sheets(&one)), (3, vec![" 3".to_string()]));
}

#[test]
fn a_tab_that_has_missed_an_edit_does_not_overwrite_it() {
    let mut one = Browser::at(SIX_KEYS);
    add_question(&mut one);
    let mut other = one.new_tab(COLLECTION);
    add_question(&mut one);
    name_sheet(&mut other, "Week 3");
    let conflict = other.state.session.sheet.conflict(&other.state.session.store).unwrap();
    other.does(StoreAction::ShowOther(conflict));
    assert_eq!(other.state.session.sheet.sheet, one.state.session.sheet.sheet);
}

#[test]
fn opening_or_starting_another_sheet_keeps_the_draft_and_writes_nothing() {
    let mut tab = Browser::at(SIX_KEYS);
    add_question(&mut tab);
    name_sheet(&mut tab, "Draft");
    let (draft, given_out) =
        (tab.state.session.sheet.key(), sheet_file::read(&tab.state.session.sheet.markdown()).unwrap());
    tab.does(SheetAction::Open(Rc::new(sheet_file::read(&sheet_of(&[("do", SIX_KEYS, "")])).unwrap())));
    assert_eq!(sheets(&tab), ["Draft 1"]);
    add_question(&mut tab);
    tab.does(SheetAction::Open(Rc::default()));
    name_sheet(&mut tab, "New");
    assert_eq!(sheets(&tab), ["New 0", "Week 3 2", "Draft 1"]);

    tab.does(SheetAction::Open(Rc::new(given_out)));
    assert_eq!(tab.state.session.sheet.key(), draft);
    tab.does(SheetAction::Delete);
    assert_eq!((sheets(&tab).len(), &*tab.state.session.sheet.sheet.title), (2, "New"));
}

#[test]
fn two_courses_on_one_host_both_inherit_the_sheet_of_version_1_and_then_go_their_own_ways() {
    let lasting = Rc::new(MemoryStorage::default());
    lasting.set("faultline-sheet", &sheet_of(&[("do", SIX_KEYS, "")]));
    let [mut one, mut other] = ["/cs1/", "/cs1/more/"].map(|folder| Browser::with(lasting.clone(), folder, SIX_KEYS));
    add_question(&mut one);
    other.catch_up();
    assert_eq!((sheets(&one), sheets(&other)), (vec!["Week 3 2".to_string()], vec!["Week 3 1".to_string()]));
    one.does(SheetAction::Delete);
    assert_eq!((sheets(&one).len(), sheets(&other).len()), (0, 1));
}

#[test]
fn a_stored_sheet_keeps_its_released_form() {
    let lasting = Rc::new(MemoryStorage::default());
    let sheet = r##"{"title":"Week 3","intro":"","questions":[{"title":"","text":"","task":"write","points":"2",
        "varies":false,"versions":[{"link":"#/heap?slots=a:1&erase=0&v=2","keep":[],"withheld_python":"pass"}],"limits":[]}]}"##;
    lasting.set("faultline /cs1/ sheet 7", &serde_json::json!([1798761600000_u64, [[sheet, [12, 34]]]]).to_string());
    let mut tab = Browser::with(lasting, "/cs1/", SIX_KEYS);
    assert_eq!(tab.state.session.sheet.sheet.questions[0].versions[0].withheld_python.as_deref(), Some("pass"));
    add_question(&mut tab);
    assert_eq!(
        (sheets(&tab), tab.state.session.sheet.conflict(&tab.state.session.store)),
        (vec!["Week 3 2".into()], None)
    );
}

#[test]
fn each_lesson_outlasts_its_tab_and_opening_another_replaces_none() {
    let mut tab = Browser::at("#/heap");
    for text in ["# First", "# Second"] {
        let start = new_lesson(&tab.state.session.store);
        write_on(&mut tab, &start);
        tab.does(LessonAction::Type("undone".into()));
        tab.does(LessonAction::Travel(UndoOrRedo::Undo));
        tab.does(LessonAction::Type(text.into()));
    }
    write_on(&mut tab, "# Somebody else's");
    assert_eq!(lesson_texts(&tab), ["# Second", "# First"]);
    // Back leads to the second lesson, which is no edit of either.
    tab.does(LessonAction::Type("# Third".into()));
    tab.does(LessonAction::Travel(UndoOrRedo::Undo));
    tab.go(-1);
    assert_eq!(tab.state.session.writing().map(|text| &**text), Some("# Second"));
    assert_eq!(lesson_texts(&tab), ["# Somebody else's", "# Second", "# First"]);
}

#[test]
fn an_older_state_of_a_lesson_leads_to_the_newest_and_tabs_follow_each_other() {
    let mut tab = Browser::at("#/heap");
    write_on(&mut tab, "# My lesson\n");
    tab.does(LessonAction::Type("# One".into()));
    let bookmark = tab.work().link;
    tab.does(LessonAction::Type("# One, two".into()));
    let mut other = tab.new_tab(&bookmark);
    assert_eq!(other.state.session.writing().map(|text| &**text), Some("# One, two"));
    other.does(LessonAction::Type("# One, two, three".into()));
    tab.catch_up();
    tab.does(LessonAction::Travel(UndoOrRedo::Undo));
    tab.does(follow(bookmark));
    assert_eq!(tab.state.session.writing().map(|text| &**text), Some("# One, two, three"));
    assert_eq!(lesson_texts(&tab), ["# One, two, three"]);
}

#[test]
fn a_sheet_and_a_lesson_that_could_not_be_stored_are_offered_as_files() {
    let mut tab = Browser::at(SIX_KEYS);
    tab.lasting.is_full.set(true);
    add_question(&mut tab);
    write_on(&mut tab, "");
    tab.does(LessonAction::Type("# Mine".into()));
    let files = unsaved_files(&tab.state.session, "");
    assert_eq!(
        files.iter().map(|file| &file.text).collect::<Vec<_>>(),
        ["# Mine", &tab.state.session.sheet.markdown()]
    );
}
