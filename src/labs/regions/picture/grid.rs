//! Regions by points: who holds which, and since when.

use super::state::PictureState;
use crate::base::{Edit, Name, Value, list};
use crate::labs::regions::input::Strategy;
use crate::labs::regions::reason::Reason;
use crate::labs::regions::view::{Brush, WHY};
use crate::picture::{Drawing, Hue, Style, Tone, Vec2, fitted, text_width};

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

pub fn height(regions: usize) -> f64 {
    HEADER + regions.min(MOST_ROWS) as f64 * row_height(regions) + 4.0
}

/// `count` places out of `total`, with `wanted` among them. It moves a page at a time, so that it seldom moves.
fn window(total: usize, count: usize, wanted: usize) -> std::ops::Range<usize> {
    let count = count.clamp(1, total.max(1));
    let start = (wanted / count * count).min(total.saturating_sub(count));
    start..(start + count).min(total)
}

/// A point's number and its name. The last column has no number while editing: it is for a new point.
type PointColumn = (Option<u32>, Name);

struct Grid<'a> {
    picture: &'a PictureState<'a>,
    columns: Vec<PointColumn>,
    /// The left edge of the first column.
    left: f64,
    pitch: f64,
    row_height: f64,
    /// The kind of point that a press toggles while editing.
    brush: Brush,
}

/// Shows `most_rows` of `regions`.
pub fn draw(
    drawing: &mut Drawing,
    picture: &PictureState,
    (regions, most_rows): (&[u32], usize),
    (left, top): Vec2,
    width: f64,
    brush: Brush,
) {
    let instance = &picture.history.instance;
    let rows = visible_rows(picture, regions, most_rows);
    let name_width = |&region: &u32| text_width(&instance.region(region).to_string(), 14.0) + 10.0;
    let gutter = rows.iter().map(name_width).fold(30.0, f64::max).min(84.0);
    let columns = visible_columns(picture, width - gutter);
    let pitch = ((width - gutter) / columns.len().max(1) as f64).min(92.0);
    let grid = Grid { picture, columns, left: left + gutter, pitch, row_height: row_height(most_rows), brush };

    drawing.heading("grid", (left, top + 10.0), grid.title(rows.len(), width));
    grid.header(drawing, top + HEADER - 11.0);
    for (row, &region) in rows.iter().enumerate() {
        let (name, y) = (instance.region(region), top + HEADER + (row as f64 + 0.5) * grid.row_height);
        let mark = drawing.mark("row", row, (left, y), Tone::NEUTRAL);
        mark.text((0.0, 0.0), 14.0, Style::START | Style::MONO, &fitted(&name.to_string(), 14.0, gutter - 6.0));
        mark.stands_for(name.token(), String::new());
        (0..grid.columns.len()).for_each(|column| grid.draw_cell(drawing, (row, column), region, y));
    }
}

/// Those around the region that is explained, or else around the one that the step is about.
fn visible_rows<'a>(picture: &PictureState, regions: &'a [u32], most: usize) -> &'a [u32] {
    let explained = picture.reason.as_ref().map(|reason| reason.region).filter(|_| picture.is_chosen);
    let wanted = explained.or(picture.busy_region());
    &regions[window(regions.len(), most, regions.iter().position(|&region| Some(region) == wanted).unwrap_or(0))]
}

/// As many as fit, around the point that is explained.
fn visible_columns(picture: &PictureState, width: f64) -> Vec<PointColumn> {
    let (instance, order, editing) = (&picture.history.instance, picture.order, picture.viewport.editing);
    let wanted = picture.reason.as_ref().map_or(0, |reason| order.rank[reason.point as usize] as usize);
    let nearby = order.points.iter().skip(wanted.saturating_sub(6)).take(12);
    let widest = nearby.map(|&point| text_width(&instance.point(point).to_string(), 13.0) + 6.0).fold(26.0, f64::max);
    let fitting = ((width / widest.min(90.0)) as usize).saturating_sub(editing.into());
    let shown = order.points[window(instance.points.len(), fitting, wanted)].iter();
    let new = editing.then(|| match instance.points.iter().rfind(|point| matches!(point, Name::Number(_))) {
        Some(Name::Number(largest)) => (None, Name::Number(largest + 1)),
        _ => (None, Name::Number(1)),
    });
    shown.map(|&point| (Some(point), instance.point(point).clone())).chain(new).collect()
}

