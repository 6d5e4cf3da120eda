//! What the page allows and asks for during a lesson or an exercise.

use super::document::Change;
use super::stage::Frame;
use crate::engine::activity::{
    ANSWERS, DONE, EMBED, FROM, HAND_IN, LESSON, MARKDOWN, PREDICT, SEED, STOP, TASK, TO, WRITING,
};
use crate::engine::edit::Edit;
use crate::engine::{Scene, Value, list, map};
use crate::formats::link;
use crate::labs::LABS;

/// The kinds of exercise, with their titles.
pub const TASKS: [(&str, &str); 3] =
    [("predict", "Predict a run"), ("break", "Break these rules"), ("repair", "Repair these rules")];

/// What the remark says of a line of a list of hand-ins that holds none.
pub const NO_LINK: &str = "there is no link";

/// The kind of exercise, until it is handed in.
pub fn open_task(scene: &Scene) -> Option<&str> {
    scene.doing(&TASK).text().filter(|_| !scene.is(&DONE))
}

pub fn is_predicting(scene: &Scene) -> bool {
    scene.is(&PREDICT) || open_task(scene) == Some("predict")
}

pub fn allows(scene: &Scene, change: &Change) -> bool {
    match (open_task(scene), change) {
        (None, _) | (_, Change::Activity(..) | Change::Scene(_)) => true,
        (_, Change::Edit(edit)) if edit.only_looks() => true,
        (Some("predict"), _)
        | (_, Change::Rules(_) | Change::Compare(_) | Change::Example(_) | Change::Edit(Edit::Strategy(_))) => false,
        (Some(task), Change::Condition(..)) => task == "repair",
        _ => true,
    }
}

/// What is still wanting in an exercise, going by what is on screen.
pub fn shortfall(scene: &Scene, frame: &Frame) -> Option<&'static str> {
    match open_task(scene)? {
        "predict" if frame.has_questions_left => Some("There are questions left."),
        "break" if !frame.summary.outcome.fails() => Some("No check is broken yet."),
        "repair" if frame.summary.outcome.fails() => Some("This input still goes wrong."),
        _ => None,
    }
}

/// The scene, with a lesson open for writing.
pub fn writing(scene: &Scene, markdown: &str) -> Scene {
    Scene { activity: map! { "markdown": markdown, "writing": 1.0 }, ..scene.clone() }
}

/// A lesson that is being written, as its readers will get it.
pub fn for_readers(scene: &Scene) -> Scene {
    Scene::awaiting(scene.lab, map! { "markdown": scene.doing(&MARKDOWN) })
}

/// Keeps the activity true after a change from `before`.
pub fn follow(scene: &mut Scene, before: &Scene) {
    if !scene.runs_like(before) {
        scene.activity.set(HAND_IN.key, hand_in(before).into());
        scene.activity.set(ANSWERS.key, Value::Null);
    }
}

/// The fragment of an exercise as it was handed in.
pub fn hand_in(scene: &Scene) -> Option<String> {
    let frozen = scene.doing(&HAND_IN).text().map(String::from);
    scene
        .is(&DONE)
        .then(|| frozen.unwrap_or_else(|| link::write(&Scene { step: 0, view: map! {}, ..without_embed(scene) })))
}

pub fn without_embed(scene: &Scene) -> Scene {
    let mut scene = scene.clone();
    [EMBED.key, FROM.key, TO.key].into_iter().for_each(|key| scene.activity.set(key, Value::Null));
    scene
}

/// The worker's call that gives the lesson or the exercise.
pub fn material(scene: &Scene) -> Option<Value> {
    if scene.is(&TASK) && scene.is(&SEED) {
        return Some(list![
            "exercise",
            map! { "lab": scene.about().id, "task": scene.doing(&TASK), "seed": scene.doing(&SEED) }
        ]);
    }
    let is_lesson = scene.is(&LESSON) || (scene.is(&MARKDOWN) && !scene.is(&WRITING));
    is_lesson.then(|| list!["lesson", scene.doing(&LESSON), scene.doing(&MARKDOWN)])
}

pub fn marking(scene: &Scene) -> Option<Value> {
    hand_in(scene).map(|link| list!["mark", link])
}

/// Counted from 0.
pub fn stop(scene: &Scene, lesson: &Value) -> usize {
    (scene.doing(&STOP).number().unwrap_or(1.0) as usize).clamp(1, lesson.get("stops").items().len().max(1)) - 1
}

/// The scene of a stop, still within the lesson.
pub fn at_stop(within: &Scene, lesson: &Value, stop: usize) -> Option<Scene> {
    let mut scene = Scene::read(lesson.get("stops").items().get(stop)?.get("scene"), &LABS).ok()?;
    [&LESSON, &MARKDOWN, &EMBED]
        .into_iter()
        .for_each(|field| scene.activity.set(field.key, within.doing(field).clone()));
    scene.activity.set(STOP.key, (stop + 1).into());
    Some(scene)
}

/// The scene that an empty one was waiting for.
pub fn begin(empty: &Scene, material: &Value) -> Option<Scene> {
    if material.has("stops") {
        return at_stop(empty, material, stop(empty, material));
    }
    Some(Scene { activity: empty.activity.clone(), ..Scene::read(material.get("scene"), &LABS).ok()? })
}

/// The lesson's text, with the scene added as its next stop.
pub fn with_new_stop(scene: &Scene) -> String {
    let text = scene.doing(&MARKDOWN).text().unwrap_or_default();
    let mut bare = Scene { activity: map! {}, ..scene.clone() };
    bare.activity.set(PREDICT.key, scene.doing(&PREDICT).clone());
    let number = text.lines().filter(|line| line.starts_with("## ")).count() + 1;
    format!("{}\n\n## Stop {number}\n\n[Scene]({})\n\nSay what to look for.\n", text.trim_end(), link::write(&bare))
}

pub fn lesson_link(lab: usize) -> String {
    link::write(&Scene::awaiting(LABS[lab], map! { "lesson": LABS[lab].about().id }))
}
