//! Places the nodes of the tree. Of a large heap, a few levels around the moving element are shown, and the rest is
//! folded away.

use crate::snapshot::Snapshot;
use faultline_core::picture::{SMALL, Vec2, Viewport, text_width};

const LEAST_RADIUS: f64 = 16.0;
const RADIUS_WITH_A_TAG: f64 = 19.0;
const GREATEST_RADIUS: f64 = 32.0;

/// The height of the buttons that unfold levels.
const FOLD: f64 = 30.0;

pub struct TreeLayout {
    pub is_folded: bool,
    /// The index of the topmost node, which is the root unless the tree is folded.
    pub top: usize,
    levels: u32,
    /// The largest size that the heap has in the run. There is room for all of it, so that nothing shifts as the heap
    /// grows.
    size: usize,
    middle: f64,
    pub width: f64,
    pub radius: f64,
    first_row: f64,
    row_pitch: f64,
}

pub fn depth(index: usize) -> u32 {
    (index + 1).ilog2()
}

pub fn ancestor(index: usize, levels_up: u32) -> usize {
    ((index + 1) >> levels_up.min(depth(index))) - 1
}

impl TreeLayout {
    pub fn new(snapshot: &Snapshot, viewport: Viewport, focus: Option<usize>, top: Option<usize>) -> Self {
        let size = snapshot.history.largest_size().max(1);
        let width = viewport.width - 2.0 * viewport.margin();
        // Long keys need larger nodes, and so fewer of them in a row.
        let keys = (0..size.min(31)).chain([size - 1]).filter_map(|index| snapshot.instance().array.get(index));
        let least = |node| if snapshot.instance().tag(node).is_some() { RADIUS_WITH_A_TAG } else { 0.0 };
        let radius = keys
            .map(|&node| (text_width(&snapshot.instance().key(node), SMALL) / 1.9).max(least(node)))
            .fold(LEAST_RADIUS, f64::max)
            .min(GREATEST_RADIUS);
        let needed = depth(size - 1) + 1;
        let room = ((width / (2.0 * radius + 3.0)).max(4.0) as usize).ilog2().min(4) + 1;
        let is_folded = needed > room;
        let focus = focus.unwrap_or(0);
        let levels = if is_folded { room.min(if viewport.detail > 1.0 { 5 } else { 4 }) } else { needed };
        let following = ancestor(focus, (levels.saturating_sub(2)).max((depth(focus) + levels).saturating_sub(needed)));
        let top = if is_folded { top.filter(|top| *top < size).unwrap_or(following) } else { 0 };
        Self {
            is_folded,
            top,
            levels,
            size: snapshot.history.largest_size(),
            middle: viewport.width / 2.0,
            width,
            radius,
            first_row: 0.0,
            row_pitch: 0.0,
        }
    }

    pub fn least_height(&self) -> f64 {
        f64::from(self.levels) * (2.0 * self.radius + 14.0) + if self.is_folded { 2.0 * FOLD } else { 0.0 }
    }

    /// Spreads the levels over this height, with nodes as large as fit.
    pub fn fit(&mut self, height: f64) {
        let levels = f64::from(self.levels);
        let folds = if self.is_folded { FOLD } else { 0.0 };
        let room = height - 2.0 * folds - 26.0;
        self.width = self.width.min(f64::from(1 << (self.levels - 1)) * 200.0);
        self.radius = (self.width / f64::from(1 << self.levels) - 3.0)
            .min(room / levels * 0.35)
            .min(GREATEST_RADIUS)
            .max(self.radius);
        self.row_pitch = ((room - 2.0 * self.radius) / (levels - 1.0).max(1.0)).min(130.0);
        self.first_row = folds + 14.0 + (room - self.row_pitch * (levels - 1.0)) / 2.0;
    }

    /// Tells whether the rows are too close for the indexes to be written between them.
    pub fn is_cramped(&self) -> bool {
        self.levels > 1 && self.row_pitch < 2.0 * self.radius + 27.0
    }

    pub fn indexes(&self) -> impl Iterator<Item = usize> {
        let rows = (0..self.levels).flat_map(|level| ((self.top + 1) << level) - 1..((self.top + 2) << level) - 1);
        rows.filter(|&index| index < self.size)
    }

    /// Returns the indexes to show in the array. A small heap shows all. A large one shows the root, the focus with its
    /// parent, grandparent and children, and the last index.
    pub fn indexes_for_array(&self, snapshot: &Snapshot, focus: Option<usize>) -> Vec<usize> {
        if !self.is_folded {
            return self.indexes().collect();
        }
        let focus = focus.unwrap_or(0);
        // This is the index that was the last before a delete, or the first index of the sorted part.
        let last = snapshot.size().saturating_sub(usize::from(snapshot.command().is_none()));
        let around = [
            0,
            ancestor(focus, 2),
            ancestor(focus, 1),
            focus,
            2 * focus + 1,
            2 * focus + 2,
            last.max(2 * focus + 2).min(self.size - 1),
        ];
        let mut indexes: Vec<usize> = around.into_iter().filter(|&index| index < self.size).collect();
        indexes.dedup();
        indexes
    }

    /// Returns the distance between two neighbours in the row of this index, which must be shown.
    pub fn pitch_at(&self, index: usize) -> f64 {
        self.width / f64::from(1 << (depth(index) - depth(self.top)))
    }

    /// Returns the centre of the node at this index, or None if it is folded away.
    pub fn position(&self, index: usize) -> Option<Vec2> {
        let level = depth(index)
            .checked_sub(depth(self.top))
            .filter(|&level| level < self.levels && ancestor(index, level) == self.top)?;
        let share = ((index + 1 - ((self.top + 1) << level)) as f64 + 0.5) / f64::from(1 << level);
        Some((self.middle + (share - 0.5) * self.width, self.first_row + f64::from(level) * self.row_pitch))
    }
}
