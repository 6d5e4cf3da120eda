//! All that the second module can be asked: the API's calls, and those that only the page makes of its worker.

use crate::api;
use crate::classroom::handout;
use crate::classroom::lesson::{self, Lesson};
use crate::engine::scene::read_count;
use crate::engine::{Error, Result, Scene, Value, list, map};
use crate::formats::link;
use crate::formats::read::{looks_like_rust, read_unvalidated};
use crate::labs::{LABS, regions};
use crate::page::stage::{Frame, Outlook, Stage};
use crate::page::wire::{decode, encode, patched};
use std::cell::RefCell;

const LONG_RUN: usize = 100_000;

thread_local! {
    /// The last heavy scene as it was sent, and its runs if it has any.
    static HEAVY: RefCell<(Value, Option<Stage>)> = RefCell::default();
}

pub fn serve(name: &str, request: &[u8], file: &[u8]) -> Vec<u8> {
    match name {
        "frame" => decode(request).map(|(difference, outlook)| encode(&frame(&difference, outlook))),
        _ => decode(request).map(|arguments| encode(&dispatch(name, &arguments, file))),
    }
    .unwrap_or_default()
}

fn frame(difference: &Value, outlook: Outlook) -> Result<Frame> {
    HEAVY.with_borrow_mut(|(sent, kept)| {
        *sent = patched(difference, sent);
        let scene = Scene::read(sent, &LABS)?;
        // Long runs go before the new ones are made, or both would be in memory at once.
        let stage = match kept.take().filter(|old| old.serves(&scene) || old.last() < LONG_RUN) {
            Some(old) if old.serves(&scene) => old,
            old => Stage::new(&scene, old.as_ref())?,
        };
        Ok(kept.insert(stage).frame(&scene, outlook))
    })
}

pub fn dispatch(name: &str, arguments: &Value, bytes: &[u8]) -> Result<Value> {
    let [first, second, third] = [0, 1, 2].map(|index| arguments.at(index));
    match name {
        "solve" => api::solve(first),
        "trace" => api::trace(first, second, third),
        "counterexample" => api::counterexample(first),
        "shrink" => api::shrink(first),
        "link" => api::link(first).map(Value::from),
        "read" => api::read(bytes, first),
        "export" => api::export(first, second).map(Value::from),
        "exercise" => api::exercise(first),
        "mark" => api::mark(first),
        "lesson" => lesson(first, second),
        "handout" => handout(first, second, third),
        "qr" => crate::classroom::qr::qr(first.text().unwrap_or_default()),
        "address" => Scene::read(first, &LABS).map(|scene| link::write(&scene).into()),
        "unpack" => Ok(unpack(&String::from_utf8_lossy(bytes))),
        "open" => open(bytes, first),
        _ => Err(Error::invalid(format!("there is no call “{name}”"))),
    }
}

fn unpack(link: &str) -> Value {
    let (scene, problem) = link::inspect(link);
    map! { "scene": scene.map(|scene| scene.to_value()), "problem": problem }
}

/// Like `read`, but an invalid input is left for the editor to show, and a dump can be given its source.
fn open(bytes: &[u8], options: &Value) -> Result<Value> {
    if let Some(markdown) = api::lesson_in(bytes)? {
        let lab = Lesson::read(&markdown)?.stops[0].scene.lab;
        let scene = Scene::awaiting(lab, map! { "markdown": markdown });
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
    let mut answer = api::reading_to_value(reading);
    answer.set("bare", is_bare.into());
    Ok(answer)
}

/// A built-in lesson by its name, or else the one in `markdown`.
fn lesson(name: &Value, markdown: &Value) -> Result<Value> {
    let markdown = if name.is_null() { markdown.text().unwrap_or_default() } else { lesson::built_in(name)? };
    let mut lesson = Lesson::read(markdown)?.to_value();
    lesson.set("markdown", markdown.into());
    Ok(lesson)
}

fn handout(scene: &Value, range: &Value, as_slides: &Value) -> Result<Value> {
    let range = [read_count(range.at(0), "from")?, read_count(range.at(1), "to")?];
    handout::handout(&Scene::read(scene, &LABS)?, range, *as_slides == Value::Bool(true)).map(Value::from)
}
