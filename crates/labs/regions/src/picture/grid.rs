//! Draws a grid of lifetimes and points, which shows which lifetime contains which point, and since when.

use super::cell::PointCell;
use super::state::PictureState;
use crate::strategy::Strategy;
use faultline_base::{Edit, Name};

use crate::view::Brush;
use faultline_core::picture::{Drawing, Hue, SMALL, Style, Tone, Vec2, fitted, text_width};

pub const MOST_ROWS: usize = 8;
const HEADER: f64 = 44.0;

fn row_height(rows: usize) -> f64 {
    match rows {
        ..=3 => 30.0,
        4 => 31.0,
        5 => 28.0,
        _ => 24.0,
    }
}

pub fn height(lifetimes: usize) -> f64 {
    HEADER + lifetimes.min(MOST_ROWS) as f64 * row_height(lifetimes) + 4.0
}

/// Returns a range of `count` positions out of `total` that includes `wanted`. The range moves a page at a time, so
/// that it seldom moves.
fn window(total: usize, count: usize, wanted: usize) -> std::ops::Range<usize> {
    let count = count.clamp(1, total.max(1));
    let start = (wanted / count * count).min(total.saturating_sub(count));
    start..(start + count).min(total)
}

/// A point's number and its name. While editing, the last column is for a new point, and has no number.
type PointColumn = (Option<u32>, Name);

struct PointGrid<'a> {
    picture: &'a PictureState<'a>,
    columns: Vec<PointColumn>,
    /// The left edge of the first column.
    left: f64,
    pitch: f64,
    row_height: f64,
    /// The kind of point that a press toggles while editing.
    brush: Brush,
}

/// Draws the grid, with rows for at most `most_rows` of `lifetimes`.
pub fn draw(
    drawing: &mut Drawing,
    picture: &PictureState,
    (lifetimes, most_rows): (&[u32], usize),
    (left, top): Vec2,
    width: f64,
    brush: Brush,
) {
    let instance = &picture.history.instance;
    let rows = visible_rows(picture, lifetimes, most_rows);
    let name_width = |&lifetime: &u32| text_width(&instance.lifetime(lifetime).to_string(), SMALL) + 10.0;
    let gutter = rows.iter().map(name_width).fold(30.0, f64::max).min(84.0);
    let columns = visible_columns(picture, width - gutter);
    let pitch = ((width - gutter) / columns.len().max(1) as f64).min(92.0);
    let grid = PointGrid { picture, columns, left: left + gutter, pitch, row_height: row_height(most_rows), brush };

    drawing.heading("grid", (left, top + 10.0), grid.title(rows.len(), width));
    grid.header(drawing, top + HEADER - 11.0);
    for (row, &lifetime) in rows.iter().enumerate() {
        let name = instance.lifetime(lifetime);
        let y = top + HEADER + (row as f64 + 0.5) * grid.row_height;
        let mark = drawing.mark("row", row, (left, y), Tone::NEUTRAL);
        mark.text((0.0, 0.0), SMALL, Style::START | Style::MONO, &fitted(&name.to_string(), SMALL, gutter - 6.0));
        mark.stands_for(name.token(), String::new());
        for column in 0..grid.columns.len() {
            grid.draw_cell(drawing, (row, column), lifetime, y);
        }
    }
}

/// Returns the lifetimes around the one that is explained, or else around the one that the step is about.
fn visible_rows<'a>(picture: &PictureState, lifetimes: &'a [u32], most: usize) -> &'a [u32] {
    let explained = picture.reason.as_ref().map(|reason| reason.lifetime).filter(|_| picture.is_chosen);
    let wanted = explained.or(picture.active_lifetime());
    &lifetimes
        [window(lifetimes.len(), most, lifetimes.iter().position(|&lifetime| Some(lifetime) == wanted).unwrap_or(0))]
}

