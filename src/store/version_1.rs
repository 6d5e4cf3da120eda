//! The work that version 1 left in the browser. It was stored for the whole host, where another course may still need
//! it, so it is read where it is.

use super::key::{Key, Student};
use super::record::Record;
use super::storage::Storage;
use faultline_base::value::to_json;
use faultline_scene::link;
use faultline_service::classroom::seeds::fnv_1a;
use faultline_service::classroom::sheet::{links, sheet_file};
use faultline_service::classroom::tasks::answer;

/// A record that stands in for as long as nothing is stored under its key.
#[derive(Clone)]
pub struct Inherited {
    /// The name that version 1 stored it under.
    pub name: String,
    pub key: Key,
    pub record: Record,
}

pub fn inherited_from(storage: &dyn Storage) -> Vec<Inherited> {
    let mut inherited = Vec::new();
    for name in storage.names().unwrap_or_default() {
        let read = match name.as_str() {
            "faultline-sheet" => sheet,
            "faultline-lesson" => lesson,
            _ if name.starts_with("faultline-homework-") => homework,
            _ => continue,
        };
        let pieces = storage.get(&name).and_then(read).unwrap_or_default();
        for (order, (key, text)) in pieces.into_iter().enumerate() {
            let mut record = Record::default();
            record.save("", &text, &[]);
            record.saved_at = order as f64;
            inherited.push(Inherited { name: name.clone(), key, record });
        }
    }
    inherited
}

fn sheet(markdown: String) -> Option<Vec<(Key, String)>> {
    Some(vec![(Key::Sheet(0), to_json(&sheet_file::read_any_length(&markdown).ok()?))])
}

/// Each tab had a lesson of its own, so they get different ids.
fn lesson(markdown: String) -> Option<Vec<(Key, String)>> {
    Some(vec![(Key::Lesson(fnv_1a(&markdown)), markdown)])
}

/// A student's work was stored as its link. The piece that they worked on last comes last.
fn homework(stored: String) -> Option<Vec<(Key, String)>> {
    let scene = link::read(&stored).ok()?;
    let homework = answer::homework_of(&scene, None)?;
    let student = Student::of(&homework)?;
    let mut pieces = vec![(Key::Name(student), homework.student?)];
    pieces.extend(homework.answers.into_iter().map(|(question, link)| (Key::Answer(student, question), link)));
    pieces.extend(links::hand_in_link(&scene).map(|link| (Key::HandIn(student), link)));
    Some(pieces)
}
