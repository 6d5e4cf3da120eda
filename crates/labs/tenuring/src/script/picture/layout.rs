//! Gives each space its frame, and each root and block its box.

use super::grid::{Cell, Grid, HEAD};
use super::handles::Editor;
use super::selection::{Selection, shown_slots};
use crate::picture::marks::prose_width;
use crate::script::input::Collector;
use crate::script::memory::{BlockId, Slot, Space};
use crate::script::moment::Moment;
use crate::words::short_amount;
use faultline_base::number::short_bytes;
use faultline_base::words::count;
use faultline_core::picture::{Parts, SMALL, Vec2, Viewport, text_width};
use std::ops::Range;

/// The room under a row of the to-space for the words "scan" and "free".
const MARKERS: f64 = 17.0;

/// Which parts of memory are drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Everything,
    SurvivorsAndOld,
    /// The to-space alone, without the roots.
    Survivors,
}

/// How much height memory may take, from the most to the least.
#[derive(Clone, Copy, PartialEq)]
enum Density {
    Roomy,
    SmallBoxes,
    /// The boxes are small, and an empty space shrinks to a strip.
    Tight,
}

#[derive(Clone, Copy)]
pub struct Sizes {
    pub title: f64,
    /// The heights of a box's first line, which names it, and of each further line.
    pub header: f64,
    pub line: f64,
    pub root: f64,
    /// The distance of a box's text from its edge.
    pub inset: f64,
    /// The distance between two spaces, one above the other.
    gap: f64,
}

pub struct Place {
    /// The cell of the grid. A root in the column to the left of the grid has none.
    pub cell: Option<Cell>,
    pub corner: Vec2,
    pub size: Vec2,
}

pub struct PlacedBlock {
    pub block: BlockId,
    pub place: Place,
    pub fields: Vec<Slot>,
}

pub struct Frame {
    pub space: Space,
    pub corner: Vec2,
    pub size: Vec2,
    pub title: String,
    pub note: String,
    /// The top left corner of the box that would come next in this space.
    pub next_corner: Option<Vec2>,
}

pub struct MemoryLayout {
    pub viewport: Viewport,
    pub sizes: Sizes,
    pub grid: Grid,
    /// Where the title of the roots starts, if they are drawn.
    pub roots_title: Option<Vec2>,
    pub roots: Vec<(Slot, Place)>,
    pub blocks: Vec<PlacedBlock>,
    pub frames: Vec<Frame>,
    pub height: f64,
    lanes: usize,
    density: Density,
}

/// Lists the spaces from top to bottom. Those in one inner list stand side by side.
fn bands(moment: &Moment, extent: Extent) -> Vec<Vec<Space>> {
    let to_space = Space::Half(1 - moment.source_half());
    match (moment.collector(), extent) {
        (Collector::MarkSweep | Collector::Counting, _) => vec![vec![Space::Heap]],
        (Collector::Copying, _) => vec![vec![Space::Half(0)], vec![Space::Half(1)]],
        (_, Extent::Everything) => vec![vec![Space::Eden], vec![Space::Half(0), Space::Half(1)], vec![Space::Old]],
        (_, Extent::SurvivorsAndOld) => vec![vec![to_space], vec![Space::Old]],
        (_, Extent::Survivors) => vec![vec![to_space]],
    }
}

