//! Where each block of the heap stands.

use super::contents::{Arranger, LINE_HEIGHT, PADDING};
use super::layout::{HEADING, INSET, Layout, Owner, Placed};
use faultline_core::picture::arrows::{CLEARANCE, LANDING};
use faultline_core::picture::{SMALL, text_width, wrapped};
use faultline_interpreter::ending::{Action, Cause};
use faultline_interpreter::snapshot::{Address, BlockView, MemorySnapshot, PointerRole, ValueView};

/// The least width of a column of the heap, and the most columns.
const LEAST_COLUMN: f64 = 112.0;
const MOST_COLUMNS: usize = 4;
/// With more blocks than this, only the freed ones and the leaked ones are labelled.
const MOST_LABELLED: usize = 3;

/// The ways to place the blocks. Each is tried if the one before needs too much height.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Packing {
    /// A block stands no higher than the pointer to it, so that the arrow is straight.
    Level,
    /// The blocks stand close together.
    Close,
    /// The same, and a struct's name is left out.
    Brief,
    /// The same, and a block that a variable owns may stand further right, if another block points at it too.
    Spread,
}

impl Layout<'_> {
    /// Places the blocks in the first way that fits this height, or else in the way that comes nearest.
    pub fn place_heap(&mut self, targets: &[Address], height: f64) {
        let on_the_stack = self.boxes.len();
        let mut height_with = |packing: Packing| {
            self.boxes.truncate(on_the_stack);
            self.place_blocks(targets, packing);
            self.is_crowded = packing >= Packing::Brief || self.boxes.iter().any(|placed| placed.contents.is_squeezed);
            self.boxes[on_the_stack..].iter().map(|placed| placed.bottom() + 2.0 * CLEARANCE).fold(0.0, f64::max)
        };
        let mut lowest = (f64::INFINITY, Packing::Level);
        for packing in [Packing::Level, Packing::Close, Packing::Brief, Packing::Spread] {
            match height_with(packing) {
                needed if needed <= height => return,
                needed if needed < lowest.0 => lowest = (needed, packing),
                _ => {}
            }
        }
        height_with(lowest.1);
    }

    /// Puts each block one column to the right of the first thing that points at it, as far as there are columns.
    fn place_blocks(&mut self, targets: &[Address], packing: Packing) {
        let memory = self.memory;
        let depths = depths(memory, packing);
        let room = self.heap.end - self.heap.start - INSET;
        let gutter = if room < 260.0 { 20.0 } else { 32.0 };
        let most_columns = ((room / (LEAST_COLUMN + gutter)) as usize).clamp(1, MOST_COLUMNS);
        let count = depths.iter().copied().max().unwrap_or(1).min(most_columns);
        // A list goes on in the first column again, as a text goes on in the next line.
        let is_a_list = memory
            .blocks
            .iter()
            .all(|block| block.value.all().iter().filter(|part| part.arrow().is_some()).count() <= 1);
        let is_a_long_list = is_a_list && depths.iter().any(|&depth| depth > 2);
        let column_of = |depth: usize| if is_a_list { (depth - 1) % count + 1 } else { depth.min(count) };

        self.columns.truncate(1);
        let mut left = self.heap.start + INSET;
        for column in 1..=count {
            // The nodes of a long list look alike, while any other column may use the room that those before it have left.
            let share =
                if is_a_long_list { room / count as f64 } else { (self.heap.end - left) / (count - column + 1) as f64 }
                    - gutter;
            let arranger = Arranger { most_width: share, targets, names_structs: packing < Packing::Brief };
            let mut right = left;
            for (block, &depth) in memory.blocks.iter().zip(&depths).filter(|(_, depth)| column_of(**depth) == column) {
                let contents = arranger.block(&block.value, block.freed.is_some());
                let has_room = memory.blocks.len() <= MOST_LABELLED && packing == Packing::Level && room >= 260.0;
                let is_labelled =
                    has_room || (block.freed.is_some() && !is_freed_with_its_owner(memory, block)) || block.is_leaked;
                let labels = label_of(block)
                    .filter(|_| is_labelled)
                    .map_or_else(Vec::new, |label| wrapped(&label, SMALL, share));
                let widest = labels.iter().map(|label| text_width(label, SMALL) * 0.92).fold(contents.width, f64::max);
                let starts_a_row = is_a_long_list && column == 1 && depth > 1 && count > 1;
                right = right.max(left + widest.min(share));
                self.boxes.push(Placed {
                    owner: Owner::Block(block),
                    contents,
                    column,
                    at: (left, 0.0),
                    labels,
                    starts_a_row,
                });
            }
            self.columns.push(left..right);
            left = right + gutter;
        }
        // The heights are chosen in the order of the blocks, in which each comes after what points at it.
        let mut free_from = vec![HEADING + INSET; count + 1];
        for block in &memory.blocks {
            let key = block.value.address.block;
            let Some(index) = self.boxes.iter().position(|placed| placed.value().address.block == key) else {
                continue;
            };
            let column = self.boxes[index].column;
            let pointed_from =
                self.boxes.iter().filter(|placed| placed.at.1 > 0.0 && placed.column + 1 == column).find_map(
                    |placed| {
                        let line = placed
                            .contents
                            .pieces
                            .iter()
                            .position(|piece| piece.arrow.is_some_and(|(_, target)| target.block == key))?;
                        Some(placed.y_of_line(line) - PADDING - LINE_HEIGHT / 2.0)
                    },
                );
            let landing_room = if self.boxes[index].contents.is_a_row { LANDING - INSET } else { 0.0 };
            self.boxes[index].at.1 = (free_from[column] + landing_room)
                .max(pointed_from.filter(|_| packing == Packing::Level && !is_a_long_list).unwrap_or(0.0));
            free_from[column] = self.boxes[index].bottom() + 2.0 * CLEARANCE + if is_a_long_list { 14.0 } else { 1.0 };
        }
        if packing != Packing::Level && !is_a_list {
            self.centre_parents(count);
        }
    }

    /// Moves each block down towards the middle of those that it points at in the next column, so that a tree looks like one.
    fn centre_parents(&mut self, columns: usize) {
        for column in (1..columns).rev() {
            let mut floor = f64::INFINITY;
            for index in (0..self.boxes.len()).rev() {
                let parent = &self.boxes[index];
                if parent.column != column {
                    continue;
                }
                let is_a_child = |child: &&Placed| {
                    child.column == column + 1 && points_at(parent.value(), child.value().address.block)
                };
                let tops: Vec<f64> = self.boxes.iter().filter(is_a_child).map(|child| child.at.1).collect();
                let middle = if tops.is_empty() { 0.0 } else { tops.iter().sum::<f64>() / tops.len() as f64 };
                let top = middle.min(floor - (parent.bottom() - parent.at.1)).max(parent.at.1);
                self.boxes[index].at.1 = top;
                floor = top - LANDING - 1.0;
            }
        }
    }
}

