//! What pressing, dragging or nudging a mark does to the scene.

use super::measure::Vec2;
use faultline_base::{Button, Edit, FieldKey, Place, list};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Gesture {
    Press(Edit),
    /// Opens a menu of what can be done to the item.
    Offer(Vec<Button>),
    /// Picks one of several things that the page has put on offer.
    Choose(usize),
    /// Opens a text field for a number or a key of the input.
    Type(Place, String),
    /// Drags, or moves by the arrow keys, one or two numbers.
    Slide {
        across: Option<Axis>,
        up: Option<Axis>,
    },
    /// Drags an item to another position, which an option of the view keeps.
    Move {
        option: FieldKey,
        item: String,
        from: Vec2,
        area: Vec2,
    },
    /// Is dragged to another item's mark, or is pressed before that mark. The table then gets a row of that item and
    /// this one.
    Connect {
        table: FieldKey,
        item: String,
    },
    /// Is dragged or pressed as `Connect` is. It has the edit for each item that it can end on.
    Point {
        ends: Vec<(String, Edit)>,
    },
    /// Does nothing by itself, but a connection can end on this item.
    Receive(String),
}

/// How a distance in the picture changes a whole number of the input.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    pub place: Place,
    pub value: f64,
    pub limit: f64,
    pub scale: Scale,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Scale {
    /// The value changes by this much for each pixel.
    Linear(f64),
    /// The value snaps to the nearest of these. Each pair has a distance from the present position, and the value
    /// there.
    Stops(Vec<(f64, f64)>),
}

impl Axis {
    fn set(&self, value: f64) -> Edit {
        Edit::Set(self.place.clone(), (value.round().clamp(0.0, self.limit) + 0.0).into())
    }

    fn dragged(&self, distance: f64) -> Edit {
        self.set(match &self.scale {
            Scale::Linear(per_pixel) => self.value + distance * per_pixel,
            Scale::Stops(stops) => {
                let nearest = stops.iter().min_by(|a, b| (a.0 - distance).abs().total_cmp(&(b.0 - distance).abs()));
                nearest.map_or(self.value, |stop| stop.1)
            }
        })
    }

    fn nudged(&self, steps: f64) -> Edit {
        let unit = if let Scale::Linear(per_pixel) = self.scale { per_pixel.round().max(1.0) } else { 1.0 };
        self.set(self.value + steps * unit)
    }
}

impl Gesture {
    pub fn starts_a_connection(&self) -> bool {
        matches!(self, Self::Connect { .. } | Self::Point { .. })
    }

    /// Gives the item that a connection ends on, if one can end on this mark.
    pub fn receiver(&self) -> Option<&str> {
        match self {
            Self::Move { item, .. } | Self::Receive(item) => Some(item),
            _ => None,
        }
    }

    /// Gives the edit for a connection from this mark to an item.
    pub fn connected(&self, target: &str) -> Option<Edit> {
        match self {
            Self::Connect { table, item } => Some(Edit::Append(table.clone(), list![target, item.as_str()])),
            Self::Point { ends } => ends.iter().find(|(item, _)| item == target).map(|(_, edit)| edit.clone()),
            _ => None,
        }
    }

    /// Gives the edit for a drag by so many pixels.
    pub fn dragged(&self, (dx, dy): Vec2) -> Option<Edit> {
        match self {
            Self::Slide { across, up } => {
                // A hand never moves quite straight, so only the main direction counts.
                let (dx, dy) = if across.is_some() && dx.abs() > dy.abs() { (dx, 0.0) } else { (0.0, dy) };
                let edits = across.iter().map(|axis| axis.dragged(dx)).chain(up.iter().map(|axis| axis.dragged(-dy)));
                Some(Edit::All(edits.collect()))
            }
            Self::Move { option, item, from, area } => {
                let share = |position: f64, whole: f64| (position / whole.max(1.0) * 1000.0).round().clamp(0.0, 1000.0);
                let (x, y) = (share(from.0 + dx, area.0), share(from.1 + dy, area.1));
                Some(Edit::Position { option: option.clone(), item: item.clone(), x, y })
            }
            _ => None,
        }
    }

    /// Gives the edit for an arrow key, whose direction is given as a step of length 1.
    pub fn nudged(&self, (dx, dy): Vec2) -> Option<Edit> {
        match self {
            Self::Slide { across, .. } if dx != 0.0 => across.as_ref().map(|axis| axis.nudged(dx)),
            Self::Slide { up, .. } => up.as_ref().map(|axis| axis.nudged(-dy)),
            _ => self.dragged((dx * 16.0, dy * 16.0)),
        }
    }
}
