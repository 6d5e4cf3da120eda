//! Pointers as arrows between boxes that stand in columns.
//!
//! An arrow leaves its box to the right. It goes up and down only in the gutters between the columns, and crosses a
//! column only in a gap between two boxes, so it never passes through a box.

use super::drawing::Mark;
use super::measure::{Vec2, path, px, toward};
use super::tone::Style;
use std::ops::Range;

/// The room that an arrow keeps from a box that it passes, or comes down onto.
pub const CLEARANCE: f64 = 7.0;
/// The room above a box that an arrow needs in order to come down onto it.
pub const LANDING: f64 = 22.0;
const HEAD_LENGTH: f64 = 11.0;
const LANE_WIDTH: f64 = 6.0;
const CORNER: f64 = 8.0;

pub struct Column {
    pub left: f64,
    pub right: f64,
    /// From where to where each box reaches down, with its labels. They are in order.
    pub boxes: Vec<Range<f64>>,
}

/// Where an arrow ends.
#[derive(Clone, Copy)]
pub enum Landing {
    /// On the side of a box that faces the arrow. `across` has the box's left and right edge.
    Side { across: Vec2, y: f64 },
    /// On this point of a box's upper edge.
    Top(Vec2),
}

pub struct Router {
    columns: Vec<Column>,
    /// The right end of the gutter after the last column.
    right_edge: f64,
    /// The stretches of the gutters in which arrows turn round: the gutter, the lane, the heights, and the arrow's tip.
    turns: Vec<(usize, usize, Range<f64>, Vec2)>,
}

pub struct Arrow {
    start: Vec2,
    /// The SVG path up to the head.
    shaft: String,
    /// A point on the last straight part, and the tip.
    head: (Vec2, Vec2),
}

impl Arrow {
    /// Makes an arrow through these points, from its dot to its tip, with its corners rounded.
    pub fn along(points: &[Vec2]) -> Self {
        let mut points = points.to_vec();
        points.dedup();
        let (start, tip) = (points[0], points[points.len() - 1]);
        let before_tip = toward(tip, points[points.len().saturating_sub(2)], HEAD_LENGTH);
        points.pop();
        points.push(before_tip);
        let mut shaft = path('M', &[start]);
        for three in points.windows(3) {
            let reach = |other: Vec2| ((other.0 - three[1].0).abs() + (other.1 - three[1].1).abs()) / 2.0;
            let [into, out_of] = [three[0], three[2]].map(|other| toward(three[1], other, CORNER.min(reach(other))));
            shaft += &(path('L', &[into]) + &path('Q', &[three[1], out_of]));
        }
        Self { start, shaft: shaft + &path('L', &[before_tip]), head: (before_tip, tip) }
    }
}

impl Router {
    pub fn new(columns: Vec<Column>, right_edge: f64) -> Self {
        Self { columns, right_edge, turns: Vec::new() }
    }

    /// Finds the way from a dot in one column to a box in the same or another.
    pub fn route(&mut self, (from, dot): (usize, Vec2), (to, landing): (usize, Landing)) -> Arrow {
        let is_forward = to > from;
        let (tip, last_y) = match landing {
            Landing::Side { across, y } => ((if is_forward { across.0 } else { across.1 }, y), y),
            Landing::Top(tip) => (tip, tip.1 - LANDING + CLEARANCE),
        };
        let mut shaft = path('M', &[dot]);
        let mut y = dot.1;
        if is_forward {
            for column in from + 1..=to {
                let next_y = if column == to { last_y } else { self.gap(column, last_y) };
                let room = if column == to && matches!(landing, Landing::Side { .. }) { HEAD_LENGTH } else { 0.0 };
                shaft += &sweep((self.columns[column - 1].right, y), (self.columns[column].left - room, next_y));
                y = next_y;
            }
        } else {
            let next_y = if to == from { last_y } else { self.gap(from, (y + last_y) / 2.0) };
            shaft += &self.turn(from, y, next_y, tip);
            y = next_y;
            for column in (to..from).rev() {
                let next_y = if column == to { last_y } else { self.gap(column, last_y) };
                let room = if column == to && matches!(landing, Landing::Side { .. }) { HEAD_LENGTH } else { 0.0 };
                shaft += &sweep((self.columns[column + 1].left, y), (self.columns[column].right + room, next_y));
                y = next_y;
            }
        }
        let toward = if is_forward { 1.0 } else { -1.0 };
        let before_tip = match landing {
            Landing::Side { .. } => (tip.0 - toward * HEAD_LENGTH, y),
            Landing::Top(_) => {
                shaft += &(path('L', &[(tip.0 - toward * 4.0, y)]) + &path('Q', &[(tip.0, y), (tip.0, y + 4.0)]));
                (tip.0, tip.1 - HEAD_LENGTH)
            }
        };
        Arrow { start: dot, shaft: shaft + &path('L', &[before_tip]), head: (before_tip, tip) }
    }

