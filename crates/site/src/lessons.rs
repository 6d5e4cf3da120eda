//! Reads the built-in lessons ahead of time, so that their readers need neither the worker nor a Markdown parser.

use crate::Result;
use faultline_core::host::at_once;
use faultline_scene::{LabId, LessonSource};
use faultline_service::classroom::lesson::Lesson;
use faultline_service::worker::Request;
use faultline_service::worker::messages::to_bytes;
use std::fs;
use std::path::Path;

pub fn write(folder: &Path) -> Result {
    for &(name, _) in LabId::all().flat_map(|lab| lab.about().lesson_titles) {
        let source = LessonSource::BuiltIn(name.into());
        let file = Request::Lesson(source.clone()).prepared_file().ok_or("a built-in lesson has no file")?;
        fs::write(folder.join(file), to_bytes(&at_once(Lesson::open(&source, &faultline::linked::runner()))?))?;
    }
    Ok(())
}
