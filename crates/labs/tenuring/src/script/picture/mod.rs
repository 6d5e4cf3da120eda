//! Draws the memory of a program's run: the roots, the spaces with their objects, and an arrow for each pointer.
//!
//! | File | Its job |
//! |---|---|
//! | `selection` | Chooses what is drawn: all of a small memory, and a part of a large one |
//! | `layout` | Puts the spaces and the boxes on a grid |
//! | `grid` | Finds the way of each arrow between the boxes |
//! | `boxes`, `pointers` | Draw them |
//! | `handles` | Lets the picture be edited |

mod boxes;
mod grid;
mod handles;
mod layout;
mod pointers;
mod selection;

use super::events::Event;
use super::input::Collector;
use super::memory::Space;
use super::moment::Moment;
use super::narration::state_of_memory;
use crate::picture::ages::{self, ChartArea};
use crate::view::View;
use faultline_base::{Button, Edit};
use faultline_core::picture::{
    Drawing, LegendEntry, Parts, SMALL, Style, Tone, Vec2, Viewport, arrow_legend, fitted, legend,
};
use layout::{Extent, MemoryLayout};
use selection::Selection;

const LEGEND: &[LegendEntry] = &[
    legend(Tone::NOW, "now", "The object or the pointer that this step is about."),
    legend(Tone::HELD, "in use", "A root leads to it. The number in its circle is its age, or its count of pointers."),
    legend(Tone::PROMOTED, "old", "In use, and promoted to the old generation."),
    legend(
        boxes::REMEMBERED,
        "remembered",
        "An old object that may point at a young one. A minor collection treats it as a root.",
    ),
    legend(Tone::HOLDS, "marked", "The collection has found a way to it from a root."),
    legend(Tone::GONE, "garbage", "No root leads to it, so the program can never use it again."),
    legend(boxes::MOVED, "moved", "The object’s old address. It holds a forwarding pointer to the new one."),
    legend(boxes::FREED, "freed", "This memory can be used again."),
    legend(Tone::BROKEN, "in two places", "An object must exist only once, or its copies can come to differ."),
    arrow_legend(pointers::DANGLING, Style::THICK, "dangling", "This pointer leads to memory that has been freed."),
];

/// From this width on, two pictures stand side by side.
const WIDE: f64 = 620.0;
const FEW_OBJECTS: usize = 4;
const GAP: f64 = 24.0;
/// The height of the line that names a collector above its picture.
const NAME: f64 = 26.0;
const LEAST_CHART_HEIGHT: f64 = 170.0;

pub fn space_token(space: Space) -> String {
    format!("space{}", space.index())
}

pub fn draw(moment: &Moment, view: &View, viewport: Viewport) -> Drawing {
    let viewport = if view.beside.is_none() { enlarged(moment, viewport) } else { viewport };
    let other = view.beside.filter(|&other| other != moment.collector() && !viewport.is_compared && !viewport.conceals);
    let mut drawing = match (other, moment.event) {
        (Some(other), _) => two_collectors(moment, other, view, viewport),
        (None, Some(Event::Threshold(_))) if !viewport.editing && viewport.shows(Parts::AGES) => {
            with_the_ages(moment, view, viewport)
        }
        (None, _) => memory(moment, view, viewport, Extent::Everything),
    };
    drawing.height = drawing.height.max(viewport.height);
    if let Some(list) = moment.survivor_list().filter(|list| list.ages.last_age() > 0 && list.run.is_some()) {
        drawing.switches.push((Button::new("Open as a survivor list", Edit::Open(list.input.clone())), false));
    }
    drawing
}

/// Gives less room to a program that makes only a few objects. The page fills its panel with the picture, so that makes
/// everything larger, and puts it in the middle.
fn enlarged(moment: &Moment, viewport: Viewport) -> Viewport {
    let (least_width, least_height) = match moment.collector() {
        Collector::MarkSweep | Collector::Counting => (540.0, 220.0),
        Collector::Copying | Collector::Generational => (WIDE, 400.0),
    };
    let factor = (viewport.width / least_width).min(viewport.height / least_height);
    if moment.run.objects.all.len() > FEW_OBJECTS || viewport.editing || factor < 1.2 {
        return viewport;
    }
    Viewport { width: (viewport.width / factor).ceil(), height: least_height, ..viewport }
}

