//! The reducer's part in stepping and zooming.

use super::{Move, State};
use crate::engine::drawing::Viewport;
use crate::page::stage::{Frame, Outlook};

/// Below 1, a large input is drawn for more room than there is, so that more of it shows.
pub const ZOOMS: [f64; 5] = [0.6, 0.8, 1.0, 1.5, 2.0];

impl State {
    pub(super) fn fit(&mut self, room: Viewport, zoom: f64) {
        self.set_room(room, zoom);
        self.with_document(|_| {});
    }

    /// Draws nothing, for when the scene is about to change anyway.
    pub(super) fn set_room(&mut self, room: Viewport, zoom: f64) {
        (self.room, self.zoom) = (room, zoom);
        let (spread, editing) = (1.0 / zoom.min(1.0), self.outlook.viewport.editing);
        let [width, height] = [room.width, room.height].map(|side| (side * spread).floor());
        self.outlook.viewport = Viewport { width, height, editing, detail: spread * spread, ..room };
    }

    pub(super) fn look(&mut self, change: impl FnOnce(&mut Outlook)) {
        change(&mut self.outlook);
        self.with_document(|_| {});
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.frame().is_none_or(|frame| frame.step == frame.last)
    }

    pub(super) fn go(&mut self, to: Move) {
        let Some(Frame { timeline, last, .. }) = self.frame().map(|frame| &**frame) else { return };
        // While a frame is on its way, the one on screen is behind, and quick presses would be lost.
        let ahead = self
            .document()
            .filter(|document| document.is_waiting && !self.outlook.skips_idle)
            .map(|document| document.scene().step.min(*last));
        let step = match to {
            Move::Previous => ahead.map_or(timeline.previous, |step| step.saturating_sub(1)),
            Move::Next => ahead.map_or(timeline.next, |step| (step + 1).min(*last)),
            Move::PreviousPhase => timeline.previous_phase,
            Move::NextPhase => timeline.next_phase,
            Move::To(step) => step.min(*last),
        };
        self.with_document(|document| document.seek(step));
    }
}
