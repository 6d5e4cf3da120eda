use faultline_scene::{Activity, Scene};
use std::sync::Arc;

/// The lesson that the lecturer is writing in this tab, in whichever labs. No document's scene holds its text.
#[derive(Clone, Default, PartialEq)]
pub struct OwnLesson {
    /// It stays here when the writing ends, so that Undo and Back can bring it back.
    pub markdown: Option<Arc<str>>,
    pub is_open: bool,
    /// Goes up when another lesson takes its place, but not when it is written on.
    pub number: u32,
}

impl OwnLesson {
    /// Puts in an earlier text, of this lesson or of another, and gives the number and the text that were there.
    pub(super) fn exchange(&mut self, number: u32, text: Arc<str>) -> Option<(u32, Arc<str>)> {
        let left = std::mem::replace(&mut self.number, number);
        Some((left, self.markdown.replace(text)?))
    }

    /// Takes a lesson that is being written out of a scene that is opened. Any other scene ends the writing.
    pub(super) fn take_from(&mut self, scene: Scene) -> Scene {
        if let Activity::Writing { markdown } = scene.activity {
            let number = self.number + u32::from(self.markdown.as_ref() != Some(&markdown));
            *self = Self { markdown: Some(markdown), is_open: true, number };
            return Scene { activity: Activity::Exploring, ..scene };
        }
        self.is_open = false;
        scene
    }
}