fn memory(moment: &Moment, view: &View, viewport: Viewport, extent: Extent) -> Drawing {
    let mut drawing = Drawing::new(viewport, LEGEND);
    let selection = Selection::new(moment, view.find.as_ref(), viewport);
    let paths = viewport.editing.then(|| handles::Editor::new(moment, &selection)).flatten();
    let mut layout = MemoryLayout::new(moment, &selection, viewport, extent, paths.as_ref());
    boxes::draw(&mut drawing, moment, &layout, viewport);
    pointers::draw(&mut drawing, moment, &mut layout, viewport);
    if let Some(editor) = &paths {
        editor.draw(&mut drawing, &layout);
    } else if let Some(editor) = viewport.is_by_hand.then(|| handles::Editor::new(moment, &selection)).flatten() {
        editor.offer_cuts(&mut drawing, &layout);
    }
    drawing.editing_help = handles::help(paths.is_some() || !viewport.editing).into();
    drawing.height = layout.height;
    drawing.is_partial = selection.is_partial;
    drawing.description = selection.in_words(moment, viewport);
    drawing.focus = moment.block_in_hand().and_then(|block| layout.place_of(block)).map(|place| place.corner);
    drawing
}

/// Adds another drawing's marks at an offset. The suffix keeps their keys apart from those that are there.
fn embed(drawing: &mut Drawing, part: Drawing, (x, y): Vec2, suffix: &str) {
    drawing.height = drawing.height.max(y + part.height);
    drawing.is_partial |= part.is_partial;
    for mut mark in part.marks {
        (mark.x, mark.y) = (mark.x + x, mark.y + y);
        mark.key += suffix;
        if !suffix.is_empty() {
            mark.item.clear();
        }
        drawing.marks.push(mark);
    }
}

/// While the threshold is being found, only the survivor space and the old generation hold anything. The chart of ages
/// takes the room of the other spaces.
fn with_the_ages(moment: &Moment, view: &View, viewport: Viewport) -> Drawing {
    let is_wide = viewport.width >= WIDE;
    let (width, extent) =
        if is_wide { (viewport.width * 0.52, Extent::SurvivorsAndOld) } else { (viewport.width, Extent::Survivors) };
    let mut drawing = memory(moment, view, Viewport { width, ..viewport }, extent);
    drawing.width = viewport.width;
    let list = moment.survivor_list();
    let (Some(run), Some(Event::Threshold(event))) = (list.as_ref().and_then(|list| list.run.as_ref()), moment.event)
    else {
        return drawing;
    };
    let step = run.steps.events().find(|(_, theirs)| *theirs == event).map_or(0, |(step, _)| step);
    let corner = if is_wide { (width + GAP, 0.0) } else { (0.0, drawing.height) };
    let room = Viewport {
        width: viewport.width - corner.0,
        height: (viewport.height - corner.1).max(LEAST_CHART_HEIGHT),
        ..viewport
    };
    let mut chart = Drawing::new(room, &[]);
    let area = ChartArea { title: 11.0, right: room.width - room.margin(), baseline: room.height - 26.0 };
    chart.heading("title", (room.margin(), area.title), "Copied bytes by age, as a running total");
    ages::draw(&mut chart, &run.at(step), room, area, None);
    embed(&mut drawing, chart, corner, "-chart");
    drawing
}

/// Draws the run beside that of another collector, which is as far through the same statement.
fn two_collectors(moment: &Moment, other: Collector, view: &View, viewport: Viewport) -> Drawing {
    let is_wide = viewport.width >= WIDE;
    let (width, height) =
        if is_wide { ((viewport.width - GAP) / 2.0, viewport.height) } else { (viewport.width, viewport.height / 2.0) };
    let room = Viewport { width, height: height - NAME, editing: false, ..viewport };
    let mut drawing = Drawing { height: 0.0, ..Drawing::new(viewport, LEGEND) };
    let other_run = moment.run.under(other);
    let theirs = (*other_run).as_ref().map(|run| run.at(moment.run.matching_step(moment.step, run)));
    for (side, collector, suffix) in [(Ok(moment), moment.collector(), ""), (theirs.as_ref(), other, "-beside")] {
        let corner = match suffix {
            "" => (0.0, 0.0),
            _ if is_wide => (width + GAP, 0.0),
            _ => (0.0, drawing.height + 6.0),
        };
        let state = side.map_or_else(|error| error.to_string(), state_of_memory);
        let name = format!("{}: {state}", collector.label());
        drawing.heading(
            &format!("name{suffix}"),
            (corner.0 + room.margin(), corner.1 + 11.0),
            &fitted(&name, SMALL * 0.85, width),
        );
        drawing.description += &format!("{name}. ");
        drawing.height = drawing.height.max(corner.1 + NAME);
        if let Ok(side) = side {
            let part = memory(side, view, room, Extent::Everything);
            drawing.description += &part.description;
            embed(&mut drawing, part, (corner.0, corner.1 + NAME), suffix);
        }
    }
    drawing
}
