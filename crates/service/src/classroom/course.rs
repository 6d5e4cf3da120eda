//! The built-in lessons, in the order in which they are read.

use faultline_scene::LabId;
use faultline_scene::link;
use faultline_scene::{Activity, LessonSource, Scene};

pub struct CourseLesson {
    name: &'static str,
    pub title: &'static str,
    pub link: String,
}

pub fn lessons_of(lab: LabId) -> impl Iterator<Item = CourseLesson> {
    lab.about().lesson_titles.iter().map(move |&(name, title)| {
        let reading = Activity::Lesson { source: LessonSource::BuiltIn(name.into()), page: None };
        CourseLesson { name, title, link: link::write(&Scene::awaiting(lab, reading)) }
    })
}

/// Gives the lesson after the one that a scene is a page of, if its lab has another.
pub fn sequel(scene: &Scene) -> Option<CourseLesson> {
    let Activity::Lesson { source: LessonSource::BuiltIn(name), .. } = &scene.activity else { return None };
    lessons_of(scene.lab).skip_while(|entry| entry.name != name).nth(1)
}
