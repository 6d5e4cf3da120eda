//! Where each frame and variable stands. The stack is the first column, and the heap has the others.

use super::contents::{Arranger, Contents, DOT, LINE_HEIGHT, PADDING};
use super::shown_name;
use faultline_core::picture::arrows::{CLEARANCE, Column, Landing};
use faultline_core::picture::{SMALL, Vec2, text_width};
use faultline_interpreter::snapshot::{Address, BlockView, FrameView, MemorySnapshot, ValueView, VariableView};
use std::ops::Range;

/// The height of the words “Stack” and “Heap”, and that of a line of a label.
pub const HEADING: f64 = 24.0;
pub const LABEL: f64 = 18.0;
const FRAME_TITLE: f64 = 26.0;
pub const INSET: f64 = 8.0;
const VARIABLE_GAP: f64 = 7.0;
const LEAST_VARIABLE: f64 = 110.0;

/// The box of a variable or of a block.
pub struct Placed<'s> {
    pub owner: Owner<'s>,
    pub contents: Contents<'s>,
    pub column: usize,
    pub at: Vec2,
    /// The lines of words under it.
    pub labels: Vec<String>,
    /// Whether it starts a further row of a list, so that the arrow from the row before comes down onto it.
    pub starts_a_row: bool,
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
        layout.place_heap(&targets, layout.frames.last().map_or(height, |frame| frame.heights.end.max(height)));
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
                let contents = Contents { width: arranger.most_width, ..arranger.variable(variable) };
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
