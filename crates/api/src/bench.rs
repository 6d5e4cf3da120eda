//! What `benches/` and `fuzz/` need beyond the public API. A lab's own part of that is in its folder.

use crate::linked;
use faultline_base::Draft;
use faultline_base::value::to_json;
use faultline_base::{Result, map};
use faultline_core::host::at_once;
use faultline_core::picture::Viewport;
use faultline_core::text::{json, notation};
use faultline_scene::LabId;
use faultline_scene::SceneUpdate;
use faultline_scene::link;
use faultline_scene::saved::{SavedScene, read_scene};
use faultline_scene::stage::FrameOptions;
use faultline_service::api::marking::{self, GivenFiles};
use faultline_service::classroom::lesson::Lesson;
use faultline_service::formats::options::ReadOptions;
use faultline_service::worker::messages::to_bytes;
use faultline_service::worker::server::Server;
use faultline_service::worker::{Opened, Reply, Request};
use std::rc::Rc;

/// Gives the scenes that the page would open, valid or not, as a JSON list.
pub fn open(file: &[u8], options: &str) -> Result<String> {
    let options = ReadOptions::from_json(&json::parse(options)?)?;
    let scenes = match at_once(Server::default().answer(Request::Open(options, Vec::new()), file, &linked::runner()))? {
        Reply::Opened(Opened::Scenes(reading) | Opened::ForAnotherLab(reading)) => reading.scenes,
        _ => Vec::new(),
    };
    Ok(to_json(&scenes.iter().map(SavedScene::from).collect::<Vec<_>>()))
}

/// Marks one file of hand-ins, such as a zip, and fills in a roster if one is given.
pub fn mark_file(file: &[u8], sheet: &str, roster: Option<&[u8]>) -> Result<String> {
    let files = GivenFiles { hand_ins: vec![(String::new(), file.into())], sheet: None, roster: roster.map(Vec::from) };
    at_once(marking::mark(&"".into(), &map! { "sheet": sheet }, files, &linked::runner()))
}

/// Counts the pages of a lesson.
pub fn lesson(markdown: &str) -> Result<usize> {
    Ok(Lesson::read(markdown)?.pages.len())
}

/// Writes the link of a scene, valid or not.
pub fn address(scene: &str) -> Result<String> {
    Ok(link::write(&read_scene(&json::parse(scene)?)?))
}

/// Gives a scene's frame, as the worker sends it to the page.
pub fn frame(scene: &str, width: f64, editing: bool) -> Result<Vec<u8>> {
    let options = FrameOptions::of(Viewport { editing, ..Viewport::sized(width, 450.0) });
    let update = SceneUpdate::between(None, &read_scene(&json::parse(scene)?)?);
    Ok(at_once(Server::default().serve(&to_bytes(&Request::Frame(update, options)), &[], Rc::new(linked::host()))))
}

/// Types some text into the editor. Gives the input as JSON, and as the editor would write it.
pub fn type_in(lab: &str, text: &str) -> Result<(String, String)> {
    let lab = LabId::named(lab)?;
    let about = lab.about();
    let input = lab.whole().lab.editor().read_text_view(about, text, &Draft(faultline_base::Value::Null))?.input;
    Ok((input.to_string(), notation::write(about.schema(&input), &input)))
}
