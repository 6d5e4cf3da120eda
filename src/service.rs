//! The calls that only the page makes of its worker. They are no part of the API.

use crate::classroom::handout;
use crate::classroom::lesson::{self, Lesson};
use crate::engine::scene::read_count;
use crate::engine::{Result, Scene, Value, list, map};
use crate::formats::read::{looks_like_rust, read_unvalidated};
use crate::labs::{LABS, regions};

/// Like `read`, but an invalid input is left for the editor to show, and a dump can be given its source.
pub fn open(bytes: &[u8], options: &Value) -> Result<Value> {
    if let Some(markdown) = crate::api::lesson_in(bytes)? {
        let lab = Lesson::read(&markdown)?.stops[0].scene.lab;
        let scene = Scene { activity: map! { "markdown": markdown }, ..Scene::new(lab, map! {}) };
        return Ok(map! { "scenes": list![scene.to_value()] });
    }
    let dump = Scene::read(options.get("current"), &LABS).ok().filter(regions::has_listing);
    if let Some((mut scene, source)) = dump.zip(std::str::from_utf8(bytes).ok().filter(|text| looks_like_rust(text))) {
        regions::annotate(&mut scene, Some(source.trim_start_matches('\u{feff}')));
        let summary =
            "Added the source to the dump. Its lines are matched by number, so it must be the file that was compiled.";
        return Ok(map! { "scenes": list![scene.to_value()], "summary": summary });
    }
    let mut reading = read_unvalidated(bytes, options)?;
    let is_bare = |scene: &Scene| {
        *scene
            == Scene {
                view: scene.view.clone(),
                recorded: scene.recorded.clone(),
                ..Scene::new(scene.lab, scene.input.clone())
            }
    };
    let is_bare = reading.scenes.iter().all(is_bare);
    for dump in reading.scenes.iter_mut().filter(|scene| regions::has_listing(scene) && !scene.view.has("why")) {
        regions::annotate(dump, None);
    }
    let mut answer = crate::api::reading_to_value(reading);
    answer.set("bare", is_bare.into());
    Ok(answer)
}

/// A built-in lesson by its name, or else the one in `markdown`.
pub fn lesson(name: &Value, markdown: &Value) -> Result<Value> {
    let markdown = if name.is_null() { markdown.text().unwrap_or_default() } else { lesson::built_in(name)? };
    let mut lesson = Lesson::read(markdown)?.to_value();
    lesson.set("markdown", markdown.into());
    Ok(lesson)
}

pub fn handout(scene: &Value, range: &Value, as_slides: &Value) -> Result<Value> {
    let range = [read_count(range.at(0), "from")?, read_count(range.at(1), "to")?];
    handout::handout(&Scene::read(scene, &LABS)?, range, *as_slides == Value::Bool(true)).map(Value::from)
}
