//! The graph, and under it the grid and the reason for one point.

mod explanation;
mod graph;
mod grid;
mod layered;
mod notes;
mod plan;
pub mod program_words;
mod state;

use super::form::REGIONS;
use super::input::Strategy;
use super::snapshot::Snapshot;
use super::view::{BRUSH, Brush, POSITIONS, SHOW, Unfolded, View, WHY};
use crate::base::number::compact;
use crate::base::words::{count, listed_of};
use crate::base::{Edit, Value};
use crate::picture::{Drawing, LegendEntry, Style, Tone, Vec2, Viewport, fitted, legend, text_width};
use plan::Plan;
use state::PictureState;

const LEGEND: &[LegendEntry] = &[
    legend(Tone::NOW, "now", "The link that is being followed, and the points that it carries in this step."),
    legend(
        Tone::HELD,
        "held",
        "A point that the region holds: its own (D, a demand, or U, a universal point), or one that came along a link, with the number of that pass.",
    ),
    legend(
        Tone::BROKEN.void().plain(),
        "forbidden",
        "A point that the region must not hold, such as where the borrowed value is dropped.",
    ),
    legend(
        Tone::BROKEN,
        "broken",
        "A forbidden point that is held, or a link that does not hold when the passes have stopped.",
    ),
];
const HEADING: f64 = 28.0;
pub fn draw(snapshot: &Snapshot, view: &View, viewport: Viewport) -> Drawing {
    let (history, picture) = (snapshot.history, PictureState::new(snapshot, view, viewport));
    let mut drawing = Drawing::new(viewport, LEGEND);
    let (margin, regions) = (viewport.margin(), history.instance.graph.regions);
    let least = |rows: usize| grid::height(rows).max(if viewport.is_narrow() { 0.0 } else { 130.0 });
    let offered = (viewport.width - 2.0 * margin, (viewport.height - least(regions) - HEADING).max(150.0));
    // A graph that needs more room takes it from the grid, which then shows fewer rows.
    let tallest = viewport.height - least(regions.min(3)) - HEADING;
    let plan =
        Plan::new(history, view, &picture.notes, &picture.centre(), offered, tallest.max(offered.1), viewport.detail);
    let (width, top) = (plan.area.0, HEADING + plan.area.1);
    let room = viewport.height * (width / offered.0).max(1.1) - top;
    let rows = (regions.min(3)..=regions.min(grid::MOST_ROWS)).rfind(|&rows| grid::height(rows) <= room).unwrap_or(3);
    let lower = least(rows).max(viewport.height - top);
    (drawing.width, drawing.height, drawing.is_partial) = (width + 2.0 * margin, top + lower, !plan.is_whole);

    heading(&mut drawing, &picture, &plan, (margin, 13.0));
    graph::draw(&mut drawing, &picture, &plan, (margin, HEADING));
    let shown: Vec<u32> = plan.nodes.iter().map(|node| node.region).collect();

    let grid_width = if viewport.is_narrow() { width } else { width * 0.57 };
    grid::draw(&mut drawing, &picture, (&shown, rows), (margin, top), grid_width, view.brush);

    let (corner, room) = if viewport.is_narrow() {
        ((margin, drawing.height + 4.0), width)
    } else {
        ((margin + grid_width + 22.0, top), width - grid_width - 22.0)
    };
    let bottom = match viewport.editing {
        true => corner.1 + brushes(&mut drawing, corner, view.brush),
        false if viewport.conceals || (viewport.is_narrow() && !picture.is_chosen) => 0.0,
        false => {
            corner.1
                + explanation::draw(
                    &mut drawing,
                    &picture,
                    corner,
                    room,
                    if viewport.is_narrow() { 260.0 } else { lower },
                )
        }
    };
    drawing.height = drawing.height.max(bottom);

    switches(&mut drawing, &picture, view);
    drawing.description = describe(&picture, &shown);
    drawing.editing_help =
        "Drag a region to move it. Drag or press its →, then the region that must contain it.".into();
    drawing
}

fn switches(drawing: &mut Drawing, picture: &PictureState, view: &View) {
    for (option, label) in [
        (view.why.is_some().then_some(&WHY), "Follow the run"),
        (view.positions.is_some().then_some(&POSITIONS), "Tidy"),
    ] {
        if let Some(option) = option {
            drawing.switch(label, false, option.key, Value::Null);
        }
    }
    if picture.notes.implied.is_some() {
        drawing.switch(
            "Unfold",
            picture.notes.shows_all,
            SHOW.key,
            Value::of(&(!picture.notes.shows_all).then_some(Unfolded::All)),
        );
    }
}

/// For those who cannot see the picture.
fn describe(picture: &PictureState, shown: &[u32]) -> String {
    let regions = picture.history.instance.graph.regions;
    let (why, because) = explanation::words(picture, 12);
    let because: Vec<String> = because.into_iter().map(|line| line.1).collect();
    let held =
        listed_of(shown.iter().map(|&region| format!("({})", picture.describe_region(region))).collect(), regions);
    format!("Regions: {held}. {why} {}", because.join("; "))
}

fn heading(drawing: &mut Drawing, picture: &PictureState, plan: &Plan, at: Vec2) {
    let history = picture.history;
    if picture.viewport.editing {
        drawing.button("add", (at.0, at.1 + 2.0), "+ Region", false, Edit::AddRow(REGIONS.key.into()));
    } else if history.strategy == Strategy::Worklist {
        drawing.heading("title", at, "Queue");
        let (queue, mut x) = (history.queue(picture.step), at.0 + 54.0);
        for (place, &(region, joined)) in queue.iter().enumerate() {
            let name = fitted(&history.instance.region(region).to_string(), 1.0, 6.0);
            let width = text_width(&name, 14.0) + 14.0;
            if x + width > drawing.width - 56.0 {
                drawing.mark("more", 0, (x, at.1), Tone::NEUTRAL).text(
                    (0.0, 0.0),
                    13.0,
                    Style::START | Style::MUTED,
                    &format!("+{}", compact((queue.len() - place) as u64)),
                );
                break;
            }
            let mark = drawing.mark(
                "queued",
                region as usize,
                (x + width / 2.0, at.1),
                if joined as usize == picture.step { Tone::NOW } else { Tone::INK.plain() },
            );
            mark.pill(&name, 14.0).stands_for(history.instance.region(region).token(), String::new());
            x += width;
        }
        drawing.mark("empty", 0, (x, at.1), Tone::NEUTRAL).text(
            (0.0, 0.0),
            14.0,
            Style::START | Style::MUTED,
            if queue.is_empty() { "empty" } else { "" },
        );
    } else if !plan.is_whole {
        drawing.heading(
            "title",
            at,
            &format!("{} of {}", plan.nodes.len(), count(history.instance.graph.regions, "region")),
        );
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

/// The buttons that choose what a cell toggles. Gives the height that they took.
fn brushes(drawing: &mut Drawing, (left, top): Vec2, chosen: Brush) -> f64 {
    drawing.heading("brushes", (left, top + 10.0), "A cell toggles");
    Brush::ALL.into_iter().fold(left, |x, brush| {
        let choose = Edit::View(BRUSH.key.into(), brush.key().into());
        x + 4.0 + drawing.button(brush.key(), (x, top + 38.0), brush.key(), brush == chosen, choose)
    });
    56.0
}
