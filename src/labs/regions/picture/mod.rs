//! The graph, and under it the grid and the reason for one point.

mod graph;
mod grid;
mod layered;
mod moment;
mod names;
mod notes;
mod plan;
mod reason;

pub use names::NaturalOrder;
pub use reason::{Reason, borrow_error, chosen_region};

use super::algorithm::Strategy;
use super::run::Solved;
use crate::engine::Value;
use crate::engine::drawing::{Drawing, Meaning, Point, Viewport, fitted, text_width};
use crate::engine::edit::Edit;
use crate::engine::form::{Field, Kind, Rows, Shape, column};
use crate::engine::words::{compact, count, listed_of};
use moment::Moment;
use notes::Notes;
use plan::Plan;

pub static WHY: Field = Field::new(
    "why",
    "Why",
    "The chosen region, and the point that is explained.",
    Shape::Rows(Rows {
        required: 1,
        ..Rows::new("choice", &[column("region", Kind::Text), column("point", Kind::Name)])
    }),
);
pub static POSITIONS: Field = Field::new(
    "positions",
    "Positions",
    "Where regions were moved to, in thousandths of the graph’s width and height.",
    Shape::Rows(Rows::new(
        "position",
        &[column("region", Kind::Text), column("x", Kind::Number), column("y", Kind::Number)],
    )),
);
pub static SHOW: Field = Field::new("show", "Show", "all: nothing of a dump is folded away", Shape::Single(Kind::Text));
pub static BRUSH: Field =
    Field::new("brush", "Brush", "The kind of point that the grid toggles.", Shape::Single(Kind::Text));

const LEGEND: &[Meaning] = &[
    ("now", "now", "The link that is being followed, and the points that it carries in this step."),
    (
        "held",
        "held",
        "A point that the region holds: its own (D, a demand, or U, a universal point), or one that came along a link, with the number of that pass.",
    ),
    (
        "broken void plain",
        "forbidden",
        "A point that the region must not hold, such as where the borrowed value is dropped.",
    ),
    ("broken", "broken", "A forbidden point that is held, or a link that does not hold when the passes have stopped."),
];
const HEADING: f64 = 28.0;
pub fn draw(run: &Solved, step: usize, view: &Value, viewport: Viewport) -> Drawing {
    let moment = Moment::new(run, step, view, viewport);
    let mut drawing = Drawing::new(viewport, LEGEND);
    let (margin, regions) = (viewport.margin(), run.input.graph.regions);
    let least = |rows: usize| grid::height(rows).max(if viewport.is_narrow() { 0.0 } else { 130.0 });
    let offered = (viewport.width - 2.0 * margin, (viewport.height - least(regions) - HEADING).max(150.0));
    // A graph that needs more room takes it from the grid, which then shows fewer rows.
    let tallest = if viewport.scrolls { offered.1 + 200.0 } else { viewport.height - least(regions.min(3)) - HEADING };
    let plan = Plan::new(run, view, &moment.notes, &moment.focus(), offered, tallest.max(offered.1), viewport.detail);
    let (width, top) = (plan.area.0, HEADING + plan.area.1);
    let room = viewport.height * (width / offered.0).max(1.1) - top;
    let rows = (regions.min(3)..=regions.min(grid::MOST_ROWS))
        .rfind(|&rows| viewport.scrolls || grid::height(rows) <= room)
        .unwrap_or(3);
    let lower = least(rows).max(viewport.height - top);
    (drawing.width, drawing.height, drawing.is_partial) = (width + 2.0 * margin, top + lower, !plan.is_whole);

    heading(&mut drawing, &moment, &plan, (margin, 13.0));
    graph::draw(&mut drawing, &moment, &plan, (margin, HEADING));
    let shown: Vec<u32> = plan.nodes.iter().map(|node| node.region).collect();
    let brush =
        grid::BRUSHES.into_iter().find(|brush| view.get(BRUSH.key).text() == Some(brush)).unwrap_or(grid::BRUSHES[0]);
    let grid_width = if viewport.is_narrow() { width } else { width * 0.57 };
    grid::draw(&mut drawing, &moment, (&shown, rows), (margin, top), grid_width, brush);

    let (aside, room) = if viewport.is_narrow() {
        ((margin, drawing.height + 4.0), width)
    } else {
        ((margin + grid_width + 22.0, top), width - grid_width - 22.0)
    };
    let bottom = match viewport.editing {
        true => aside.1 + brushes(&mut drawing, aside, brush),
        false if viewport.conceals || (viewport.is_narrow() && !moment.is_chosen) => 0.0,
        false => {
            aside.1 + reason::draw(&mut drawing, &moment, aside, room, if viewport.is_narrow() { 260.0 } else { lower })
        }
    };
    drawing.height = drawing.height.max(bottom);

    for (option, label) in
        [(&WHY, "Follow the run"), (&POSITIONS, "Tidy")].into_iter().filter(|(option, _)| view.has(option.key))
    {
        drawing.switch(label, false, option.key, Value::Null);
    }
    if moment.notes.implied.is_some() {
        drawing.switch("Unfold", moment.notes.shows_all, SHOW.key, (!moment.notes.shows_all).then_some("all").into());
    }
    let (why, because) = reason::words(&moment, 12);
    let because: Vec<String> = because.into_iter().map(|line| line.1).collect();
    let held =
        listed_of(shown.iter().map(|&region| format!("({})", moment.describe_region(region))).collect(), regions);
    drawing.description = format!("Regions: {held}. {why} {}", because.join("; "));
    drawing.editing_help = "Drag a region to move it. Drag or press its →, then the region that must contain it.";
    drawing
}

