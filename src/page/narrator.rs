//! Who speaks on a page of a lesson. The page's own text does at first, and the sentence of each step takes over from it.

use super::lessons::is_solved;
use super::session::Document;
use faultline_base::Value;
use faultline_core::picture::{HAND, HIDE};
use faultline_scene::Scene;
use faultline_service::classroom::lesson::Lesson;
use faultline_service::classroom::lesson_controls::LessonControl;

#[derive(Clone, Debug, PartialEq)]
pub struct Narrator {
    /// Whether the reader has stepped on from where the page began, so that its text can make room.
    pub has_moved_on: bool,
    pub tells_the_step: bool,
    pub shows_the_code: bool,
    pub is_solved: bool,
    /// Whether the reader has acted in the picture, and so can start again.
    pub has_acted: bool,
    /// The first and the last step of the page, if it has several.
    pub steps: Option<(usize, usize)>,
}

impl Narrator {
    pub fn of(lesson: &Lesson, document: &Document) -> Self {
        let (scene, frame) = (document.scene(), document.runs.frame.as_deref());
        let index = lesson.index_of(scene);
        let page = &lesson.pages[index];
        let lists = |control| page.controls.contains(&control);
        let (is_solved, is_edited) = (is_solved(page, document), !scene.runs_like(&page.scene));

        let (step, end) = frame.map_or((0, 0), |frame| (frame.step, frame.last));
        // A link from an earlier release can bring a scene of its own, in which the page's task cannot be done.
        let has_the_task = is_solved || scene.view.has(HAND.key) == page.scene.view.has(HAND.key);
        let solution = page.solution.as_ref().filter(|_| has_the_task);
        let (first, last) = match solution {
            Some(solution) if is_solved => (solution.scene.step.min(step), lesson.last_step(index)),
            Some(_) => (step, step),
            None => (page.scene.step.min(end), lesson.last_step(index)),
        };
        let is_elsewhere = step != first && frame.is_some();
        // Someone who is trying inputs of their own still needs the text that told them to.
        let has_moved_on = step > first && (is_solved || !is_edited);
        let has_the_whole_run = solution.is_none() && (is_edited || lists(LessonControl::Sentence));
        let (first, last) = match frame.filter(|_| has_the_whole_run || lists(LessonControl::CodeTab)) {
            Some(frame) => (frame.first, frame.last),
            None => (first.min(step), last.min(end).max(step)),
        };
        // While the scene does not run, the last good sentence would contradict the error.
        let tells_the_step = document.runs.problem.is_none()
            && (is_elsewhere || (is_edited && !is_solved) || lists(LessonControl::Sentence));
        let asks_for_code = lists(LessonControl::Sentence) || lists(LessonControl::CodeTab);
        Self {
            has_moved_on,
            tells_the_step,
            shows_the_code: tells_the_step && (asks_for_code || scene.execution().is_some()),
            is_solved,
            has_acted: page.solution.is_some()
                && (is_edited || scene.view.get(HAND.key) != page.scene.view.get(HAND.key)),
            steps: (first < last && !frame.is_some_and(|frame| frame.conceals)).then_some((first, last)),
        }
    }
}

/// Gives the scene as the lab shows it, with nothing left out of its picture.
pub fn for_the_lab(scene: &Scene) -> Scene {
    let mut scene = scene.standalone();
    scene.view.set(HIDE.key, Value::Null);
    scene.view.set(HAND.key, Value::Null);
    scene
}
