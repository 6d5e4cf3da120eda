//! Draws a short program, with each lifetime as a bar along its lines.

use super::cell::{Origin, PointCell};
use super::state::PictureState;
use crate::history::LifetimeHistory;
use crate::view::View;
use faultline_base::words::{clipped, listed};
use faultline_core::picture::{Drawing, Mark, SMALL, Style, Tone, fitted, text_width};

const MOST_LINES: usize = 9;
const MOST_LIFETIMES: usize = 6;
const HEADER: f64 = 24.0;

/// The lines of a short program, each with its text and its point.
pub struct ShortProgram<'a>(Vec<(&'a str, Option<u32>)>);

/// Where the lines and the bars are.
struct ShortProgramLayout {
    line_height: f64,
    text_size: f64,
    /// The left edges of the code and of the first lifetime's column.
    code: f64,
    bars: f64,
    pitch: f64,
}

impl ShortProgramLayout {
    fn y(&self, line: usize) -> f64 {
        HEADER + (line as f64 + 0.5) * self.line_height
    }

    fn x(&self, lifetime: u32) -> f64 {
        self.bars + (f64::from(lifetime) + 0.5) * self.pitch
    }
}

impl<'a> ShortProgram<'a> {
    /// Returns None if there is no program, if it is too large, or if some point does not have exactly one line.
    pub fn new(history: &LifetimeHistory, view: &'a View) -> Option<Self> {
        let instance = &history.instance;
        let is_small = (1..=MOST_LINES).contains(&view.source.len()) && instance.graph.lifetimes <= MOST_LIFETIMES;
        if !is_small || !view.listing.is_empty() {
            return None;
        }
        let lines = view
            .source
            .iter()
            .map(|line| (&*line.text, line.point.as_ref().and_then(|name| instance.point_named(name))));
        let lines: Vec<_> = lines.collect();
        let has_one_line = |point| lines.iter().filter(|line| line.1 == Some(point)).count() == 1;
        (0..instance.points.len() as u32).all(has_one_line).then_some(Self(lines))
    }

    fn layout(&self, picture: &PictureState) -> ShortProgramLayout {
        let viewport = picture.viewport;
        let lifetimes = picture.history.instance.graph.lifetimes as f64;
        let (text_size, code, pitch) = if viewport.is_narrow() { (SMALL, 34.0, 30.0) } else { (17.0, 58.0, 54.0) };
        let longest = self.0.iter().map(|line| text_width(line.0, text_size)).fold(0.0, f64::max);
        let bars = (code + longest + pitch / 2.0).min(viewport.width - lifetimes * pitch);
        let line_height = ((viewport.height * 0.58 - HEADER) / self.0.len() as f64).clamp(19.0, 38.0);
        ShortProgramLayout { line_height, text_size, code, bars, pitch }
    }

    /// Draws the program with its bars, and returns its right edge and its bottom edge.
    pub fn draw(&self, drawing: &mut Drawing, picture: &PictureState) -> (f64, f64) {
        let layout = self.layout(picture);
        let instance = &picture.history.instance;
        let right = layout.bars + instance.graph.lifetimes as f64 * layout.pitch;
        drawing.mark("points", 0, (2.0, 11.0), Tone::NEUTRAL).text(
            (0.0, 0.0),
            SMALL,
            Style::START | Style::MUTED,
            "point",
        );
        for line in 0..self.0.len() {
            self.line(drawing, picture, &layout, line, right);
        }
        for lifetime in 0..instance.graph.lifetimes as u32 {
            let name = instance.lifetime(lifetime);
            let tone = if picture.active_lifetime() == Some(lifetime) { Tone::NOW.plain() } else { Tone::NEUTRAL };
            let label = fitted(&name.to_string(), layout.text_size, layout.pitch);
            let mark = drawing.mark("lifetime", lifetime as usize, (layout.x(lifetime), 11.0), tone);
            mark.text((0.0, 0.0), layout.text_size, Style::MONO | Style::BOLD | Style::TINT, &label);
            mark.stands_for(name.token(), picture.describe_lifetime(lifetime)).named(&name.to_string());
            self.bars(drawing, picture, &layout, lifetime);
            for (line, point) in self.points() {
                let cell = PointCell::new(picture, lifetime, Some(point));
                let mark = drawing.mark(
                    "cell",
                    line * 100 + lifetime as usize,
                    (layout.x(lifetime), layout.y(line)),
                    cell.tone(),
                );
                sign(mark, &cell, &layout);
                cell.offer_reason(mark, instance.point(point));
            }
        }
        (right, HEADER + self.0.len() as f64 * layout.line_height)
    }

    /// Iterates over the lines that have a point, each with that point.
    fn points(&self) -> impl Iterator<Item = (usize, u32)> {
        self.0.iter().enumerate().filter_map(|(line, (_, point))| Some((line, (*point)?)))
    }