/// Gives a space's title and the note at its other end. Each list has the longest wording first.
fn wordings(moment: &Moment, space: Space, is_partial: bool, viewport: Viewport) -> [Vec<String>; 2] {
    let (script, usage) = (&moment.run.script, moment.run.memory.usage_at(space, moment.step));
    let used = short_bytes(usage.bytes);
    let of = |all: u64| vec![format!("{used} of {}", short_bytes(all)), used.clone()];
    let role = if space == Space::Half(moment.source_half()) { "from" } else { "to" };
    let [titles, mut notes] = match (space, script.collector) {
        (Space::Eden, _) => [vec!["Eden".into()], of(script.eden)],
        (Space::Half(number), Collector::Generational) => {
            [vec![format!("Survivor {number} ({role})"), format!("S{number} ({role})")], of(script.settings.capacity)]
        }
        (Space::Half(number), _) => [vec![format!("Space {number} ({role})")], vec![used]],
        (Space::Old, _) if !viewport.shows(Parts::AGES) => [vec!["Old generation".into()], vec![used]],
        (Space::Old, _) => {
            let threshold = format!("threshold: age {}", moment.threshold());
            [vec!["Old generation".into()], vec![format!("{} · {threshold}", short_amount(usage.bytes)), threshold]]
        }
        (Space::Heap, _) => [vec!["Heap".into()], vec![used]],
    };
    if is_partial {
        notes.insert(0, format!("{} · {}", count(usage.blocks, "object"), notes[0]));
    }
    [titles, notes]
}

/// Gives the columns of each space in a band, from the number of cells that it needs. Two spaces get half each, unless
/// another split saves a row.
fn share_columns(columns: usize, needs: &[usize]) -> Vec<Range<usize>> {
    let [left, right] = *needs else { return std::iter::once(0..columns).collect() };
    let rows = |split: usize| left.div_ceil(split).max(right.div_ceil(columns - split)).max(1);
    let split = (1..columns).min_by_key(|&split| (rows(split), split.abs_diff(columns / 2))).unwrap_or(1);
    vec![0..split, split..columns]
}

impl MemoryLayout {
    /// Takes the roomiest layout that is not too high for the viewport, if there is one.
    pub fn new(
        moment: &Moment,
        selection: &Selection,
        viewport: Viewport,
        extent: Extent,
        editor: Option<&Editor>,
    ) -> Self {
        let arranged = |density| Self::arranged(moment, selection, viewport, extent, editor, density);
        let mut looser =
            [Density::Roomy, Density::SmallBoxes].into_iter().skip(viewport.is_short().into()).map(arranged);
        looser.find(|layout| layout.height <= viewport.height).unwrap_or_else(|| arranged(Density::Tight))
    }

    fn arranged(
        moment: &Moment,
        selection: &Selection,
        viewport: Viewport,
        extent: Extent,
        editor: Option<&Editor>,
        density: Density,
    ) -> Self {
        let is_short = density != Density::Roomy;
        let is_narrow = viewport.is_narrow();
        let inset = if viewport.width < 420.0 { 4.0 } else { 7.0 };
        let sizes = if is_short {
            Sizes { title: 18.0, header: 20.0, line: 18.0, root: 24.0, inset, gap: 1.0 }
        } else {
            Sizes { title: 22.0, header: 27.0, line: 23.0, root: 32.0, inset, gap: 8.0 }
        };
        // The column of roots is as wide as the longest name of the whole run, so that the picture holds still.
        let names = moment.run.objects.roots.iter().take(24).map(|root| moment.run.script.program.name(root.0));
        let root_width = (names.map(|name| text_width(name, SMALL)).fold(0.0, f64::max) + 40.0).clamp(76.0, 150.0);
        let across = if is_narrow { 0.0 } else { viewport.margin() + root_width }..viewport.width;
        let is_shown = |band: &Vec<Space>| match band[0] {
            Space::Half(_) => viewport.shows(Parts::SURVIVOR),
            Space::Old => viewport.shows(Parts::OLD),
            Space::Eden | Space::Heap => true,
        };
        let bands: Vec<Vec<Space>> = bands(moment, extent).into_iter().filter(is_shown).collect();
        let has_halves = bands.iter().any(|band| band.len() > 1);
        let (gutter, lane_width, least_box) = match (viewport.width < 420.0, has_halves) {
            (true, true) => (24.0, 4.0, 52.0),
            (true, false) => (28.0, 4.0, 78.0),
            (false, true) if is_narrow => (28.0, 4.0, 70.0),
            (false, _) if selection.blocks.len() > 12 => (32.0, 4.0, 66.0),
            (false, _) => (36.0, 5.0, 86.0),
        };
        let fitting = ((across.end - across.start - gutter + HEAD) / (least_box + gutter)) as usize;
        let columns = if has_halves { fitting / 2 * 2 } else { fitting }.max(2);
        let mut layout = Self {
            viewport,
            sizes,
            grid: Grid::new(across, columns, gutter, lane_width),
            roots_title: None,
            roots: Vec::new(),
            blocks: Vec::new(),
            frames: Vec::new(),
            height: 0.0,
            lanes: if is_short { 2 } else { 3 } + selection.blocks.len() / 10,
            density,
        };
        let mut least_height = 0.0;
        match extent {
            Extent::Survivors => {}
            _ if is_narrow => layout.add_roots_in_rows(&selection.roots),
            _ => least_height = layout.add_roots_in_a_column(&selection.roots, (viewport.margin(), root_width)),
        }
        for band in bands {
            layout.add_band(moment, selection, &band, editor);
        }
        // While editing, a button stands under the spaces.
        layout.height = layout.height.max(least_height) + if editor.is_some() { 34.0 } else { 1.0 };
        layout
    }

