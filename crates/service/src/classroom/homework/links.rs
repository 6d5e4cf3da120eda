//! The links of a sheet: that for a class, and a hand-in.

use super::sheet::Sheet;
use super::sheet_file;
use faultline_base::{Error, Result};
use faultline_scene::LabId;
use faultline_scene::link;
use faultline_scene::{Activity, Homework, Scene};
use std::sync::Arc;

/// The scene of a sheet's front page.
pub fn front_page(lab: LabId, homework: Homework) -> Scene {
    Scene::awaiting(lab, Activity::Homework(Homework { question: None, task: None, ..homework }))
}

/// The scene that a class is given. Its lab is that of the first question.
pub fn for_a_class(sheet: &str) -> Scene {
    let first = sheet.split("#/").skip(1).find_map(|route| LabId::named(route.split('?').next()?).ok());
    front_page(first.unwrap_or(LabId::FIRST), Homework::new(Arc::from(sheet)))
}

/// None until the sheet is handed in. It stays the same from then on, whichever question is open.
pub fn hand_in_link(scene: &Scene) -> Option<String> {
    let homework = scene.homework().filter(|homework| homework.is_handed_in)?;
    Some(link::write(&front_page(for_a_class(&homework.sheet).lab, homework.clone())))
}

/// The sheet in its Markdown, or in a link to it.
pub fn sheet_in(text: &str) -> Result<Sheet> {
    if text.lines().any(|line| line.trim_start().starts_with("##")) || !text.contains("#/") {
        return sheet_file::read(text);
    }
    sheet_file::read(
        &link::read(text)?.homework().ok_or_else(|| Error::invalid("this link is not that of a sheet"))?.sheet,
    )
}
