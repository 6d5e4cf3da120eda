//! A student's work as a whole, which the store holds as a name, answers and a hand-in.

use super::key::{Key, Student};
use super::stored_work::Store;
use faultline_scene::Homework;
use faultline_scene::link;

/// Stores whatever the store lacks of some homework, such as answers that came in a link from another computer.
pub fn save_all(homework: &Homework, except_question: Option<usize>, store: &mut Store) {
    let (Some(student), Some(name)) = (Student::of(homework), &homework.student) else { return };
    if store.get(Key::Name(student)).is_none() {
        store.keep(Key::Name(student), name);
    }
    for (question, link) in homework.answers.iter().filter(|(question, _)| Some(*question) != except_question) {
        let key = Key::Answer(student, *question);
        if store.get(key).is_none_or(|record| record.newer_than(link).is_none()) {
            store.keep(key, link);
        }
    }
}

/// Gives the key of what a student has done last.
fn latest_of(student: Student, store: &Store) -> Option<Key> {
    let mut keys = store.records().map(|(key, _)| key);
    keys.find(|key| key.student() == Some(student) && *key != Key::Name(student))
}

pub fn hand_in_of(student: Student, store: &Store) -> Option<Homework> {
    let link = store.get(Key::HandIn(student))?.texts().last()?;
    link::read(link).ok()?.homework().cloned()
}

/// Finds where a student left off: at their hand-in, or else at the question that they answered last, though still
/// without their answers.
pub fn left_off(homework: &Homework, name: &str, store: &Store) -> Option<Homework> {
    let student = Student::new(&homework.sheet.identity(), name);
    let question = match latest_of(student, store)? {
        Key::Answer(_, question) => question,
        _ => return hand_in_of(student, store),
    };
    let name = store.get(Key::Name(student)).map_or(name, |record| record.first());
    Some(Homework { student: Some(name.into()), question: Some(question), ..homework.clone() })
}

/// Gives the name of whoever worked on a sheet last. On a shared computer the next student must not be offered a finished
/// hand-in, so there is none if that student has handed in.
pub fn last_student<'a>(sheet: &str, store: &'a Store) -> Option<&'a str> {
    let anyone = Student::new(sheet, "");
    let student = store.records().filter_map(|(key, _)| key.student()).find(|one| one.has_the_sheet_of(anyone))?;
    if matches!(latest_of(student, store), Some(Key::HandIn(_))) {
        return None;
    }
    Some(store.get(Key::Name(student))?.first())
}
