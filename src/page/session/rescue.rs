//! The files that are offered for work that the browser could not store.

use super::Session;
use super::sheet::read_sheet;
use crate::store::{Key, Student};
use faultline_scene::Scene;
use faultline_scene::link;
use faultline_service::classroom::sheet::links::hand_in_link;
use faultline_service::classroom::sheet::sheet_file;

#[derive(Debug, PartialEq)]
pub struct RescueFile {
    pub name: String,
    pub text: String,
}

/// Gives a student's work as a file that holds its link. `site` is the page's address without its fragment.
pub fn homework_file(scene: &Scene, site: &str) -> RescueFile {
    let student = scene.homework().and_then(|homework| homework.student.as_deref()).unwrap_or_default();
    let student: String = student.chars().take(60).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
    let (kind, link) = hand_in_link(scene).map_or_else(|| ("homework", link::write(scene)), |link| ("hand-in", link));
    RescueFile { name: format!("{kind}-{student}.txt"), text: format!("{site}{link}\n") }
}

/// Gives one file for each sheet, lesson and open homework that has unsaved edits.
pub fn unsaved_files(session: &Session, site: &str) -> Vec<RescueFile> {
    let store = &session.store;
    let mut files = Vec::new();
    for (key, record) in store.records().filter(|(key, _)| store.unsaved().any(|unsaved| unsaved == *key)) {
        for text in record.texts() {
            let file = match key {
                Key::Sheet(_) => read_sheet(text)
                    .map(|sheet| RescueFile { name: "homework.md".into(), text: sheet_file::write(&sheet.tidied()) }),
                Key::Lesson(_) => Some(RescueFile { name: "lesson.md".into(), text: text.into() }),
                _ => scene_of(key.student(), session).map(|scene| homework_file(scene, site)),
            };
            if let Some(file) = file.filter(|file| !files.contains(file)) {
                files.push(file);
            }
        }
    }
    files
}

/// Gives the scene of the page that the student was at last, which holds all their answers.
fn scene_of(student: Option<Student>, session: &Session) -> Option<&Scene> {
    let student = student?;
    session.documents.iter().rfind(|document| document.id.belongs_to(student)).map(|document| document.scene())
}
