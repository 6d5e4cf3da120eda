//! A lecturer's Python is most often the model answer. So it stays out of the sheet that students get, unless the
//! lecturer gives it to them as code to start from or to break.

use super::{Question, Version};
use faultline_core::code::Code;
use faultline_scene::link;
use faultline_scene::{Scene, Task};

/// Tells whether a question of this kind can use the lecturer's Python.
pub fn is_used_by(task: Task) -> bool {
    matches!(task, Task::Write | Task::Break)
}

/// Moves the Python out of the link of each version.
pub fn withhold(question: &mut Question) {
    for version in &mut question.versions {
        let Ok(scene) = link::read(&version.link) else { continue };
        if let Some(python) = scene.code.python() {
            version.withheld_python = Some(python.to_string());
            version.link = link::write(&Scene { code: Code::correct(), compare: None, ..scene });
        }
    }
}

/// Moves the Python back into the link of each version.
pub fn give_out(question: &mut Question) {
    for version in &mut question.versions {
        if let Some(scene) = scene_with_python(version).filter(|_| version.withheld_python.is_some()) {
            version.link = link::write(&scene);
            version.withheld_python = None;
        }
    }
}

/// Gives a version's scene as the lecturer had it, with any Python that is kept from students.
pub fn scene_with_python(version: &Version) -> Option<Scene> {
    let mut scene = link::read(&version.link).ok()?;
    if let Some(python) = &version.withheld_python {
        scene.code = Code::Python(python.as_str().into());
    }
    Some(scene)
}
