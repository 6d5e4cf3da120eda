//! One point of one lifetime, as the grid and the bars beside the program both show it.

use super::state::PictureState;
use crate::view::WHY;
use faultline_base::{Edit, Name, Value, list};
use faultline_core::picture::{Mark, Tone};

/// Why a lifetime starts with a point.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Live,
    Caller,
}

pub struct PointCell<'a> {
    picture: &'a PictureState<'a>,
    lifetime: u32,
    /// The point, or None for one that the input does not have yet.
    point: Option<u32>,
    pub origin: Option<Origin>,
    /// The step at which the lifetime gained the point, if it has by now.
    pub since: Option<usize>,
    pub is_forbidden: bool,
    /// Whether the run has stopped without giving the lifetime this point, though the constraints require it.
    pub is_missing: bool,
}

impl<'a> PointCell<'a> {
    pub fn new(picture: &'a PictureState<'a>, lifetime: u32, point: Option<u32>) -> Self {
        let history = picture.history;
        let graph = &picture.history.instance.graph;
        let origin = match point {
            Some(point) if graph.live_at.has(lifetime, point) => Some(Origin::Live),
            Some(point) if graph.universal.has(lifetime, point) => Some(Origin::Caller),
            _ => None,
        };
        let since = point.and_then(|point| history.log.points.since(lifetime, point, picture.step));
        let is_due = |point| history.is_settled(picture.step) && history.least().holds(lifetime, point);
        let is_forbidden = point.is_some_and(|point| graph.forbidden.has(lifetime, point));
        Self {
            picture,
            lifetime,
            point,
            origin,
            since,
            is_forbidden,
            is_missing: since.is_none() && point.is_some_and(is_due),
        }
    }

    pub fn tone(&self) -> Tone {
        match self.since {
            Some(_) if self.is_forbidden => Tone::BROKEN,
            Some(since) if since == self.picture.step => Tone::NOW,
            Some(_) => Tone::HELD,
            None if self.is_missing || (self.origin.is_some() && self.is_forbidden) => Tone::BROKEN.void(),
            None if self.origin.is_some() => Tone::HELD.void(),
            None if self.is_forbidden => Tone::BROKEN.void().plain(),
            None => Tone::EMPTY,
        }
    }

    /// Returns the cell's text, in a long and a short form.
    pub fn words(&self) -> [String; 2] {
        let words = match (self.origin, self.since) {
            (Some(Origin::Live), _) => ["live", "●"].map(Into::into),
            (Some(Origin::Caller), _) => ["caller", "◆"].map(Into::into),
            (None, Some(since)) => self.picture.when(since),
            _ if self.is_missing => ["missing", "?"].map(Into::into),
            _ if self.is_forbidden => ["must end", "⊘"].map(Into::into),
            _ => Default::default(),
        };
        if self.tone() == Tone::BROKEN { [format!("✕ {}", words[0]), "✕".into()] } else { words }
    }

    /// Tells whether the user has asked why this lifetime contains this point.
    pub fn is_explained(&self) -> bool {
        let chosen = self.picture.reason.as_ref().filter(|_| self.picture.is_chosen);
        chosen.is_some_and(|reason| (reason.lifetime, Some(reason.point)) == (self.lifetime, self.point))
    }

    /// Makes a mark stand for this cell. Pressing it shows or hides how the point gets here.
    pub fn offer_reason(&self, mark: &mut Mark, point: &Name) {
        let name = self.picture.history.instance.lifetime(self.lifetime);
        let [state, _] = self.words();
        let told = format!("{name}, point {point}: {}", if state.is_empty() { "not in the lifetime" } else { &state });
        let why = if self.is_explained() { Value::Null } else { list![list![name, point]] };
        mark.press(format!("Explain {told}"), Edit::View(WHY.key.into(), why));
        mark.stands_for(format!("{} p{}", name.token(), point.token()), told);
    }
}
