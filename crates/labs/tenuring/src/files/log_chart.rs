//! Charts a whole GC log: the bytes of each age, and the JVM's threshold beside the one that the chosen code gives.

use super::early_promotion::{printed_threshold, promotes_early};
use super::gc_log::ASSUMED_RATIO;
use crate::schema::{CAPACITY, MAX_THRESHOLD, SURVIVORS};
use faultline_base::number::{grouped, number};
use faultline_base::words::count;
use faultline_core::lab::FilePart;
use faultline_core::picture::{Drawing, Gesture, LegendEntry, SMALL, Style, Tone, Viewport, legend, path};

const LEGEND: &[LegendEntry] = &[
    legend(
        Tone::HELD,
        "bytes",
        "The bytes of one age in one collection. The deeper the colour, the larger their share of the desired size.",
    ),
    legend(Tone::PROMOTED, "JVM", "The threshold that the JVM printed."),
    legend(Tone::INK.void(), "this code", "The threshold that the chosen code gives for the same table."),
    legend(Tone::GONE, "promoted early", "Here the JVM’s threshold was below its maximum."),
    legend(Tone::BROKEN, "differs", "A collection in which the two are not the same."),
];
/// Shares of the desired size. For each one that an age's bytes exceed, its cell gets one more layer of colour.
const SHADES: [f64; 4] = [0.0, 0.08, 0.2, 0.45];
/// The most age tables that are drawn. A longer log has evenly spaced ones drawn, but all of its thresholds.
const MOST_TABLES: usize = 400;
const MOST_BUTTONS: usize = 80;

/// Draws the chart. `modelled` has the threshold that the chosen code gives for each collection.
pub fn draw(log: &[FilePart], modelled: &[Option<f64>], viewport: Viewport) -> Drawing {
    let oldest = log.iter().filter_map(|part| part.input.get(MAX_THRESHOLD.key).number()).fold(1.0, f64::max);
    let printed = log.iter().map(|part| printed_threshold(&part.recorded)).collect();
    let chart = LogChart { log, printed, modelled, oldest, viewport };
    let mut drawing = Drawing::new(viewport, LEGEND);
    drawing.heading("title", (viewport.margin(), 14.0), "Bytes by age, and the threshold");
    chart.draw_bytes(&mut drawing);
    chart.draw_ages(&mut drawing);
    chart.draw_early(&mut drawing);
    drawing
        .mark("jvm", 0, (0.0, 0.0), Tone::PROMOTED)
        .path(chart.staircase(&chart.printed), Style::WIRE | Style::THICK);
    drawing.mark("model", 0, (0.0, 0.0), Tone::INK.void()).path(chart.staircase(modelled), Style::WIRE | Style::DASHED);
    chart.draw_axis(&mut drawing);
    chart.draw_buttons(&mut drawing);
    drawing.description = chart.describe();
    drawing
}

const TOP: f64 = 52.0;

/// The chart of a log, in which collections run from left to right, and ages from the bottom up.
struct LogChart<'a> {
    log: &'a [FilePart],
    printed: Vec<Option<f64>>,
    modelled: &'a [Option<f64>],
    oldest: f64,
    viewport: Viewport,
}

