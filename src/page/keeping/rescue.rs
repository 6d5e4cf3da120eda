//! The files that are offered for work that the browser could not store.

use crate::page::own_sheet::read_sheet;
use crate::page::workspace::Workspace;
use crate::store::{Key, Store, Student};
use faultline_scene::LabId;
use faultline_scene::Scene;
use faultline_scene::link;
use faultline_service::classroom::sheet::links::hand_in_link;
use faultline_service::classroom::sheet::sheet_file;

#[derive(Debug, PartialEq)]
pub struct File {
    pub name: String,
    pub text: String,
}

/// A student's work as a file that holds its link. `site` is the page's address without its fragment.
pub fn homework_file(scene: &Scene, site: &str) -> File {
    let student = scene.homework().and_then(|homework| homework.student.as_deref()).unwrap_or_default();
    let student: String = student.chars().take(60).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
    let (kind, link) = hand_in_link(scene).map_or_else(|| ("homework", link::write(scene)), |link| ("hand-in", link));
    File { name: format!("{kind}-{student}.txt"), text: format!("{site}{link}\n") }
}

/// One file for each sheet, lesson and open homework that has unsaved edits.
pub fn unsaved_files(store: &Store, workspace: &Workspace, site: &str) -> Vec<File> {
    let mut files = Vec::new();
    for (key, record) in store.records().filter(|(key, _)| store.unsaved().any(|unsaved| unsaved == *key)) {
        for text in record.texts() {
            let file = match key {
                Key::Sheet(_) => read_sheet(text)
                    .map(|sheet| File { name: "homework.md".into(), text: sheet_file::write(&sheet.tidied()) }),
                Key::Lesson(_) => Some(File { name: "lesson.md".into(), text: text.into() }),
                _ => scene_of(key.student(), workspace).map(|scene| homework_file(scene, site)),
            };
            if let Some(file) = file.filter(|file| !files.contains(file)) {
                files.push(file);
            }
        }
    }
    files
}

fn scene_of(student: Option<Student>, workspace: &Workspace) -> Option<&Scene> {
    let mut scenes = workspace.lab().into_iter().chain(LabId::all()).filter_map(|lab| workspace.document_of(lab));
    scenes.find(|open| open.scene().homework().and_then(Student::of) == student).map(|open| open.scene())
}
