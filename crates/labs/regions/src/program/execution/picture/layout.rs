//! Where each frame, variable and block stands. The stack is the first column, and the heap has the others.

use super::contents::{Arranger, Contents, DOT, LINE_HEIGHT, PADDING};
use super::shown_name;
use faultline_core::picture::arrows::{CLEARANCE, Column, LANDING, Landing};
use faultline_core::picture::{SMALL, Vec2, text_width, wrapped};
use faultline_interpreter::ending::{Action, Cause};
use faultline_interpreter::snapshot::{
    Address, BlockView, FrameView, MemorySnapshot, PointerRole, ValueView, VariableView,
};
use std::ops::Range;

/// The height of the words “Stack” and “Heap”, and that of a line of a label.
pub const HEADING: f64 = 24.0;
pub const LABEL: f64 = 18.0;
const FRAME_TITLE: f64 = 26.0;
const INSET: f64 = 8.0;
const VARIABLE_GAP: f64 = 7.0;
const LEAST_VARIABLE: f64 = 110.0;
/// The least width of a column of the heap, and the most columns.
const LEAST_COLUMN: f64 = 112.0;
const MOST_COLUMNS: usize = 4;
/// With more blocks than this, only the freed ones and the leaked ones are labelled.
const MOST_LABELLED: usize = 3;

/// The ways to place the blocks. Each is tried if the one before needs too much height.
#[derive(Clone, Copy, PartialEq)]
enum Packing {
    /// A block stands no higher than the pointer to it, so that the arrow is straight.
    Level,
    /// The blocks stand close together.
    Close,
    /// The same, and a struct's name is left out.
    Brief,
}

/// The box of a variable or of a block.
pub struct Placed<'s> {
    pub owner: Owner<'s>,
    pub contents: Contents<'s>,
    pub column: usize,
    pub at: Vec2,
    /// The lines of words under it.
    pub labels: Vec<String>,
    /// Whether it starts a further row of a list, so that the arrow from the row before comes down onto it.
    starts_a_row: bool,
}

#[derive(Clone, Copy)]
pub enum Owner<'s> {
    Variable(&'s VariableView),
    Block(&'s BlockView),
}

pub struct PlacedFrame<'s> {
    pub frame: &'s FrameView,
    pub heights: Range<f64>,
}

pub struct Layout<'s> {
    pub memory: &'s MemorySnapshot,
    pub frames: Vec<PlacedFrame<'s>>,
    /// The height of the words that stand for the frames that are left out.
    pub hidden_frames_at: Option<f64>,
    pub boxes: Vec<Placed<'s>>,
    /// From where to where the stack, the heap and each of the columns reach across.
    pub stack: Range<f64>,
    pub heap: Range<f64>,
    pub columns: Vec<Range<f64>>,
    /// The room for a variable's name to the left of its box.
    name_width: f64,
    /// Whether the blocks had to be packed or shortened in order to fit.
    pub is_crowded: bool,
    pub bottom: f64,
}

impl<'s> Placed<'s> {
    pub fn value(&self) -> &'s ValueView {
        match self.owner {
            Owner::Variable(variable) => &variable.value,
            Owner::Block(block) => &block.value,
        }
    }

    pub fn bottom(&self) -> f64 {
        self.at.1
            + self.contents.height()
            + LABEL * self.labels.len() as f64
            + if self.labels.is_empty() { 0.0 } else { 3.0 }
    }

    pub fn y_of_line(&self, index: usize) -> f64 {
        self.at.1 + PADDING + LINE_HEIGHT * (index as f64 + 0.5)
    }

    pub fn dot(&self, index: usize) -> Vec2 {
        (self.at.0 + self.contents.width - DOT / 2.0 - 4.0, self.y_of_line(index))
    }

    /// Returns where an arrow to a part of the value ends. `is_from_the_left` says from which side it comes.
    pub fn landing(&self, target: Address, is_from_the_left: bool) -> Landing {
        let Contents { pieces, is_a_row, width, .. } = &self.contents;
        let index = self.contents.piece_at(target);
        let across = (self.at.0, self.at.0 + width);
        if *is_a_row && (index > 0 || !is_from_the_left) {
            let left: f64 = pieces[..index].iter().map(|cell| cell.measure).sum();
            return Landing::Top((self.at.0 + left + pieces[index].measure / 2.0, self.at.1));
        }
        if self.starts_a_row && index == 0 && !is_from_the_left {
            return Landing::Top((self.at.0 + width / 2.0, self.at.1));
        }
        // An arrow from the right keeps clear of the one that leaves the same line.
        let lift = if !is_from_the_left && pieces[index].arrow.is_some() { 9.0 } else { 0.0 };
        Landing::Side { across, y: self.y_of_line(index) + lift }
    }
}

