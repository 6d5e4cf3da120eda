//! A student's answers across tabs, bookmarks, Back and reloads.

use super::browser::Browser;
use super::sheets::{SIX_KEYS, WORKLOAD, sheet_of};
use super::storage::MemoryStorage;
use super::support::{follow, input};
use crate::page::action::{ActivityChange, Change, Editing, HomeworkAction, StoreAction};
use crate::page::homework::with_the_open_answer;
use crate::page::session::rescue::unsaved_files;
use crate::store::students::last_student;
use crate::store::{Key, Storage, Student};
use faultline_base::{Place, Rng, Value};
use faultline_scene::Homework;
use faultline_scene::link;
use faultline_service::classroom::seeds::hash;
use faultline_service::classroom::sheet::links::{for_a_class, hand_in_link};
use std::rc::Rc;

const NAME: &str = "Student 1";
/// The questions whose answer is a ratio.
const TUNED: usize = 3;

fn sheet() -> String {
    let tune = ("tune", WORKLOAD, "- Limit (promoted too early): 0\n");
    sheet_of(&[tune, tune, tune, ("do", SIX_KEYS, "")])
}

fn class_link() -> String {
    link::write(&for_a_class(&sheet()))
}

fn named(mut tab: Browser, name: &str) -> Browser {
    tab.does(HomeworkAction::Name(name.into()));
    tab
}

fn started() -> Browser {
    named(Browser::at(&class_link()), NAME)
}

fn answer(tab: &mut Browser, question: usize, ratio: u32) {
    if homework(tab).question != Some(question) {
        tab.does(HomeworkAction::Turn(Some(question)));
    }
    tab.does(Change::Cell(Place::field("ratio"), ratio.to_string()));
}

fn homework(tab: &Browser) -> Homework {
    with_the_open_answer(tab.state.scene().unwrap(), &tab.state.jobs.answers).unwrap()
}

fn ratio_in(answer: &str) -> Option<u32> {
    Some(link::read(answer).ok()?.input.get("ratio").number()? as u32)
}

/// The answers as the tab would hand them in.
fn ratios(tab: &Browser) -> Vec<Option<u32>> {
    (1..=TUNED).map(|question| ratio_in(homework(tab).answer_to(question)?)).collect()
}

fn stored_ratios(tab: &Browser, question: usize) -> Vec<u32> {
    let fresh = tab.new_tab("#/");
    let record = fresh.state.session.store.get(Key::Answer(Student::new(&sheet(), NAME), question));
    record.into_iter().flat_map(|record| record.texts()).filter_map(ratio_in).collect()
}

#[test]
fn a_bookmark_back_or_the_reload_of_an_older_tab_shows_the_newer_answers_and_writes_nothing() {
    let mut tab = started();
    let at_the_start = tab.work().link;
    let mut older = tab.new_tab(&at_the_start);
    answer(&mut tab, 1, 60);
    let halfway = tab.work().link;
    answer(&mut tab, 1, 70);
    answer(&mut tab, 2, 80);
    let (expected, writes) = ([Some(70), Some(80), None], tab.lasting.changes.borrow().len());

    older.reload();
    older.wait();
    assert_eq!((ratios(&older), input(&older.state).get("ratio")), (expected.to_vec(), &Value::from(70.0)));
    for bookmark in [at_the_start, halfway] {
        assert_eq!(ratios(&tab.new_tab(&bookmark)), expected);
        tab.does(follow(bookmark.clone()));
        assert_eq!(ratios(&tab), expected);
        tab.open_file(bookmark.as_bytes());
        tab.wait();
        assert_eq!(ratios(&tab), expected);
    }
    for _ in 0..4 {
        tab.go(-1);
        tab.wait();
        assert_eq!((ratios(&tab), &tab.state.session.conflict), (expected.to_vec(), &None));
    }
    assert_eq!(tab.lasting.changes.borrow().len(), writes);
}

