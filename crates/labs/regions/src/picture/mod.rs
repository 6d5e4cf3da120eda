//! The constraint graph, with the lifetimes as bars beside a short program or else as a grid, and the reason for one
//! point.

mod cell;
mod explanation;
mod graph;
mod grid;
mod layered;
mod notes;
mod plan;
pub mod program;
pub mod program_words;
mod state;

use super::form::REGIONS;
use super::input::Strategy;
use super::snapshot::Snapshot;
use super::view::{BRUSH, Brush, POSITIONS, SHOW, Unfolded, View, WHY};
use faultline_base::number::compact;
use faultline_base::words::{count, listed_of};
use faultline_base::{Edit, Value};
use faultline_core::picture::{Drawing, LegendEntry, SMALL, Style, Tone, Vec2, Viewport, fitted, legend, text_width};
use plan::Plan;
use program::Program;
use state::PictureState;

const LEGEND: &[LegendEntry] = &[
    legend(Tone::NOW, "now", "The constraint that is being applied, and the points that it carries in this step."),
    legend(Tone::HELD, "in the lifetime", "A point that the lifetime contains: its own, or one from a constraint."),
    legend(
        Tone::BROKEN.void().plain(),
        "must end before",
        "A point that the lifetime must not contain, such as where the borrowed value is dropped.",
    ),
    legend(Tone::BROKEN, "conflict", "A point that the lifetime contains, though it must end before it."),
];
const HEADING: f64 = 26.0;
/// The height of a graph with one row of lifetimes.
const LEAST_GRAPH: f64 = 90.0;

pub fn draw(snapshot: &Snapshot, view: &View, viewport: Viewport) -> Drawing {
    let picture = PictureState::new(snapshot, view, viewport);
    let mut drawing = Drawing::new(viewport, LEGEND);
    let plan = match Program::new(snapshot.history, view).filter(|_| !viewport.editing) {
        Some(program) => program_above_graph(&mut drawing, &picture, &program),
        None => graph_above_grid(&mut drawing, &picture),
    };
    switches(&mut drawing, &picture, view);
    drawing.is_partial = !plan.is_whole;
    drawing.description = describe(&picture, &plan.regions());
    drawing.editing_help =
        "Drag a lifetime to move it. Drag or press its →, then the lifetime that outlives it.".into();
    drawing
}

fn program_above_graph(drawing: &mut Drawing, picture: &PictureState, program: &Program) -> Plan {
    let (viewport, margin) = (picture.viewport, picture.viewport.margin());
    let (right, bottom) = program.draw(drawing, picture);
    let offered = (viewport.width - 2.0 * margin, (viewport.height - bottom - HEADING).max(LEAST_GRAPH));
    let plan = Plan::new(picture, offered, offered.1);
    (drawing.width, drawing.height) = (plan.area.0 + 2.0 * margin, bottom + HEADING + plan.area.1);
    heading(drawing, picture, &plan, (margin, bottom + 16.0));
    graph::draw(drawing, picture, &plan, (margin, bottom + HEADING));

    let (left, room) = (right + 16.0, viewport.width - margin - right - 16.0);
    let has_reason = picture.is_chosen || !picture.shown_chain().is_empty();
    match room {
        280.0.. if has_reason => drop(explanation::draw(drawing, picture, (left, 4.0), room, bottom)),
        200.0.. if !picture.is_chosen => program.remark(drawing, picture, left, room),
        _ => explain_below(drawing, picture),
    }
    plan
}