    pub fn place_of(&self, block: BlockId) -> Option<&Place> {
        self.blocks.iter().find(|placed| placed.block == block).map(|placed| &placed.place)
    }

    /// Gives the middle of the line of a box with this index, counted from the one under its name.
    pub fn line_y(&self, place: &Place, index: usize) -> f64 {
        place.corner.1 + self.sizes.header + (index as f64 + 0.5) * self.sizes.line - 2.0
    }

    pub fn dot(&self, place: &Place, y: f64) -> Vec2 {
        (place.corner.0 + place.size.0 - self.sizes.inset - 3.0, y)
    }

    /// Lists each slot that is drawn, with its box and its dot.
    pub fn slots(&self) -> impl Iterator<Item = (Slot, &Place, Vec2)> {
        let roots =
            self.roots.iter().map(|(slot, place)| (*slot, place, self.dot(place, place.corner.1 + place.size.1 / 2.0)));
        let fields = self.blocks.iter().flat_map(move |PlacedBlock { place, fields, .. }| {
            fields
                .iter()
                .enumerate()
                .map(move |(index, slot)| (*slot, place, self.dot(place, self.line_y(place, index))))
        });
        roots.chain(fields)
    }

    /// Gives the y at which the column ends.
    fn add_roots_in_a_column(&mut self, roots: &[Slot], (left, width): Vec2) -> f64 {
        self.roots_title = Some((left, self.sizes.title / 2.0));
        let top = |index: usize| self.sizes.title + index as f64 * (self.sizes.root + 10.0);
        let place = |index| Place { cell: None, corner: (left, top(index)), size: (width, self.sizes.root) };
        self.roots = roots.iter().enumerate().map(|(index, &root)| (root, place(index))).collect();
        top(roots.len())
    }

    fn add_roots_in_rows(&mut self, roots: &[Slot]) {
        let Self { sizes, grid, .. } = self;
        self.roots_title = Some((grid.column_left(0) - HEAD + 4.0, sizes.title / 2.0));
        let heights = vec![sizes.root; roots.len().div_ceil(grid.columns).max(1)];
        self.height = grid.add_rows(sizes.title, &heights, self.lanes, false);
        for (index, &root) in roots.iter().enumerate() {
            let cell = Cell { row: index / grid.columns, column: index % grid.columns };
            self.roots.push((
                root,
                Place { cell: Some(cell), corner: grid.corner(cell), size: (grid.box_width, sizes.root) },
            ));
        }
    }