fn points_at(value: &ValueView, block: u32) -> bool {
    value.all().iter().any(|part| part.arrow().is_some_and(|(_, target)| target.block == block))
}

fn is_freed_with_its_owner(memory: &MemorySnapshot, block: &BlockView) -> bool {
    memory.blocks.iter().any(|owner| owner.freed.is_some() && points_at(&owner.value, block.value.address.block))
}

/// Returns how many pointers lie between the stack and each block. One that nothing points at counts as near.
fn depths(memory: &MemorySnapshot, packing: Packing) -> Vec<usize> {
    let mut depths: Vec<usize> = Vec::new();
    for block in &memory.blocks {
        let key = block.value.address.block;
        let is_near = memory.frames.iter().flat_map(|frame| &frame.variables).any(|variable| {
            variable.value.all().iter().filter_map(|part| part.arrow()).any(|(pointer, target)| {
                target.block == key && matches!(pointer.kind, PointerRole::Owner | PointerRole::FormerOwner)
            })
        });
        let parent = memory
            .blocks
            .iter()
            .zip(&depths)
            .find(|(earlier, _)| points_at(&earlier.value, key))
            .filter(|_| !is_near || packing == Packing::Spread);
        depths.push(parent.map_or(1, |(_, depth)| depth + 1));
    }
    depths
}

fn label_of(block: &BlockView) -> Option<String> {
    let by = |verb: &str, Cause { line, action }: &Cause| match action {
        Action::Call(name) if name != "for" => format!("{verb} by {name}, line\u{a0}{line}"),
        _ => format!("{verb} on line\u{a0}{line}"),
    };
    match (&block.freed, &block.made) {
        (Some(cause), _) => Some(by("freed", cause)),
        _ if block.is_leaked => Some("leaked".into()),
        (None, made) => made.as_ref().map(|cause| by("made", cause)),
    }
}
