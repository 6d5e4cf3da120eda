//! The calls of the JavaScript and Rust APIs, on plain values.

use crate::classroom::exercise::Exercise;
use crate::classroom::lesson::{self, Lesson};
use crate::classroom::{handout, marking};
use crate::engine::check::Check;
use crate::engine::rules::Rules;
use crate::engine::scene::{choose, read_count};
use crate::engine::words::plain;
use crate::engine::{Error, Result, Scene, Value, map};
use crate::formats;
use crate::labs::{LABS, Search};

/// The most steps that one call of `trace` gives.
const STEPS_A_CALL: usize = 1_000_000;

pub fn solve(scene: &Value) -> Result<Value> {
    Scene::read(scene, &LABS)?.solve()
}

pub fn trace(scene: &Value, from: &Value, count: &Value) -> Result<Value> {
    let (from, count) = (read_count(from, "from")?, read_count(count, "count")?);
    let scene = Scene::read(scene, &LABS)?;
    let run = scene.run(&scene.rules)?;
    let outline = run.outline();
    let steps = (from..=outline.last).take(count);
    crate::engine::limits::at_most(steps.size_hint().0, STEPS_A_CALL, "steps in one call")?;
    let steps = steps.map(|step| {
        let told = run.tell(step);
        map! {
            "line": told.line,
            "text": plain(&told.sentence),
            "phase": outline.phase_at(step).map(|phase| outline.phases[phase].label()),
            "values": told.question.and_then(|question| run.program().evaluation(question)),
        }
    });
    let code = run.code().iter().map(|line| run.program().filled(line));
    Ok(map! {
        "length": outline.last + 1,
        "steps": steps.collect::<Value>(),
        "end": outline.halt.as_ref().map_or("finished", |halt| halt.code.as_str()),
        "checks": run.checks(outline.last).iter().map(Check::to_value).collect::<Value>(),
        "code": code.collect::<Value>(),
        "warnings": run.warnings().iter().cloned().collect::<Value>(),
    })
}

pub fn counterexample(scene: &Value) -> Result<Value> {
    let scene = Scene::read(scene, &LABS)?;
    let baseline = scene.compare.clone().unwrap_or_else(Rules::correct).compile(scene.about())?;
    Ok((Search::of(scene.lab).counterexample)(&scene.rules.compile(scene.about())?, &baseline))
}

pub fn shrink(scene: &Value) -> Result<Value> {
    let scene = Scene::read(scene, &LABS)?;
    (Search::of(scene.lab).shrink)(&scene.input, &scene.rules.compile(scene.about())?)
}

pub fn link(scene: &Value) -> Result<String> {
    let scene = Scene::read(scene, &LABS)?;
    scene.validate()?;
    Ok(formats::link::write(&scene))
}

pub fn read(bytes: &[u8], options: &Value) -> Result<Value> {
    match lesson_in(bytes)? {
        Some(markdown) => Ok(Lesson::read(&markdown)?.to_reading()),
        None => formats::read::read(bytes, options).map(reading_to_value),
    }
}

/// The text, if it is a lesson.
pub fn lesson_in(bytes: &[u8]) -> Result<Option<String>> {
    crate::engine::limits::text_size(bytes.len())?;
    // Only what starts like a heading is decoded here, since any other text is about to be decoded again.
    let starts_well = bytes.iter().find(|byte| byte.is_ascii_graphic()) == Some(&b'#');
    Ok(starts_well
        .then(|| formats::decode::text(bytes).ok())
        .flatten()
        .map(|decoded| decoded.0)
        .filter(|text| lesson::recognises(text)))
}

pub fn reading_to_value(reading: formats::read::Reading) -> Value {
    map! {
        "scenes": reading.scenes.iter().map(Scene::to_value).collect::<Value>(),
        "labels": reading.labels.into_iter().collect::<Value>(),
        "warnings": reading.warnings.into_iter().collect::<Value>(),
        "summary": reading.summary,
        "ambiguous": reading.ambiguous_pairing,
    }
}

pub fn export(scene: &Value, kind: &Value) -> Result<String> {
    if kind.text() == Some("svg") {
        return handout::picture(&Scene::read(scene, &LABS)?);
    }
    let write = formats::export::WRITERS[choose(kind, &formats::export::KINDS, "kind")?];
    write(&Scene::read(scene, &LABS)?)
}

pub fn exercise(order: &Value) -> Result<Value> {
    Ok(Exercise::make(order)?.to_value())
}

/// `links` is one text, or a list of them.
pub fn mark(links: &Value) -> Result<Value> {
    let lines = if let Value::List(lines) = links { lines } else { std::slice::from_ref(links) };
    let lines: Option<Vec<&str>> = lines.iter().map(Value::text).collect();
    marking::mark(
        &lines.ok_or_else(|| Error::invalid("mark takes a text with links in it, or a list of links"))?.join("\n"),
    )
}