impl Grid<'_> {
    fn middle(&self, column: usize) -> f64 {
        self.left + (column as f64 + 0.5) * self.pitch
    }

    fn title(&self, rows: usize, width: f64) -> &'static str {
        let (history, points) =
            (self.picture.history, self.columns.iter().filter(|(point, _)| point.is_some()).count());
        match history.strategy {
            _ if self.columns.is_empty() => "There are no points",
            _ if points < history.instance.points.len() || rows < history.instance.graph.regions => {
                "Who holds which point (a part)"
            }
            _ if width < 330.0 => "Who holds which point",
            Strategy::Passes => "Who holds which point, since which pass",
            _ => "Who holds which point, since which step",
        }
    }

    fn header(&self, drawing: &mut Drawing, y: f64) {
        for (column, (point, name)) in self.columns.iter().enumerate() {
            let long = format!("{} {name}", if point.is_some() { "point" } else { "new" });
            let fits = text_width(&long, 12.0) < self.pitch && matches!(name, Name::Number(_));
            let label = if fits { long } else { fitted(&name.to_string(), 13.0, self.pitch) };
            let mark = drawing.mark("point", column, (self.middle(column), y), Tone::NEUTRAL);
            mark.text((0.0, 0.0), 13.0, Style::MUTED, &label).stands_for(format!("p{}", name.token()), String::new());
        }
    }

    fn draw_cell(&self, drawing: &mut Drawing, (row, column): (usize, usize), region: u32, y: f64) {
        let Self { picture, pitch, row_height, brush, .. } = *self;
        let (point, point_name) = &self.columns[column];
        let name = picture.history.instance.region(region);
        let (tone, [long, short]) =
            point.map_or((Tone::EMPTY, Default::default()), |point| cell(picture, region, point));
        let is_the_reason = |reason: &Reason| (reason.region, Some(reason.point)) == (region, *point);
        let is_explained = picture.is_chosen && picture.reason.as_ref().is_some_and(is_the_reason);

        let mark = drawing.mark("cell", row * 100 + column, (self.middle(column), y), tone);
        let outline = if is_explained { Style::THICK } else { Style::THIN };
        mark.rect((2.0 - pitch / 2.0, 1.5 - row_height / 2.0), (pitch - 4.0, row_height - 3.0), Style::BOX | outline);
        let text = if text_width(&long, 12.0) < pitch - 10.0 { &long } else { &short };
        let style = if tone.hue == Hue::Broken { Style::TINT } else { Style::PLAIN };
        mark.text((0.0, 0.0), 13.0, style, &fitted(text, 12.0, pitch - 4.0));

        let told = format!("{name}, point {point_name}: {}", if long.is_empty() { "not held" } else { &long });
        mark.stands_for(format!("{} p{}", name.token(), point_name.token()), told.clone());
        if picture.viewport.editing {
            let toggle = Edit::Toggle { field: brush.key().into(), item: name.spelling(), member: point_name.into() };
            mark.press(format!("Toggle {} for {told}", brush.key()), toggle);
        } else {
            let why = if is_explained { Value::Null } else { list![list![name, point_name]] };
            mark.press(format!("Explain {told}"), Edit::View(WHY.key.into(), why));
        }
    }
}

/// A cell's tone, and its text in a long and a short form.
fn cell(picture: &PictureState, region: u32, point: u32) -> (Tone, [String; 2]) {
    let (history, graph) = (picture.history, &picture.history.instance.graph);
    let is_forbidden = graph.forbidden.has(region, point);
    let seed = match (graph.demands.has(region, point), graph.universal.has(region, point)) {
        (true, _) => Some(["demand", "D"]),
        (_, true) => Some(["universal", "U"]),
        _ => None,
    };
    let Some(since) = history.log.points.since(region, point, picture.step) else {
        let (tone, words) = match seed {
            Some(words) => (if is_forbidden { Tone::BROKEN.void() } else { Tone::HELD.void() }, words),
            None if history.is_settled(picture.step) && history.least().holds(region, point) => {
                (Tone::BROKEN.void(), ["missing", "?"])
            }
            None if is_forbidden => (Tone::BROKEN.void().plain(), ["forbidden", "⊘"]),
            None => (Tone::EMPTY, ["", ""]),
        };
        return (tone, words.map(Into::into));
    };
    let words = seed.map_or_else(|| picture.when(since), |words| words.map(Into::into));
    match since == picture.step {
        _ if is_forbidden => (Tone::BROKEN, [format!("✕ {}", words[0]), "✕".into()]),
        true => (Tone::NOW, words),
        false => (Tone::HELD, words),
    }
}