fn heading(drawing: &mut Drawing, moment: &Moment, plan: &Plan, at: Point) {
    let run = moment.run;
    if moment.viewport.editing {
        drawing.button("add", (at.0, at.1 + 2.0), "+ Region", false, Edit::Tool("add-region", Value::Null));
    } else if run.strategy == Strategy::Worklist {
        drawing.heading("title", at, "Queue");
        let (queue, mut x) = (run.queue(moment.step), at.0 + 54.0);
        for (place, &(region, joined)) in queue.iter().enumerate() {
            let name = fitted(&run.input.region(region).to_string(), 1.0, 6.0);
            let width = text_width(&name, 14.0) + 14.0;
            if x + width > drawing.width - 56.0 {
                drawing.mark("more", 0, (x, at.1), "").text(
                    (0.0, 0.0),
                    13.0,
                    "start muted",
                    &format!("+{}", compact((queue.len() - place) as u64)),
                );
                break;
            }
            let mark = drawing.mark(
                "queued",
                region as usize,
                (x + width / 2.0, at.1),
                if joined as usize == moment.step { "now" } else { "ink plain" },
            );
            mark.pill(&name, 14.0).stands_for(run.input.region(region).token(), String::new());
            x += width;
        }
        drawing.mark("empty", 0, (x, at.1), "").text(
            (0.0, 0.0),
            14.0,
            "start muted",
            if queue.is_empty() { "empty" } else { "" },
        );
    } else if !plan.is_whole {
        drawing.heading("title", at, &format!("{} of {}", plan.nodes.len(), count(run.input.graph.regions, "region")));
    } else {
        let long = drawing.width >= 600.0;
        drawing.heading(
            "title",
            at,
            if long {
                "Points flow along the arrows, into the region that must contain them"
            } else {
                "Points flow along the arrows"
            },
        );
    }
}

/// Gives the height that they took.
fn brushes(drawing: &mut Drawing, (left, top): Point, chosen: &str) -> f64 {
    drawing.heading("brushes", (left, top + 10.0), "A cell toggles");
    grid::BRUSHES.into_iter().fold(left, |x, brush| {
        x + 4.0 + drawing.button(brush, (x, top + 38.0), brush, brush == chosen, Edit::View(BRUSH.key, brush.into()))
    });
    56.0
}
