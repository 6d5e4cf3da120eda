//! Reads the built-in lessons ahead of time, so that their readers need neither the worker nor a Markdown parser.

use crate::Result;
use faultline_core::host::at_once;
use faultline_scene::{LabId, LessonSource};
use faultline_service::worker::Request;
use faultline_service::worker::messages::to_bytes;
use faultline_service::worker::server::Server;
use std::fs;
use std::path::Path;

/// Writes for each lesson the reply that the worker would give.
pub fn write(folder: &Path) -> Result {
    for &(name, _) in LabId::all().flat_map(|lab| lab.about().lesson_titles) {
        let request = Request::Lesson(LessonSource::BuiltIn(name.into()));
        let file = request.prepared_file().ok_or("a built-in lesson has no file")?;
        let reply = at_once(Server::default().answer(request, &[], &faultline::linked::runner()))?;
        fs::write(folder.join(file), to_bytes(&faultline_base::Result::Ok(reply)))?;
    }
    Ok(())
}
