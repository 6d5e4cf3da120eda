use super::messages::Opened;
use crate::api::files::{Contents, read_file};
use crate::base::{Result, Value};
use crate::formats::options::ReadOptions;
use crate::formats::reading::Reading;
use crate::scene::Scene;
use crate::text::decode::decode;

/// Unlike the API's `read`, this leaves an invalid input for the editor to show.
pub fn open(file: &[u8], options: &ReadOptions) -> Result<Opened> {
    let decoded = decode(file)?;
    if let Some(attached) = options.current.as_ref().and_then(|current| attach(&decoded.text, current)) {
        return Ok(Opened::Scenes(attached));
    }
    Ok(match read_file(&decoded, options)? {
        Contents::Lesson(lesson) => Opened::Lesson(Scene::reading(lesson.stops[0].scene.lab, lesson.markdown)),
        Contents::Scenes(mut reading) => {
            for scene in &mut reading.scenes {
                (scene.lab.importers().prepare_view)(&scene.input, &mut scene.view);
            }
            let is_bare = |scene: &Scene| *scene == Scene::new(scene.lab, Value::Null).with_input_of(scene);
            if reading.scenes.iter().all(is_bare) { Opened::Inputs(reading) } else { Opened::Scenes(reading) }
        }
    })
}

/// The open scene with the text added, if its lab takes the text as belonging to it.
fn attach(text: &str, current: &Scene) -> Option<Reading> {
    let mut scene = current.clone();
    let summary = (scene.lab.importers().attach)(text, &mut scene.view)?;
    Some(Reading::of_several(vec![(scene.about().title.into(), scene)], summary.into()))
}
