//! The reducer of how things are shown. None of this is in a link.

use super::action::{Action, DisplayAction, FileAction, Navigation, Tab};
use faultline_core::picture::{Vec2, Viewport};

/// The zoom levels. Below 1, a large input is drawn for more room than there is, so that more of it shows.
pub const ZOOMS: [f64; 5] = [0.6, 0.8, 1.0, 1.5, 2.0];
/// While presenting, a picture is magnified from this size on, so that it can be read from afar.
const FOR_A_ROOM: Vec2 = (760.0, 330.0);
const SMALLEST: Vec2 = (240.0, 240.0);

#[derive(Clone)]
pub struct Display {
    /// The room for the picture, as it was measured.
    room: Vec2,
    /// The room beside the lines of a program.
    pub margin_width: f64,
    /// Whether the window is so small that the side panel is a sheet, which rises over the stage.
    pub is_compact: bool,
    pub zoom: f64,
    /// Whether the picture shows the handles that edit the input.
    pub is_editing: bool,
    pub is_presenting: bool,
    /// The tab that the user has chosen, if they have chosen one.
    pub tab: Option<Tab>,
    /// This matters only where the side panel starts out closed: in a small window, and while presenting.
    pub is_panel_open: bool,
    /// Whether the compared run is shown in place of the scene's own, where only one of the two fits.
    pub shows_compared: bool,
    pub shows_result_early: bool,
    /// Whether the work fits neither the address nor the storage, so that a reload would lose it.
    pub is_too_large_to_keep: bool,
}

impl Default for Display {
    fn default() -> Self {
        Self {
            room: (Viewport::USUAL.width, Viewport::USUAL.height),
            margin_width: Viewport::USUAL.width / 2.0,
            is_compact: false,
            zoom: 1.0,
            is_editing: false,
            is_presenting: false,
            tab: None,
            is_panel_open: false,
            shows_compared: false,
            shows_result_early: false,
            is_too_large_to_keep: false,
        }
    }
}

impl Display {
    pub fn viewport(&self) -> Viewport {
        let spread = 1.0 / self.zoom.min(1.0);
        let [width, height] = self.drawn_size().map(|side| (side * spread).floor());
        Viewport { editing: self.is_editing, detail: spread * spread, ..Viewport::sized(width, height) }
    }

    /// More room magnifies a picture rather than spreading it out.
    fn drawn_size(&self) -> [f64; 2] {
        let (width, height) = (self.room.0.max(SMALLEST.0), self.room.1.max(SMALLEST.1));
        let plain = if self.is_presenting { FOR_A_ROOM } else { (Viewport::USUAL.width, Viewport::USUAL.height) };
        let scale = (width / plain.0).min(height / plain.1);
        // Most wide windows get exactly the picture that the page showed while it was loading.
        if !self.is_presenting && scale >= 1.0 && width > 1.5 * height {
            return plain.into();
        }
        [width, height].map(|side| side / scale.max(1.0))
    }

    pub fn react_to(&mut self, action: &Action) {
        match action {
            Action::Navigation(
                Navigation::Return(..)
                | Navigation::Open(_)
                | Navigation::Restore(..)
                | Navigation::Turn(_)
                | Navigation::Enter(_)
                | Navigation::Show(_),
            )
            | Action::File(FileAction::Opened(_)) => {
                self.zoom = 1.0;
                self.is_editing = false;
                self.shows_compared = false;
                self.tab = None;
                self.is_panel_open = false;
            }
            _ if action.replaces_input() => self.zoom = 1.0,
            _ => {}
        }
    }

    pub fn reduce(&mut self, action: DisplayAction) {
        match action {
            DisplayAction::Resize { room, is_compact } => {
                self.room = room;
                self.is_compact = is_compact;
            }
            DisplayAction::ResizeMargin { width, is_compact } => {
                self.margin_width = width;
                self.is_compact = is_compact;
            }
            DisplayAction::Zoom(zoom) => self.zoom = zoom,
            DisplayAction::TooLargeToKeep(is_so) => self.is_too_large_to_keep = is_so,
            DisplayAction::ToggleEditing => self.is_editing ^= true,
            DisplayAction::Present(is_on) => {
                self.is_presenting = is_on;
                self.is_panel_open = false;
            }
            DisplayAction::ShowTab(tab) => {
                self.tab = Some(tab);
                self.is_panel_open = true;
            }
            DisplayAction::ClosePanel => self.is_panel_open = false,
            DisplayAction::ShowCompared(is_so) => self.shows_compared = is_so,
            DisplayAction::ShowResultEarly(is_so) => self.shows_result_early = is_so,
        }
    }
}
