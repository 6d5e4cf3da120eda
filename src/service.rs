//! The calls that only the page makes of its worker. They are no part of the API.

use crate::engine::{Result, Scene, Value, list, map};
use crate::formats::read::{looks_like_rust, read_unvalidated};
use crate::labs::{LABS, regions};

/// Like `read`, but an invalid input is left for the editor to show, and a dump can be given its source.
pub fn open(bytes: &[u8], options: &Value) -> Result<Value> {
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
