//! The built-in lessons, in the order in which they are read.

use faultline_scene::LabId;
use faultline_scene::link;
use faultline_scene::{Activity, LessonSource, Scene};

/// What a lab's first, second and third lesson are about.
const TOPICS: [&str; 3] = ["The idea", "A bug and its failed fix", "The real thing"];

pub struct CourseLesson {
    name: &'static str,
    pub title: &'static str,
    pub topic: &'static str,
    pub link: String,
}

pub fn lessons_of(lab: LabId) -> impl Iterator<Item = CourseLesson> {
    lab.about().lesson_titles.iter().zip(TOPICS).map(move |(&(name, title), topic)| {
        let reading = Activity::Lesson { source: LessonSource::BuiltIn(name.into()), page: None };
        CourseLesson { name, title, topic, link: link::write(&Scene::awaiting(lab, reading)) }
    })
}

/// Gives the lesson after the one that a scene is a page of, if its lab has another.
pub fn sequel(scene: &Scene) -> Option<CourseLesson> {
    let Activity::Lesson { source: LessonSource::BuiltIn(name), .. } = &scene.activity else { return None };
    lessons_of(scene.lab).skip_while(|entry| entry.name != name).nth(1)
}