    fn add_band(&mut self, moment: &Moment, selection: &Selection, band: &[Space], editor: Option<&Editor>) {
        let (sizes, first_row) = (self.sizes, self.grid.row_count());
        let to_space = moment.evacuation().map(|collection| collection.to_space());
        let blocks_in =
            |space: Space| selection.blocks.iter().copied().filter(move |&block| moment.block(block).space == space);
        let needs: Vec<usize> =
            band.iter().map(|&space| blocks_in(space).count() + usize::from(to_space == Some(space))).collect();
        let shares = share_columns(self.grid.columns, &needs);
        let mut heights: Vec<f64> = Vec::new();
        let mut reach = |row: usize, lines: usize| {
            heights.resize(heights.len().max(row + 1), 0.0);
            heights[row] = heights[row].max(sizes.header + lines.max(1) as f64 * sizes.line);
            sizes.header + lines.max(1) as f64 * sizes.line
        };
        let (mut boxes, mut next_cells) = (Vec::new(), Vec::new());
        for (&space, columns) in band.iter().zip(&shares) {
            let width = columns.len();
            let cell = |index: usize| Cell { row: first_row + index / width, column: columns.start + index % width };
            let blocks: Vec<BlockId> = blocks_in(space).collect();
            for (index, &block) in blocks.iter().enumerate() {
                let fields = if moment.is_in_use(block) { shown_slots(moment, Some(block)) } else { Vec::new() };
                let extra = usize::from(editor.is_some_and(|editor| editor.can_reach(block)));
                boxes.push((block, cell(index), reach(index / width, fields.len() + extra), fields));
            }
            let is_filling = to_space == Some(space);
            next_cells.push(is_filling.then(|| cell(blocks.len())));
            // A low window has no room for an empty row, unless something is about to be put there.
            if is_filling || self.density != Density::Tight {
                reach(if is_filling { blocks.len() / width } else { 0 }, 1);
            }
        }
        let has_markers = matches!(band[0], Space::Half(_))
            && (to_space.is_some_and(|to| band.contains(&to)) || self.density == Density::Roomy);
        heights.iter_mut().for_each(|height| *height += if has_markers { MARKERS } else { 0.0 });

        let top = self.height + sizes.title + if self.height > 0.0 { sizes.gap } else { 0.0 };
        self.height = self.grid.add_rows(top, &heights, self.lanes, true);
        for (block, cell, height, fields) in boxes {
            let place = Place { cell: Some(cell), corner: self.grid.corner(cell), size: (self.grid.box_width, height) };
            self.blocks.push(PlacedBlock { block, place, fields });
        }
        for ((&space, next), columns) in band.iter().zip(next_cells).zip(shares) {
            let across = self.grid.column_left(columns.start) - HEAD + 3.0
                ..self.grid.column_left(columns.end - 1) + self.grid.box_width + 4.0;
            self.add_frame(space, across, top, wordings(moment, space, selection.is_partial, self.viewport), next);
        }
    }

    fn add_frame(
        &mut self,
        space: Space,
        across: Range<f64>,
        top: f64,
        [titles, notes]: [Vec<String>; 2],
        next: Option<Cell>,
    ) {
        let width = across.end - across.start;
        let pairs = notes.iter().flat_map(|note| titles.iter().map(move |title| (title.clone(), note.clone())));
        let fits = |(title, note): &(String, String)| prose_width(title) + prose_width(note) + 14.0 <= width;
        let (title, note) =
            pairs.into_iter().find(fits).unwrap_or_else(|| (titles[titles.len() - 1].clone(), String::new()));
        let y = top - self.sizes.title / 2.0;
        self.grid.labels.push((across.start + 1.0..across.start + prose_width(&title) + 4.0, y));
        self.grid.labels.push((across.end - prose_width(&note) - 2.0..across.end - 1.0, y));
        let (corner, size) = ((across.start, top), (width, self.height - top));
        self.frames.push(Frame {
            space,
            corner,
            size,
            title,
            note,
            next_corner: next.map(|cell| self.grid.corner(cell)),
        });
    }
}
