//! Draws the constraint graph, the lifetimes, and the reason for one point. The lifetimes are bars beside the program
//! if there is a short one, and otherwise a grid.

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

use super::schema::LIFETIMES;
use super::snapshot::Snapshot;
use super::strategy::Strategy;
use super::view::{BRUSH, Brush, POSITIONS, SHOW, Unfolded, View, WHY};
use faultline_base::number::compact;
use faultline_base::words::{count, listed_of};
use faultline_base::{Edit, Value};
use faultline_core::picture::{
    Drawing, LegendEntry, Parts, SMALL, Style, Tone, Vec2, Viewport, fitted, legend, text_width,
};
use plan::GraphPlan;
use program::ShortProgram;
use state::PictureState;

const LEGEND: &[LegendEntry] = &[
    legend(Tone::NOW, "now", "The constraint that is being applied, and the points that it carries in this step."),
    legend(Tone::HELD, "in the lifetime", "A point that the lifetime contains: its own, or one from a constraint."),
    legend(
        Tone::BROKEN.void().plain(),
        "must end before",
        "A point that the lifetime must not contain, such as where the borrowed value is dropped.",
    ),
    legend(Tone::BROKEN, "conflict", "The lifetime must end before this point, and yet contains it."),
];
const HEADING: f64 = 26.0;
/// The height of a graph with one row of lifetimes.
const LEAST_GRAPH: f64 = 90.0;

pub fn draw(snapshot: &Snapshot, view: &View, viewport: Viewport) -> Drawing {
    let picture = PictureState::new(snapshot, view, viewport);
    let mut drawing = Drawing::new(viewport, LEGEND);
    let plan = match ShortProgram::new(snapshot.history, view).filter(|_| !viewport.editing) {
        Some(program) => program_above_graph(&mut drawing, &picture, &program),
        None => graph_above_grid(&mut drawing, &picture),
    };
    switches(&mut drawing, &picture, view);
    drawing.is_partial = !plan.is_whole;
    drawing.description = describe(&picture, &plan.lifetimes());
    drawing.editing_help =
        "Drag a lifetime to move it. To add a constraint, press its →, and then the lifetime that must outlive it."
            .into();
    drawing
}

fn program_above_graph(drawing: &mut Drawing, picture: &PictureState, program: &ShortProgram) -> GraphPlan {
    let viewport = picture.viewport;
    let margin = picture.viewport.margin();
    let (right, bottom) = program.draw(drawing, picture);
    let offered = (viewport.width - 2.0 * margin, (viewport.height - bottom - HEADING).max(LEAST_GRAPH));
    let plan = GraphPlan::new(picture, offered, offered.1);
    (drawing.width, drawing.height) = (plan.area.0 + 2.0 * margin, bottom + HEADING + plan.area.1);
    if !viewport.shows(Parts::GRAPH) {
        return plan;
    }
    heading(drawing, picture, &plan, (margin, bottom + 16.0));
    graph::draw(drawing, picture, &plan, (margin, bottom + HEADING));

    let left = right + 16.0;
    let room = viewport.width - margin - right - 16.0;
    let has_reason = picture.is_chosen || !picture.shown_chain().is_empty();
    match room {
        280.0.. if has_reason => drop(explanation::draw(drawing, picture, (left, 4.0), room, bottom)),
        200.0.. if !picture.is_chosen => program.remark(drawing, picture, left, room),
        _ => explain_below(drawing, picture),
    }
    plan
}