fn graph_above_grid(drawing: &mut Drawing, picture: &PictureState) -> Plan {
    let (viewport, brush) = (picture.viewport, picture.notes.view.brush);
    let (margin, regions) = (viewport.margin(), picture.history.instance.graph.regions);
    let least = |rows: usize| grid::height(rows).max(if viewport.is_narrow() { 0.0 } else { 130.0 });
    let offered = (viewport.width - 2.0 * margin, (viewport.height - least(regions) - HEADING).max(LEAST_GRAPH));
    // A graph that needs more room takes it from the grid, which then shows fewer rows.
    let plan = Plan::new(picture, offered, (viewport.height - least(regions.min(3)) - HEADING).max(offered.1));
    let (width, top) = (plan.area.0, HEADING + plan.area.1);
    let room = viewport.height * (width / offered.0) - top;
    let rows = (regions.min(3)..=regions.min(grid::MOST_ROWS)).rfind(|&rows| grid::height(rows) <= room).unwrap_or(3);
    let lower = least(rows).max(viewport.height - top);
    (drawing.width, drawing.height) = (width + 2.0 * margin, top + lower);
    heading(drawing, picture, &plan, (margin, 13.0));
    graph::draw(drawing, picture, &plan, (margin, HEADING));

    let grid_width = if viewport.is_narrow() { width } else { width * 0.57 };
    grid::draw(drawing, picture, (&plan.regions(), rows), (margin, top), grid_width, brush);
    let beside = (margin + grid_width + 22.0, top);
    let bottom = match (viewport.editing, viewport.is_narrow()) {
        (true, true) => brushes(drawing, (margin, drawing.height + 4.0), brush),
        (true, false) => brushes(drawing, beside, brush),
        (false, false) if !viewport.conceals => {
            top + explanation::draw(drawing, picture, beside, width - grid_width - 22.0, lower)
        }
        (false, _) => {
            explain_below(drawing, picture);
            0.0
        }
    };
    drawing.height = drawing.height.max(bottom);
    plan
}

/// Where there is no room beside the picture, only a reason that the user asked for is given.
fn explain_below(drawing: &mut Drawing, picture: &PictureState) {
    if picture.is_chosen && !picture.viewport.conceals {
        let (margin, top) = (picture.viewport.margin(), drawing.height + 4.0);
        drawing.height = top + explanation::draw(drawing, picture, (margin, top), drawing.width - 2.0 * margin, 260.0);
    }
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
    format!("Lifetimes: {held}. {why} {}", because.join("; "))
}

fn heading(drawing: &mut Drawing, picture: &PictureState, plan: &Plan, at: Vec2) {
    let history = picture.history;
    if picture.viewport.editing {
        drawing.button("add", (at.0, at.1 + 2.0), "+ Lifetime", false, Edit::AddRow(REGIONS.key.into()));
    } else if history.strategy == Strategy::Worklist {
        drawing.heading("title", at, "Queue");
        let (queue, mut x) = (history.queue(picture.step), at.0 + 54.0);
        for (place, &(region, joined)) in queue.iter().enumerate() {
            let name = fitted(&history.instance.region(region).to_string(), 1.0, 6.0);
            let width = text_width(&name, 14.0) + 14.0;
            if x + width > drawing.width - 56.0 {
                drawing.mark("more", 0, (x, at.1), Tone::NEUTRAL).text(
                    (0.0, 0.0),
                    SMALL,
                    Style::START | Style::MUTED,
                    &format!("+{}", compact((queue.len() - place) as u64)),
                );
                break;
            }
            let mark = drawing.mark(
                "queued",
                region as usize,
                (x + width / 2.0, at.1),
                if joined as usize == picture.step { Tone::NOW } else { Tone::NEUTRAL },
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
            &format!("{} of {}", plan.nodes.len(), count(history.instance.graph.regions, "lifetime")),
        );
    } else {
        let long = drawing.width >= 600.0;
        drawing.heading(
            "title",
            at,
            if long {
                "Constraints: points flow along each arrow, into the lifetime that outlives the other"
            } else {
                "Points flow along the arrows"
            },
        );
    }
}

/// The buttons that choose what a cell toggles. Gives their bottom.
fn brushes(drawing: &mut Drawing, (left, top): Vec2, chosen: Brush) -> f64 {
    drawing.heading("brushes", (left, top + 10.0), "Pressing a cell toggles");
    Brush::ALL.into_iter().fold(top + 24.0, |y, brush| {
        let (field, choose) = (brush.field(), Edit::View(BRUSH.key.into(), brush.field().key.into()));
        drawing.button(field.key, (left, y + 14.0), field.label, brush == chosen, choose);
        y + 30.0
    })
}
