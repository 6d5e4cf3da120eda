//! The links of a sheet: the one that a class is given, and the one that a student hands in.

use super::{Sheet, sheet_file};
use faultline_base::{Error, Result};
use faultline_scene::{Activity, Exercise, Homework, LabId, Scene, SheetSource, link};

pub fn front_page(lab: LabId, homework: Homework) -> Scene {
    Scene::awaiting(lab, Activity::Homework(Homework { question: None, task: None, ..homework }))
}

/// Makes the scene whose link a class is given, from a sheet's Markdown.
pub fn for_a_class(markdown: &str) -> Scene {
    opening(markdown.into())
}

/// Makes the scene whose link a class is given, for an exercise.
pub fn exercise_for_a_class(exercise: Exercise) -> Scene {
    opening(SheetSource::Exercise(exercise))
}

/// A sheet opens on its front page if it needs the student's name, and otherwise on its first question.
fn opening(sheet: SheetSource) -> Scene {
    let mut homework = Homework::new(sheet);
    if homework.may_open_questions() {
        homework.question = Some(1);
    }
    Scene::awaiting(first_lab(&homework.sheet), Activity::Homework(homework))
}

fn first_lab(sheet: &SheetSource) -> LabId {
    match sheet {
        SheetSource::Exercise(exercise) => exercise.lab,
        SheetSource::Markdown(markdown) => {
            let mut routes = markdown.split("#/").skip(1);
            routes.find_map(|route| LabId::named(route.split('?').next()?).ok()).unwrap_or(LabId::FIRST)
        }
    }
}

/// Returns None until the sheet is handed in. From then on the link stays the same, whichever question is open.
pub fn hand_in_link(scene: &Scene) -> Option<String> {
    let homework = scene.homework().filter(|homework| homework.is_handed_in)?;
    Some(link::write(&front_page(first_lab(&homework.sheet), homework.clone())))
}

/// Reads a sheet from its Markdown, or from a link to it.
pub fn sheet_in(text: &str) -> Result<Sheet> {
    if text.lines().any(|line| line.trim_start().starts_with("##")) || !text.contains("#/") {
        return sheet_file::read(text);
    }
    match link::read(text)?.homework().map(|homework| &homework.sheet) {
        Some(SheetSource::Markdown(markdown)) => sheet_file::read(markdown),
        Some(SheetSource::Exercise(_)) => {
            Err(Error::invalid("this link is not that of a sheet, but of an exercise, which is marked without one"))
        }
        None => Err(Error::invalid("this link is not that of a sheet")),
    }
}