fn graph_above_grid(drawing: &mut Drawing, picture: &PictureState) -> GraphPlan {
    let viewport = picture.viewport;
    let brush = picture.notes.view.brush;
    let margin = viewport.margin();
    let lifetimes = picture.history.instance.graph.lifetimes;
    let least = |rows: usize| grid::height(rows).max(if viewport.is_narrow() { 0.0 } else { 130.0 });
    let offered = (viewport.width - 2.0 * margin, (viewport.height - least(lifetimes) - HEADING).max(LEAST_GRAPH));
    // A graph that needs more room takes it from the grid, which then shows fewer rows.
    let plan = GraphPlan::new(picture, offered, (viewport.height - least(lifetimes.min(3)) - HEADING).max(offered.1));
    let width = plan.area.0;
    let top = HEADING + plan.area.1;
    let room = viewport.height * (width / offered.0) - top;
    let rows =
        (lifetimes.min(3)..=lifetimes.min(grid::MOST_ROWS)).rfind(|&rows| grid::height(rows) <= room).unwrap_or(3);
    let lower = least(rows).max(viewport.height - top);
    (drawing.width, drawing.height) = (width + 2.0 * margin, top + lower);
    heading(drawing, picture, &plan, (margin, 13.0));
    graph::draw(drawing, picture, &plan, (margin, HEADING));

    let grid_width = if viewport.is_narrow() { width } else { width * 0.57 };
    grid::draw(drawing, picture, (&plan.lifetimes(), rows), (margin, top), grid_width, brush);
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

/// Explains a point under the picture, for when there is no room beside it. Only a point that the user asked about is
/// explained there.
fn explain_below(drawing: &mut Drawing, picture: &PictureState) {
    if picture.is_chosen && !picture.viewport.conceals {
        let margin = picture.viewport.margin();
        let top = drawing.height + 4.0;
        drawing.height = top + explanation::draw(drawing, picture, (margin, top), drawing.width - 2.0 * margin, 260.0);
    }
}

fn switches(drawing: &mut Drawing, picture: &PictureState, view: &View) {
    if view.why.is_some() {
        drawing.switch("Follow the run", false, WHY.key, Value::Null);
    }
    if view.positions.is_some() {
        drawing.switch("Tidy", false, POSITIONS.key, Value::Null);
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

/// Describes the picture for those who cannot see it.
fn describe(picture: &PictureState, shown: &[u32]) -> String {
    let lifetimes = picture.history.instance.graph.lifetimes;
    let (why, because) = explanation::words(picture, 12);
    let because: Vec<String> = because.into_iter().map(|line| line.1).collect();
    let held = listed_of(
        shown.iter().map(|&lifetime| format!("({})", picture.describe_lifetime(lifetime))).collect(),
        lifetimes,
    );
    format!("Lifetimes: {held}. {why} {}", because.join("; "))
}

fn heading(drawing: &mut Drawing, picture: &PictureState, plan: &GraphPlan, at: Vec2) {
    let history = picture.history;
    if picture.viewport.editing {
        drawing.button("add", (at.0, at.1 + 2.0), "+ Lifetime", false, Edit::AddRow(LIFETIMES.key.into()));
    } else if history.strategy == Strategy::Worklist {
        drawing.heading("title", at, "Queue");
        let queue = history.queue(picture.step);
        let mut x = at.0 + 54.0;
        for (place, &(lifetime, joined)) in queue.iter().enumerate() {
            let name = fitted(&history.instance.lifetime(lifetime).to_string(), 1.0, 6.0);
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
                lifetime as usize,
                (x + width / 2.0, at.1),
                if joined as usize == picture.step { Tone::NOW } else { Tone::NEUTRAL },
            );
            mark.pill(&name, 14.0).stands_for(history.instance.lifetime(lifetime).token(), String::new());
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
            &format!("{} of {}", plan.nodes.len(), count(history.instance.graph.lifetimes, "lifetime")),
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

/// Draws the buttons that choose what pressing a cell toggles, and returns the y of their bottom edge.
fn brushes(drawing: &mut Drawing, (left, top): Vec2, chosen: Brush) -> f64 {
    drawing.heading("brushes", (left, top + 10.0), "Pressing a cell toggles");
    let mut y = top + 24.0;
    for brush in Brush::ALL {
        let field = brush.field();
        drawing.button(
            field.key,
            (left, y + 14.0),
            field.label,
            brush == chosen,
            Edit::View(BRUSH.key.into(), field.key.into()),
        );
        y += 30.0;
    }
    y
}