impl LogChart<'_> {
    fn x(&self, collection: usize) -> f64 {
        let left = self.viewport.margin() + 24.0;
        left + collection as f64 * ((self.viewport.width - self.viewport.margin() - left) / self.log.len() as f64)
    }

    fn bottom(&self) -> f64 {
        self.viewport.height - 44.0
    }

    fn row_height(&self) -> f64 {
        (self.bottom() - TOP) / (self.oldest + 1.0)
    }

    fn y(&self, age: f64) -> f64 {
        self.bottom() - age.min(self.oldest + 1.0) * self.row_height()
    }

    fn differs(&self, collection: usize) -> bool {
        self.modelled[collection] != self.printed[collection]
    }

    fn draw_bytes(&self, drawing: &mut Drawing) {
        let stride = self.log.len().div_ceil(MOST_TABLES);
        for (coat, share) in SHADES.into_iter().enumerate() {
            let mut cells = String::new();
            for (index, FilePart { input, .. }) in self.log.iter().enumerate().step_by(stride) {
                let least = input.get(CAPACITY.key).number().unwrap_or(0.0) * ASSUMED_RATIO as f64 / 100.0 * share;
                let (from, to) = (self.x(index), self.x((index + stride).min(self.log.len())));
                let rows = input.get(SURVIVORS.key).items().iter().filter(|row| row.at(2).number() > Some(least));
                for age in rows.filter_map(|row| row.at(1).number()) {
                    let (low, high) = (self.y(age), self.y(age + 1.0));
                    cells += &path('M', &[(from, low), (to, low), (to, high), (from, high)]);
                }
            }
            drawing.mark("ages", coat, (0.0, 0.0), Tone::HELD).path(cells, Style::HEAT);
        }
    }

    fn draw_ages(&self, drawing: &mut Drawing) {
        for age in (0..=self.oldest as usize).step_by((18.0 / self.row_height()).ceil() as usize) {
            let mark = drawing.mark("age", age, (self.x(0) - 6.0, self.y(age as f64 + 0.5)), Tone::NEUTRAL);
            mark.text((0.0, 0.0), SMALL, Style::END | Style::MUTED, &age.to_string());
        }
    }

    /// Marks the collections that promote early, with a strip under the axis.
    fn draw_early(&self, drawing: &mut Drawing) {
        let top = self.bottom();
        let bottom = self.bottom() + 6.0;
        let mut start = 0;
        let mut strips = String::new();
        for stretch in self.log.chunk_by(|one, next| promotes_early(one) == promotes_early(next)) {
            let (from, to) = (self.x(start), self.x(start + stretch.len()));
            if promotes_early(&stretch[0]) {
                strips += &path('M', &[(from, top), (to, top), (to, bottom), (from, bottom)]);
            }
            start += stretch.len();
        }
        if !strips.is_empty() {
            drawing.mark("early", 0, (0.0, 0.0), Tone::GONE).path(strips, Style::HEAD);
        }
    }

    fn staircase(&self, thresholds: &[Option<f64>]) -> String {
        let levels = thresholds.iter().enumerate().filter_map(|(index, age)| Some((index, self.y((*age)? + 0.5))));
        path('M', &levels.flat_map(|(index, y)| [(self.x(index), y), (self.x(index + 1), y)]).collect::<Vec<_>>())
    }

    fn draw_axis(&self, drawing: &mut Drawing) {
        let (left, right) = (self.x(0), self.x(self.log.len()));
        let axis = drawing.mark("axis", 0, (0.0, self.bottom()), Tone::NEUTRAL);
        axis.line((left, 0.0), (right, 0.0), Style::WIRE);
        axis.text((left, 17.0), SMALL, Style::START | Style::MUTED, &self.log[0].label);
        axis.text((right, 17.0), SMALL, Style::END | Style::MUTED, &self.log[self.log.len() - 1].label);
        axis.text((self.viewport.width / 2.0, 34.0), SMALL, Style::MUTED, "Choose a collection to step through it");
    }

    /// Makes the columns into buttons. One that covers several collections opens the first whose two thresholds differ.
    fn draw_buttons(&self, drawing: &mut Drawing) {
        let each = self.log.len().div_ceil(MOST_BUTTONS);
        for start in (0..self.log.len()).step_by(each) {
            let end = (start + each).min(self.log.len());
            let index = (start..end).find(|&index| self.differs(index)).unwrap_or(start);
            let width = self.x(end) - self.x(start);
            let [printed, modelled] =
                [self.printed[index], self.modelled[index]].map(|age| age.map_or("none".into(), number));
            let label = format!("{}: JVM {printed}, this code {modelled}", self.log[index].label);
            let tone = if self.differs(index) { Tone::BROKEN } else { Tone::NEUTRAL };
            let mark = drawing.mark("choose", start, (self.x(start), TOP), tone);
            mark.rect((0.0, -22.0), (width, self.bottom() - TOP + 22.0), Style::HIT);
            mark.text(
                (width / 2.0, -11.0),
                SMALL,
                Style::TINT | Style::BOLD,
                if self.differs(index) { "✕" } else { "" },
            );
            mark.stands_for(String::new(), label.clone()).control(label, Gesture::Choose(index));
        }
    }

    fn describe(&self) -> String {
        let printed = || self.printed.iter().flatten().copied();
        let course = match (printed().fold(f64::MAX, f64::min), printed().fold(0.0, f64::max)) {
            (lowest, highest) if lowest == highest => format!("stays at {}", number(lowest)),
            (lowest, highest) => format!("moves between {} and {}", number(lowest), number(highest)),
        };
        let verdict = match (0..self.log.len()).filter(|&index| self.differs(index)).count() {
            0 => "This code finds the same one each time".into(),
            differing => format!("This code finds another one in {} of them, marked ✕", grouped(differing as u64)),
        };
        format!("Over {}, the JVM’s threshold {course}. {verdict}.", count(self.log.len(), "collection"))
    }
}
