//! A grid of boxes, and the ways of arrows between them.
//!
//! All rows share their columns, so the gutters between the columns run from the top of the picture to its bottom. A
//! channel runs above and below each row. An arrow leaves its box to the right, keeps to gutters and channels, and enters
//! its target from the left. So it can cross no box, and it takes a gutter that no label stands in.

use faultline_core::picture::Vec2;
use std::ops::Range;

/// The room that an arrow's head takes at the right of a gutter, and the room that is left free at its left.
pub const HEAD: f64 = 14.0;
const MARGIN: f64 = 6.0;
/// The room above a row for the circles on the corners of its boxes.
const CIRCLES: f64 = 15.0;

#[derive(Clone, Copy)]
pub struct Cell {
    pub row: usize,
    pub column: usize,
}

/// A gutter or a channel. Its lanes lie side by side, from `first` on.
#[derive(Clone, Copy, PartialEq)]
struct Passage {
    is_a_gutter: bool,
    first: f64,
    lanes: usize,
}

struct Row {
    top: f64,
    above: Passage,
    below: Passage,
}

/// A stretch of a lane that the arrows to one target have taken.
struct Stretch {
    passage: Passage,
    lane: usize,
    extent: Range<f64>,
    target: Vec2,
}

pub struct Grid {
    /// The left edge of the first gutter.
    left: f64,
    pub columns: usize,
    pub box_width: f64,
    gutter: f64,
    lane_width: f64,
    rows: Vec<Row>,
    /// The width and the middle height of each label.
    pub labels: Vec<(Range<f64>, f64)>,
    taken: Vec<Stretch>,
}

fn between(one: f64, other: f64) -> Range<f64> {
    one.min(other)..one.max(other)
}

fn overlap(one: &Range<f64>, other: &Range<f64>) -> bool {
    one.start < other.end && other.start < one.end
}

impl Grid {
    /// The gutter after the last column needs no room for a head.
    pub fn new(across: Range<f64>, columns: usize, gutter: f64, lane_width: f64) -> Self {
        let box_width = (across.end - across.start - (gutter - HEAD + 2.0)) / columns as f64 - gutter;
        let (rows, labels, taken) = Default::default();
        Self { left: across.start, columns, box_width, gutter, lane_width, rows, labels, taken }
    }

    pub fn column_left(&self, column: usize) -> f64 {
        self.left + self.gutter + column as f64 * (self.box_width + self.gutter)
    }

    pub fn corner(&self, cell: Cell) -> Vec2 {
        (self.column_left(cell.column), self.rows[cell.row].top)
    }

    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// Adds rows of these heights from `top` down, with channels of so many lanes, and gives the y at which they end.
    /// Rows that no arrow can enter need no channel above them.
    pub fn add_rows(&mut self, top: f64, heights: &[f64], lanes: usize, can_be_entered: bool) -> f64 {
        let lane_width = self.lane_width;
        let channel = |top: f64, lanes: usize| Passage { is_a_gutter: false, first: top + lane_width, lanes };
        let end_of = |channel: Passage| channel.first + (channel.lanes - 1) as f64 * lane_width;
        let circles = if can_be_entered { CIRCLES } else { lane_width };
        let mut above = channel(top, (lanes - 1).max(1));
        let mut next_top = if can_be_entered { end_of(above) + circles } else { top };
        for &height in heights {
            let below = channel(next_top + height + 1.0, lanes);
            self.rows.push(Row { top: next_top, above, below });
            (above, next_top) = (below, end_of(below) + circles);
        }
        end_of(above) + lane_width
    }

    /// The gutter with this number is to the left of the column with the same number.
    fn gutter(&self, number: usize) -> Passage {
        let lanes = ((self.gutter - HEAD - MARGIN) / self.lane_width) as usize + 1;
        Passage { is_a_gutter: true, first: self.column_left(number) - self.gutter + MARGIN, lanes }
    }

    fn width_of(&self, passage: Passage) -> Range<f64> {
        passage.first - 2.0..passage.first + (passage.lanes - 1) as f64 * self.lane_width + 2.0
    }

    fn is_clear(&self, gutter: usize, heights: Range<f64>) -> bool {
        let width = self.width_of(self.gutter(gutter));
        !self.labels.iter().any(|(across, y)| heights.contains(y) && overlap(across, &width))
    }

    /// Lists the gutters and channels that lead from a dot to the left side of a box. `from` is the cell of the dot's box,
    /// or None for a box to the left of the grid.
    fn passages(&self, from: Option<Cell>, dot: Vec2, to: Cell, tip: Vec2) -> Vec<Passage> {
        let (start, end) = (from.map_or(0, |cell| cell.column + 1), to.column);
        if start == end && self.is_clear(start, between(dot.1, tip.1)) {
            return vec![self.gutter(start)];
        }
        let target = &self.rows[to.row];
        let last = if dot.1 < target.top { target.above } else { target.below };
        let first =
            from.map_or(
                last,
                |cell| if cell.row <= to.row { self.rows[cell.row].below } else { self.rows[cell.row].above },
            );
        if first == last {
            return vec![self.gutter(start), last, self.gutter(end)];
        }
        let clear = (0..=self.columns).filter(|&gutter| self.is_clear(gutter, between(first.first, last.first)));
        let detour = |&gutter: &usize| (gutter.abs_diff(start) + gutter.abs_diff(end), gutter != end, gutter != start);
        match clear.min_by_key(detour).unwrap_or(0) {
            through if through == end => vec![self.gutter(start), first, self.gutter(end)],
            through if through == start => vec![self.gutter(start), last, self.gutter(end)],
            through => vec![self.gutter(start), first, self.gutter(through), last, self.gutter(end)],
        }
    }

    /// Gives the x or the y of a lane that is free along this extent. Arrows to one target share their lanes.
    fn take_lane(&mut self, passage: Passage, extent: Range<f64>, target: Vec2) -> f64 {
        let met = || self.taken.iter().filter(|other| other.passage == passage && overlap(&other.extent, &extent));
        let crowding = |&lane: &usize| {
            let (same, others): (Vec<&Stretch>, Vec<_>) =
                met().filter(|other| other.lane == lane).partition(|other| other.target == target);
            (others.len(), same.is_empty())
        };
        let lane = (0..passage.lanes).min_by_key(crowding).unwrap_or(0);
        self.taken.push(Stretch { passage, lane, extent, target });
        passage.first + lane as f64 * self.lane_width
    }

    /// Gives the corners of an arrow, from its dot to its tip.
    pub fn route(&mut self, from: Option<Cell>, dot: Vec2, to: Cell, tip: Vec2) -> Vec<Vec2> {
        let passages = self.passages(from, dot, to, tip);
        let mut corners = vec![dot];
        let mut at = dot;
        for (index, &passage) in passages.iter().enumerate() {
            let reached = if passage.is_a_gutter { at.1 } else { at.0 };
            let next = passages.get(index + 1).map_or(tip.1..tip.1, |&next| self.width_of(next));
            let lane = self.take_lane(passage, reached.min(next.start) - 2.0..reached.max(next.end) + 2.0, tip);
            at = if passage.is_a_gutter { (lane, at.1) } else { (at.0, lane) };
            corners.push(at);
        }
        corners.extend([(at.0, tip.1), tip]);
        corners
    }
}