impl<'s> Layout<'s> {
    pub fn new(memory: &'s MemorySnapshot, across: Range<f64>, height: f64) -> Self {
        let width = across.end - across.start;
        let is_narrow = width < 520.0;
        let stack_width = if is_narrow { width * 0.47 } else { (width * 0.33).clamp(196.0, 290.0) };
        let stack = across.start + 1.0..across.start + stack_width;
        let heap = stack.end + if is_narrow { 18.0 } else { 38.0 }..across.end - 1.0;
        let variables = || memory.frames.iter().flat_map(|frame| &frame.variables);
        let longest_name = variables().map(width_of_name).fold(stack_width * 0.22, f64::max);
        let name_width = longest_name.min(stack_width - 2.0 * INSET - LEAST_VARIABLE).max(0.0);
        let mut layout = Self {
            memory,
            frames: Vec::new(),
            hidden_frames_at: None,
            boxes: Vec::new(),
            stack,
            heap,
            columns: Vec::new(),
            name_width,
            is_crowded: false,
            bottom: height,
        };
        let targets: Vec<Address> =
            memory.values().flat_map(ValueView::all).filter_map(|value| Some(value.arrow()?.1)).collect();
        layout.place_frames(memory, &targets);

        let on_the_stack = layout.boxes.len();
        for packing in [Packing::Level, Packing::Close, Packing::Brief] {
            layout.boxes.truncate(on_the_stack);
            layout.place_blocks(memory, &targets, packing);
            layout.is_crowded =
                packing == Packing::Brief || layout.boxes.iter().any(|placed| placed.contents.is_squeezed);
            if layout.boxes[on_the_stack..].iter().all(|placed| placed.bottom() + 2.0 * CLEARANCE <= height) {
                break;
            }
        }
        let more = if memory.has_hidden_blocks { LABEL + INSET } else { 0.0 };
        let lowest = layout.boxes[on_the_stack..].iter().map(|placed| placed.bottom() + 2.0 * CLEARANCE + more);
        layout.bottom = lowest.chain(layout.frames.iter().map(|frame| frame.heights.end + 2.0)).fold(height, f64::max);
        layout
    }

    pub fn has_its_name_above(&self, variable: &VariableView) -> bool {
        width_of_name(variable) > self.name_width
    }

    fn place_frames(&mut self, memory: &'s MemorySnapshot, targets: &[Address]) {
        let column = self.stack.start + INSET + self.name_width..self.stack.end - INSET;
        let mut y = HEADING;
        for (index, frame) in memory.frames.iter().enumerate() {
            if index == 1 && memory.hidden_frames > 0 {
                self.hidden_frames_at = Some(y + LABEL / 2.0);
                y += LABEL + 4.0;
            }
            let top = y;
            y += FRAME_TITLE + if frame.hidden_variables > 0 || frame.has_returned { LABEL } else { 0.0 };
            for variable in &frame.variables {
                let is_named_above = self.has_its_name_above(variable);
                y += if is_named_above { LABEL } else { 0.0 };
                let left = if is_named_above { self.stack.start + INSET } else { column.start };
                let arranger = Arranger { most_width: column.end - left, targets, names_structs: true };
                let contents = Contents { width: arranger.most_width, ..arranger.variable(&variable.value) };
                let labels = variable
                    .ended_on
                    .map(|line| format!("ended on line {line}"))
                    .filter(|label| text_width(label, SMALL) * 0.85 <= contents.width);
                let placed = Placed {
                    owner: Owner::Variable(variable),
                    contents,
                    column: 0,
                    at: (left, y),
                    labels: Vec::from_iter(labels),
                    starts_a_row: false,
                };
                y = placed.bottom() + VARIABLE_GAP;
                self.boxes.push(placed);
            }
            self.frames.push(PlacedFrame { frame, heights: top..y + 2.0 });
            y += 2.0 + INSET;
        }
        self.columns = vec![column];
    }

    /// Puts each block one column to the right of the first thing that points at it, as far as there are columns.
    fn place_blocks(&mut self, memory: &'s MemorySnapshot, targets: &[Address], packing: Packing) {
        let depths = depths(memory);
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
            let arranger = Arranger { most_width: share, targets, names_structs: packing != Packing::Brief };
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

    /// Describes the columns, for the arrows to find their way between the boxes.
    pub fn obstacles(&self) -> Vec<Column> {
        let column = |(index, across): (usize, &Range<f64>)| {
            let own = self.boxes.iter().filter(|placed| placed.column == index);
            let mut boxes: Vec<Range<f64>> = own.map(|placed| placed.at.1..placed.bottom()).collect();
            boxes.sort_by(|one, other| one.start.total_cmp(&other.start));
            Column { left: across.start, right: across.end, boxes }
        };
        self.columns.iter().enumerate().map(column).collect()
    }
}

fn width_of_name(variable: &VariableView) -> f64 {
    text_width(shown_name(&variable.name), SMALL) + 6.0
}

fn points_at(value: &ValueView, block: u32) -> bool {
    value.all().iter().any(|part| part.arrow().is_some_and(|(_, target)| target.block == block))
}

fn is_freed_with_its_owner(memory: &MemorySnapshot, block: &BlockView) -> bool {
    memory.blocks.iter().any(|owner| owner.freed.is_some() && points_at(&owner.value, block.value.address.block))
}

/// Returns how many pointers lie between the stack and each block. One that nothing points at counts as near.
fn depths(memory: &MemorySnapshot) -> Vec<usize> {
    let mut depths: Vec<usize> = Vec::new();
    for block in &memory.blocks {
        let key = block.value.address.block;
        let is_near = memory.frames.iter().flat_map(|frame| &frame.variables).any(|variable| {
            variable.value.all().iter().filter_map(|part| part.arrow()).any(|(pointer, target)| {
                target.block == key && matches!(pointer.kind, PointerRole::Owner | PointerRole::FormerOwner)
            })
        });
        let parent =
            memory.blocks.iter().zip(&depths).find(|(earlier, _)| points_at(&earlier.value, key)).filter(|_| !is_near);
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
