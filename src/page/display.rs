//! The reducer of how things are shown. None of this is in a link.

use super::action::{Action, DisplayAction, Navigation};
use crate::picture::Viewport;

/// Below 1, a large input is drawn for more room than there is, so that more of it shows.
pub const ZOOMS: [f64; 5] = [0.6, 0.8, 1.0, 1.5, 2.0];

#[derive(Clone)]
pub struct Display {
    /// The picture's panel, as it was measured.
    panel: Viewport,
    pub zoom: f64,
    /// Whether the picture shows the handles that edit the input.
    pub is_editing: bool,
    pub is_presenting: bool,
    /// Whether the user has switched the result from how it starts out: shown, but hidden in a lesson.
    pub toggled_result: bool,
    /// Whether the work fits neither the address nor the storage, so that a reload would lose it.
    pub is_too_large_to_keep: bool,
}

impl Default for Display {
    fn default() -> Self {
        Self {
            panel: Viewport::sized(700.0, 480.0),
            zoom: 1.0,
            is_editing: false,
            is_presenting: false,
            toggled_result: false,
            is_too_large_to_keep: false,
        }
    }
}

impl Display {
    pub fn viewport(&self) -> Viewport {
        let spread = 1.0 / self.zoom.min(1.0);
        let [width, height] = [self.panel.width, self.panel.height].map(|side| (side * spread).floor());
        Viewport { width, height, editing: self.is_editing, detail: spread * spread, ..self.panel }
    }

    pub fn react_to(&mut self, action: &Action) {
        if matches!(action, Action::Navigation(Navigation::Open(_) | Navigation::Enter(_))) {
            (self.zoom, self.is_editing) = (1.0, false);
        } else if action.replaces_input() {
            self.zoom = 1.0;
        }
    }

    pub fn reduce(&mut self, action: DisplayAction) {
        match action {
            DisplayAction::Resize(panel) => self.panel = panel,
            DisplayAction::Zoom(zoom) => self.zoom = zoom,
            DisplayAction::TooLargeToKeep(is_so) => self.is_too_large_to_keep = is_so,
            DisplayAction::ToggleEditing => self.is_editing ^= true,
            DisplayAction::Present(is_on) => self.is_presenting = is_on,
            DisplayAction::ToggleHidingResult => self.toggled_result ^= true,
        }
    }
}