/// Returns as many columns as fit, around the point that is explained.
fn visible_columns(picture: &PictureState, width: f64) -> Vec<PointColumn> {
    let instance = &picture.history.instance;
    let order = picture.order;
    let editing = picture.viewport.editing;
    let wanted = picture.reason.as_ref().map_or(0, |reason| order.rank[reason.point as usize] as usize);
    let nearby = order.points.iter().skip(wanted.saturating_sub(6)).take(12);
    let widest = nearby.map(|&point| text_width(&instance.point(point).to_string(), SMALL) + 6.0).fold(26.0, f64::max);
    let fitting = ((width / widest.min(90.0)) as usize).saturating_sub(editing.into());
    let shown = order.points[window(instance.points.len(), fitting, wanted)].iter();
    let new = editing.then(|| match instance.points.iter().rfind(|point| matches!(point, Name::Number(_))) {
        Some(Name::Number(largest)) => (None, Name::Number(largest + 1)),
        _ => (None, Name::Number(1)),
    });
    shown.map(|&point| (Some(point), instance.point(point).clone())).chain(new).collect()
}

impl PointGrid<'_> {
    fn middle(&self, column: usize) -> f64 {
        self.left + (column as f64 + 0.5) * self.pitch
    }

    fn title(&self, rows: usize, width: f64) -> &'static str {
        let history = self.picture.history;
        let points = self.columns.iter().filter(|(point, _)| point.is_some()).count();
        match history.strategy {
            _ if self.columns.is_empty() => "There are no points",
            _ if points < history.instance.points.len() || rows < history.instance.graph.lifetimes => {
                "Some of the points in each lifetime"
            }
            _ if width < 380.0 => "The points in each lifetime",
            Strategy::Passes if !history.log.passes.is_empty() => "The points in each lifetime, and since which pass",
            _ => "The points in each lifetime, and since which step",
        }
    }

    fn header(&self, drawing: &mut Drawing, y: f64) {
        for (column, (point, name)) in self.columns.iter().enumerate() {
            let long = format!("{} {name}", if point.is_some() { "point" } else { "new" });
            let fits = text_width(&long, SMALL) * 0.9 < self.pitch && matches!(name, Name::Number(_));
            let label = if fits { long } else { fitted(&name.to_string(), SMALL, self.pitch) };
            let mark = drawing.mark("point", column, (self.middle(column), y), Tone::NEUTRAL);
            mark.text((0.0, 0.0), SMALL, Style::MUTED, &label).stands_for(format!("p{}", name.token()), String::new());
        }
    }

    fn draw_cell(&self, drawing: &mut Drawing, (row, column): (usize, usize), lifetime: u32, y: f64) {
        let Self { picture, pitch, row_height, brush, .. } = *self;
        let (point, point_name) = &self.columns[column];
        let name = picture.history.instance.lifetime(lifetime);
        let cell = PointCell::new(picture, lifetime, *point);
        let tone = cell.tone();
        let [long, short] = cell.words();

        let mark = drawing.mark("cell", row * 100 + column, (self.middle(column), y), tone);
        let outline = if cell.is_explained() { Style::THICK } else { Style::THIN };
        mark.rect((2.0 - pitch / 2.0, 1.5 - row_height / 2.0), (pitch - 4.0, row_height - 3.0), Style::BOX | outline);
        let text = if text_width(&long, SMALL) * 0.9 < pitch - 8.0 { long } else { fitted(&short, SMALL, pitch - 2.0) };
        mark.text((0.0, 0.0), SMALL, if tone.hue == Hue::Broken { Style::TINT } else { Style::PLAIN }, &text);

        cell.offer_reason(mark, point_name);
        if picture.viewport.editing {
            let toggle =
                Edit::Toggle { field: brush.field().key.into(), item: name.spelling(), member: point_name.into() };
            mark.press(format!("Toggle “{}” for {}", brush.field().label, mark.tip), toggle);
        }
    }
}
