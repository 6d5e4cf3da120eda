//! Puts the parts of a program's picture together.

use super::focus::{Highlights, ProgramSnapshot};
use super::layout::ProgramLayout;
use super::{bars, code, margin};
use crate::program::run::narration::lines_in_words;
use crate::program::run::view::ProgramView;
use crate::view::LEXICAL;
use faultline_base::Value;
use faultline_core::picture::{Drawing, LegendEntry, Tone, Viewport, legend};

static LEGEND: [LegendEntry; 6] = [
    legend(
        Tone::HELD,
        "lifetime",
        "The lines on which a reference must stay valid. The dark part is where it is live, and the light part is what constraints have added. Press a bar to see why it is so long.",
    ),
    legend(
        Tone::INK.inert(),
        "constraint",
        "Lines flow along an arrow, into the lifetime that must outlive the other.",
    ),
    legend(Tone::BROKEN.inert(), "error", "Something that the rules of borrowing or of ownership forbid."),
    legend(bars::SHORT_BY, "should have grown", "The lines that the correct code adds to this lifetime."),
    legend(Tone::HOLDS.inert(), "ended in time", "This line would conflict with the borrow, but the borrow is over."),
    legend(Tone::GONE, "before 2018", "A borrow used to last to the end of the block of the variable that holds it."),
];

pub fn draw(snapshot: &ProgramSnapshot, view: &ProgramView, viewport: Viewport) -> Drawing {
    let focus = Highlights::of(snapshot, view);
    let mut drawing = Drawing::new(viewport, &LEGEND);
    let layout = if viewport.is_beside_the_program {
        margin::layout(snapshot.solved, &focus, viewport)
    } else {
        ProgramLayout::new(snapshot.solved.facts, &focus, viewport)
    };
    if layout.is_in_a_margin {
        margin::notes(&mut drawing, &focus, &layout, viewport);
    } else {
        code::lit_lines(&mut drawing, &focus, &layout);
        code::lines(&mut drawing, snapshot, &focus, &layout);
    }
    code::jumps(&mut drawing, snapshot, &focus, &layout);
    bars::bars(&mut drawing, snapshot, &focus, view, &layout);
    bars::arrows(&mut drawing, snapshot, &focus, &layout);
    bars::conflicts(&mut drawing, snapshot, view, &layout);
    drawing.height = layout.y(layout.rows.len()) - layout.row_height / 2.0 + 2.0;
    drawing.description = description(snapshot, &focus, &layout);
    drawing.switch(
        "Before 2018",
        view.is_lexical(),
        LEXICAL.key,
        if view.is_lexical() { Value::Null } else { 1.0.into() },
    );
    drawing
}

fn description(snapshot: &ProgramSnapshot, focus: &Highlights, layout: &ProgramLayout) -> String {
    let solved = snapshot.solved;
    let points = &snapshot.solved.history.log.points;
    let bar = |lifetime: u32| {
        let held = points.at(lifetime, snapshot.solver_step.max(1)).iter().map(|arrival| arrival.point);
        format!(
            " {} lasts for {}.",
            solved.facts.lifetimes[lifetime as usize].name,
            lines_in_words(solved, &solved.lines(held))
        )
    };
    let bars =
        layout.columns.iter().map(|column| column.lifetime).filter(|&lifetime| snapshot.shows(lifetime)).map(bar);
    let notes = focus.notes.iter().map(|(note, _)| format!(" Line {}: {}.", note.line, note.text));
    ["The program’s lines.".to_string()].into_iter().chain(bars).chain(notes).collect()
}