#[test]
fn two_tabs_follow_each_other_and_leave_the_open_question_alone_unless_it_changed() {
    let mut one = started();
    let mut other = named(one.new_tab(&class_link()), " student  1");
    answer(&mut one, 1, 70);
    answer(&mut other, 2, 80);
    one.catch_up();
    assert_eq!(ratios(&one), [Some(70), Some(80), None]);
    one.does(Editing::Undo);
    assert_eq!(ratios(&one), [None, Some(80), None]);
    one.does(Editing::Redo);

    other.catch_up();
    answer(&mut other, 1, 90);
    one.catch_up();
    assert_eq!((input(&one.state).get("ratio"), one.state.document().unwrap().can_undo()), (&Value::from(90.0), false));
    other.does(HomeworkAction::HandIn);
    one.catch_up();
    assert_eq!(hand_in_link(one.state.scene().unwrap()), hand_in_link(other.state.scene().unwrap()));
}

#[test]
fn moves_made_by_hand_are_kept_one_by_one() {
    let mut tab = started();
    tab.does(HomeworkAction::Turn(Some(4)));
    tab.does(ActivityChange::Pick(0, 5));
    let later = named(tab.new_tab(&class_link()), NAME);
    assert_eq!(later.state.scene().unwrap().predictions.moves.open, [5]);
}

#[test]
fn two_different_answers_are_both_kept_until_the_student_chooses() {
    let mut elsewhere = started();
    answer(&mut elsewhere, 2, 30);
    answer(&mut elsewhere, 1, 40);
    let mut here = started();
    answer(&mut here, 1, 70);

    let mut tab = here.new_tab(&elsewhere.work().link);
    assert_eq!((ratios(&tab), stored_ratios(&tab, 1)), (vec![Some(40), Some(30), None], vec![70]));
    answer(&mut tab, 1, 41);
    assert_eq!((stored_ratios(&tab, 1), stored_ratios(&tab, 2)), (vec![70, 41], vec![30]));
    for shown in [70.0, 41.0] {
        tab.does(StoreAction::ShowOther(tab.state.session.conflict.clone().unwrap()));
        assert_eq!(input(&tab.state).get("ratio"), &Value::from(shown));
    }
    tab.does(StoreAction::Keep(tab.state.session.conflict.clone().unwrap()));
    here.catch_up();
    assert_eq!((stored_ratios(&tab, 1), ratios(&here)[0]), (vec![41], Some(41)));
    assert_eq!((&tab.state.session.conflict, &here.state.session.conflict), (&None, &None));
}

#[test]
fn a_hand_in_is_not_offered_to_the_next_student_and_removing_work_leaves_no_trace() {
    let mut tab = started();
    answer(&mut tab, 1, 70);
    tab.does(follow("#/regions".into()));
    tab.does(follow(tab.state.session.left_homework().unwrap().to_string()));
    let mut other = named(tab.new_tab(&class_link()), NAME);
    let offered = |tab: &Browser| last_student(&sheet(), &tab.new_tab("#/").state.session.store).map(String::from);
    assert_eq!(offered(&tab).as_deref(), Some(NAME));
    tab.does(HomeworkAction::HandIn);
    assert_eq!(offered(&tab), None);
    assert!(homework(&named(tab.new_tab(&class_link()), NAME)).is_handed_in);

    tab.does(StoreAction::RemoveWork(Student::new(&sheet(), NAME)));
    other.catch_up();
    assert_eq!(tab.lasting.names(), Some(Vec::new()));
    let blank = Homework::new(sheet().as_str().into());
    assert_eq!((homework(&tab), homework(&other)), (blank.clone(), blank));
    while tab.go(-1).is_some() {
        assert_eq!(tab.state.scene().unwrap().homework().and_then(Student::of), None);
    }
}

#[test]
fn a_lecturer_who_opens_a_hand_in_stores_nothing() {
    let mut student = started();
    answer(&mut student, 1, 70);
    student.does(HomeworkAction::HandIn);
    let mut lecturer = Browser::at(&student.work().link);
    lecturer.wait();
    answer(&mut lecturer, 1, 5);
    assert!(lecturer.lasting.changes.borrow().is_empty());
}

