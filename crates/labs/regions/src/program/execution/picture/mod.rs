//! The picture of a running program: the frames of its stack on the left, and the blocks of its heap on the right.

mod contents;
mod heap_layout;
mod layout;
mod listing;
mod marks;

use faultline_core::picture::{Drawing, LegendEntry, Style, Tone, Viewport, arrow_legend, legend};
use faultline_interpreter::snapshot::{MemorySnapshot, ValueState, VariableName};
use serde::{Deserialize, Serialize};

/// What the picture of a step shows beside the memory.
#[derive(Serialize, Deserialize)]
pub struct Situation {
    pub line: usize,
    /// Whether the step panics or faults.
    pub is_failing: bool,
    pub console: String,
    /// The block that the run will use after its end. Only a pointer into this one is drawn as dangling, since any other
    /// is merely out of use.
    pub harmed_block: Option<u32>,
    /// The variable that the step reads before it has a value, or after it has ended.
    pub faulted_variable: Option<String>,
}

const OWNS: Tone = Tone::INK.inert();
const SHARED: Tone = Tone::HELD.plain().inert();
const MUTABLE: Tone = Tone::HELD.inert();
const WEAK: Tone = Tone::NEUTRAL.void().inert();
const DANGLING: Tone = Tone::BROKEN.inert();

static LEGEND: [LegendEntry; 7] = [
    arrow_legend(
        OWNS,
        Style::PLAIN,
        "owns",
        "The holder owns the block, and frees it when the holder is dropped. Several Rc can own one block together.",
    ),
    arrow_legend(
        SHARED,
        Style::PLAIN,
        "shared reference",
        "A thin arrow from a hollow dot. It can be used to read the value.",
    ),
    arrow_legend(
        MUTABLE,
        Style::THICK,
        "mutable reference",
        "A thick arrow from a solid dot. It can be used to change the value.",
    ),
    arrow_legend(
        WEAK,
        Style::DASHED,
        "out of use, or weak",
        "A reference that is not used again, so that its borrow has ended; an owner that has just been dropped; or a Weak.",
    ),
    arrow_legend(DANGLING, Style::THICK, "dangling", "It points at memory that is gone, so using it is an error."),
    legend(Tone::NOW, "changed", "This step has made or changed it."),
    legend(Tone::GONE.void(), "gone", "It has been moved away, has been freed, or has gone out of scope."),
];

/// Below this width there is no room for the program beside its memory.
const LEAST_WIDTH_FOR_CODE: f64 = 690.0;

/// The factors by which the picture of a small program may be enlarged, and the width that it must then still have.
const ENLARGEMENTS: [f64; 2] = [1.35, 1.18];
const LEAST_ENLARGED_WIDTH: f64 = 540.0;

/// Chooses the room in which a run with these snapshots is drawn. The page fills its panel with the picture, so less room
/// makes everything larger.
pub fn room_for(snapshots: &[MemorySnapshot], viewport: Viewport) -> Viewport {
    let smaller = ENLARGEMENTS.map(|factor| Viewport {
        width: (viewport.width / factor).floor(),
        height: (viewport.height / factor).floor(),
        ..viewport
    });
    let holds_every_step = |room: &Viewport| {
        snapshots.iter().all(|memory| {
            let layout = layout::Layout::new(memory, 0.0..room.width, room.height);
            layout.bottom <= room.height && !layout.is_crowded
        })
    };
    let mut rooms = smaller.into_iter().filter(|room| room.width >= LEAST_ENLARGED_WIDTH);
    rooms.find(holds_every_step).unwrap_or(viewport)
}

pub fn draw(memory: &MemorySnapshot, lines: &[String], situation: &Situation, viewport: Viewport) -> Drawing {
    let mut drawing = Drawing::new(viewport, &LEGEND);
    let has_code = !viewport.is_beside_the_program && viewport.width >= LEAST_WIDTH_FOR_CODE;
    let left = if has_code { listing::code_and_output(&mut drawing, lines, situation, viewport) } else { 0.0 };
    let has_output_below = !has_code && !viewport.is_beside_the_program && !situation.console.is_empty();
    let height = viewport.height - if has_output_below { listing::SHORT_OUTPUT_HEIGHT } else { 0.0 };
    let layout = layout::Layout::new(memory, left..viewport.width, height);
    marks::draw(&mut drawing, situation, &layout);
    drawing.height = layout.bottom;
    if has_output_below {
        listing::short_output(&mut drawing, situation, layout.bottom);
        drawing.height += listing::SHORT_OUTPUT_HEIGHT;
    }
    drawing.description = description(memory);
    drawing
}

fn shown_name(name: &VariableName) -> &str {
    match name {
        VariableName::Written(name) => name,
        VariableName::Iterator => "(loop)",
        VariableName::Temporary => "(temporary)",
    }
}

fn description(memory: &MemorySnapshot) -> String {
    let mut text = String::new();
    for frame in &memory.frames {
        text +=
            &format!("The frame of {}{}.", frame.name, if frame.has_returned { ", which has returned" } else { "" });
        for variable in &frame.variables {
            let state = match (variable.ended_on, variable.value.state) {
                (Some(_), _) => "is out of scope".into(),
                (_, ValueState::Unset) => "has no value yet".into(),
                (_, ValueState::Moved) => "has been moved".into(),
                _ => format!("is {}", variable.value.text()),
            };
            let is_dangling =
                variable.value.all().iter().any(|part| part.arrow().is_some_and(|(pointer, _)| pointer.is_dangling));
            text += &format!(
                " {} {state}{}.",
                shown_name(&variable.name),
                if is_dangling { ", and points at memory that is gone" } else { "" }
            );
        }
        text += " ";
    }
    for block in &memory.blocks {
        text += &format!(
            "{} block on the heap holds {}. ",
            if block.freed.is_some() { "A freed" } else { "A" },
            block.value.text()
        );
    }
    text.trim_end().into()
}