    fn line(
        &self,
        drawing: &mut Drawing,
        picture: &PictureState,
        layout: &ShortProgramLayout,
        line: usize,
        right: f64,
    ) {
        let (text, point) = self.0[line];
        let instance = &picture.history.instance;
        let has_conflict = |lifetime| PointCell::new(picture, lifetime, point).tone() == Tone::BROKEN;
        let tone = if (0..instance.graph.lifetimes as u32).any(has_conflict) { Tone::BROKEN } else { Tone::NEUTRAL };
        let mark = drawing.mark("line", line, (0.0, layout.y(line)), tone);
        mark.rect((1.0, 1.0 - layout.line_height / 2.0), (right - 2.0, layout.line_height - 2.0), Style::WASH);
        // SVG drops the spaces at the start of a text, so the indentation is a distance.
        let code = text.trim_start();
        let left = layout.code + text_width(&text[..text.len() - code.len()], layout.text_size).min(80.0);
        let room = ((layout.bars - left) / text_width("m", layout.text_size)) as usize;
        mark.text((left, 0.0), layout.text_size, Style::START | Style::MONO, &clipped(code, room.max(2)));
        if let Some(point) = point {
            let name = fitted(&instance.point(point).to_string(), SMALL, layout.code - 6.0);
            mark.text((layout.code / 2.0 - 2.0, 0.0), SMALL, Style::MONO | Style::MUTED, &name);
            mark.stands_for(picture.point_token(point), String::new());
        }
    }

    /// Draws one bar for each run of consecutive points that the lifetime contains.
    fn bars(&self, drawing: &mut Drawing, picture: &PictureState, layout: &ShortProgramLayout, lifetime: u32) {
        let is_held = |point| picture.history.log.points.since(lifetime, point, picture.step).is_some();
        let lines: Vec<(usize, bool)> = self.points().map(|(line, point)| (line, is_held(point))).collect();
        let width = (layout.pitch * 0.6).min(22.0);
        let reach = layout.line_height / 2.0 - 2.0;
        for (index, stretch) in lines.split(|line| !line.1).filter(|stretch| !stretch.is_empty()).enumerate() {
            let (top, bottom) = (layout.y(stretch[0].0) - reach, layout.y(stretch[stretch.len() - 1].0) + reach);
            let mark = drawing.mark("bar", index * 100 + lifetime as usize, (layout.x(lifetime), 0.0), Tone::HELD);
            mark.rect((-width / 2.0, top), (width, bottom - top), Style::BOX | Style::INERT);
        }
    }

    /// Says beside each line which lifetimes are live at its point, or must end before it.
    pub fn remark(&self, drawing: &mut Drawing, picture: &PictureState, left: f64, width: f64) {
        let layout = self.layout(picture);
        let instance = &picture.history.instance;
        for (line, point) in self.points() {
            let names = |is_meant: &dyn Fn(&PointCell) -> bool| -> Vec<String> {
                let lifetimes = (0..instance.graph.lifetimes as u32)
                    .filter(|&lifetime| is_meant(&PointCell::new(picture, lifetime, Some(point))));
                lifetimes.map(|lifetime| instance.lifetime(lifetime).to_string()).collect()
            };
            let ending = names(&|cell| cell.is_forbidden);
            let live = names(&|cell| cell.origin == Some(Origin::Live));
            let (names, [long, short], style) = match (ending.len(), live.len()) {
                (1.., _) => (ending, ["must end before this line", "must end before"], Style::WARNING),
                (_, 1) => (live, ["is live here"; 2], Style::MUTED),
                (_, 2..) => (live, ["are live here"; 2], Style::MUTED),
                _ => continue,
            };
            let names = listed(names.into_iter(), 3);
            let is_too_long = text_width(&format!("{names} {long}"), SMALL * 0.9) > width;
            let text = fitted(&format!("{names} {}", if is_too_long { short } else { long }), SMALL * 0.9, width);
            let mark = drawing.mark("meaning", line, (left, layout.y(line)), Tone::NEUTRAL);
            mark.text((0.0, 0.0), 15.0, Style::START | style, &text);
        }
    }
}

/// Draws a cell's sign: a dot for a point that the lifetime starts with, a barrier where it must have ended, and a
/// cross where it runs into that barrier.
fn sign(mark: &mut Mark, cell: &PointCell, layout: &ShortProgramLayout) {
    let (half_width, half_height) = (layout.pitch / 2.0 - 2.0, layout.line_height / 2.0 - 1.0);
    let area = if cell.is_explained() { Style::WIRE | Style::THICK } else { Style::HIT };
    mark.rect((-half_width, -half_height), (2.0 * half_width, 2.0 * half_height), area);
    let tone = cell.tone();
    let radius = half_height.min(11.0);
    if tone == Tone::BROKEN || cell.is_missing {
        mark.circle(radius + 1.0, Style::BOX).text((0.0, 0.0), SMALL, Style::TINT | Style::BOLD, &cell.words()[1]);
    } else if cell.origin.is_some() {
        mark.circle(5.0, if cell.since.is_some() { Style::HEAD } else { Style::WIRE });
    } else if tone == Tone::NOW {
        mark.circle(radius - 2.0, Style::BOX);
    } else if cell.is_forbidden {
        mark.line((-13.0, 0.0), (13.0, 0.0), Style::WIRE | Style::THICK);
    }
}