#[test]
fn work_that_the_storage_refuses_is_offered_as_a_file_and_is_saved_once_there_is_room() {
    let mut tab = started();
    assert!(tab.state.session.store.is_working());
    tab.lasting.is_full.set(true);
    answer(&mut tab, 1, 60);
    answer(&mut tab, 1, 70);
    tab.reload();
    tab.wait();
    assert!(!tab.state.session.store.is_working());
    let files = unsaved_files(&tab.state.session, "https://example.org/");
    let mut elsewhere = Browser::at("#/");
    elsewhere.open_file(files[0].text.as_bytes());
    elsewhere.wait();
    assert_eq!((files.len(), ratios(&elsewhere)[0]), (1, Some(70)));

    tab.lasting.is_full.set(false);
    answer(&mut tab, 2, 80);
    assert!(tab.state.session.store.is_working());
    assert_eq!((stored_ratios(&tab, 1), stored_ratios(&tab, 2)), (vec![70], vec![80]));
}

#[test]
fn work_that_version_1_left_in_the_browser_goes_on() {
    let released = include_str!("../../../tests/released/v1-homework.jsonl").lines().map(Value::from_json);
    let links =
        released.filter_map(|entry| entry.get("text").text().filter(|text| text.starts_with("#/")).map(String::from));
    let mut continued = 0;
    for stored in links {
        let as_released = Browser::at("#/").new_tab(&stored);
        let Homework { sheet, student: Some(name), is_handed_in, .. } = homework(&as_released) else { continue };
        let lasting = Rc::new(MemoryStorage::default());
        for owner in [&*name, ""] {
            lasting.set(&format!("faultline-homework-{}-{}", hash(&sheet.identity()), hash(owner)), &stored);
        }
        let mut tab = named(Browser::with(lasting, "/course/", &link::write(&for_a_class(&sheet.identity()))), &name);
        assert!(homework(&tab).has_the_answers_of(&homework(&as_released)), "{stored}");
        assert_eq!((homework(&tab).is_handed_in, &tab.state.session.conflict), (is_handed_in, &None));
        assert_eq!((&tab.new_tab(&stored).state.session.conflict, tab.lasting.changes.borrow().len()), (&None, 2));
        tab.does(StoreAction::RemoveWork(Student::new(&sheet.identity(), &name)));
        assert_eq!(tab.lasting.names(), Some(Vec::new()));
        continued += 1;
    }
    assert_eq!(continued, 5);
}

/// Every answer is a number of its own. It may go only when the student types over it or chooses another version.
#[test]
fn whatever_a_random_student_does_with_tabs_bookmarks_and_back_no_answer_is_ever_lost() {
    let mut rng = Rng::new(9);
    let mut tabs = vec![started()];
    tabs.push(named(tabs[0].new_tab(&class_link()), NAME));
    let (mut bookmarks, mut owed) = (vec![tabs[0].work().link], Vec::<(usize, u32)>::new());
    let mut conflicts = 0;
    for number in 100..900 {
        let tab = &mut tabs[rng.below(2)];
        if homework(tab).student.is_none() {
            tab.does(HomeworkAction::Name(NAME.into()));
        }
        let question = 1 + rng.below(TUNED);
        match (rng.below(12), tab.state.session.conflict.clone()) {
            (0..=3, _) => {
                let typed_over = ratios(tab)[question - 1];
                owed.retain(|(_, ratio)| Some(*ratio) != typed_over);
                answer(tab, question, number);
                owed.push((question, number));
            }
            (4, _) => bookmarks.push(tab.work().link),
            (5, _) => tab.does(follow(bookmarks[rng.below(bookmarks.len())].clone())),
            (6, _) => _ = tab.go(rng.pick(&[-1, -1, 1])),
            (7, _) => tab.reload(),
            (8, Some(conflict)) => tab.does(StoreAction::ShowOther(conflict)),
            (9, Some(conflict)) => {
                let offered = tab.state.session.store.get(conflict.key).unwrap().texts();
                let given_up: Vec<u32> = offered.filter(|text| *text != conflict.shown).filter_map(ratio_in).collect();
                owed.retain(|(_, ratio)| !given_up.contains(ratio));
                tab.does(StoreAction::Keep(conflict));
                conflicts += 1;
            }
            // At other times the tab misses the news, as a frozen one does.
            _ => tab.catch_up(),
        }
        tab.wait();
        let stored: Vec<Vec<u32>> = (1..=TUNED).map(|question| stored_ratios(tab, question)).collect();
        for (question, ratio) in &owed {
            assert!(stored[question - 1].contains(ratio), "after {number}, {ratio} is not in {stored:?}");
        }
    }
    assert!(conflicts > 10, "{conflicts}");
}
