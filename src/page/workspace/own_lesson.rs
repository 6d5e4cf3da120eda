use crate::scene::{Activity, Scene};
use std::sync::Arc;

/// The one lesson that the lecturer is writing, in whichever labs. No document's scene holds its text.
#[derive(Clone, Default, PartialEq)]
pub struct OwnLesson {
    /// It is kept when the writing ends, so that the lecturer can go on with it.
    pub markdown: Option<Arc<str>>,
    pub is_open: bool,
    /// Goes up when another lesson takes its place, but not when it is written on.
    pub(super) number: u32,
}

impl OwnLesson {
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