    /// Returns the height nearest to the wanted one at which an arrow can cross a column.
    fn gap(&self, column: usize, wanted: f64) -> f64 {
        let boxes = &self.columns[column].boxes;
        let tops = boxes.iter().map(|next| next.start - CLEARANCE).chain([f64::INFINITY]);
        let bottoms = [f64::NEG_INFINITY].into_iter().chain(boxes.iter().map(|before| before.end + CLEARANCE));
        let free = bottoms.zip(tops).filter(|(from, to)| from <= to).map(|(from, to)| wanted.clamp(from, to));
        free.min_by(|one, other| (one - wanted).abs().total_cmp(&(other - wanted).abs())).unwrap_or(wanted)
    }

    /// Goes out into the gutter to the right of a column, along a lane there, and starts back. Arrows to one tip share a lane.
    fn turn(&mut self, gutter: usize, from_y: f64, to_y: f64, tip: Vec2) -> String {
        let heights = from_y.min(to_y) - 2.0..from_y.max(to_y) + 2.0;
        let is_taken = |lane: usize| {
            self.turns.iter().any(|(other_gutter, other_lane, other, other_tip)| {
                (*other_gutter, *other_lane) == (gutter, lane)
                    && *other_tip != tip
                    && other.start < heights.end
                    && heights.start < other.end
            })
        };
        let lane = (0..=self.turns.len()).find(|&lane| !is_taken(lane)).unwrap_or(0);
        self.turns.push((gutter, lane, heights, tip));
        let first = self.columns[gutter].right + HEAD_LENGTH + 4.0;
        let end = self.columns.get(gutter + 1).map_or(self.right_edge, |next| next.left) - 3.0;
        let lanes = ((end - first) / LANE_WIDTH).max(0.0) as usize + 1;
        let x = first + (lane % lanes) as f64 * LANE_WIDTH;
        let bend = CORNER.min((to_y - from_y).abs() / 2.0).copysign(to_y - from_y);
        let back = x - bend.abs().min(4.0);
        [
            path('L', &[(x - bend.abs(), from_y)]),
            path('Q', &[(x, from_y), (x, from_y + bend)]),
            path('L', &[(x, to_y - bend)]),
            path('Q', &[(x, to_y), (back, to_y)]),
        ]
        .concat()
    }
}

/// Goes to one side of a gutter, and in a curve to the other.
fn sweep(from: Vec2, to: Vec2) -> String {
    let middle = (from.0 + to.0) / 2.0;
    path('L', &[from]) + &path('C', &[(middle, from.1), (middle, to.1), to])
}

impl Mark {
    /// Adds a pointer's dot and arrow. The mark must be at the drawing's origin.
    pub fn arrow(&mut self, Arrow { start, shaft, head }: Arrow, line: Style, is_dot_hollow: bool) -> &mut Self {
        const RADIUS: f64 = 4.0;
        let half = |sign: f64| format!("a{RADIUS} {RADIUS} 0 1 0 {} 0 ", px(sign * 2.0 * RADIUS));
        let dot = path('M', &[(start.0 - RADIUS, start.1)]) + &half(1.0) + &half(-1.0);
        self.path(shaft, Style::WIRE | line)
            .arrowhead(head.0, head.1)
            .path(dot, if is_dot_hollow { Style::FRAME } else { Style::HEAD })
    }
}
