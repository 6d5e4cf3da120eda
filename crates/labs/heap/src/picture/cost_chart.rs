//! Charts the cost of a build and of n inserts as n grows, once for random keys and once for the worst case.

use crate::costs::{BuildCosts, RANDOM, SIZES, WORST};
use crate::tally::Tally;
use faultline_base::number::grouped;
use faultline_core::picture::{Drawing, LegendEntry, SMALL, Style, Tone, Vec2, Viewport, legend, path, wrapped};

const LEGEND: &[LegendEntry] = &[
    legend(Tone::NOW, "n inserts", "The keys are inserted one by one into an empty heap, and each sifts up."),
    legend(Tone::HELD, "one build", "The keys are put into the array, and each parent sifts down."),
];

const CONCLUSION: &str = "A build grows like n, whatever the keys. Inserts can grow like n log n.";
const LARGEST: usize = SIZES[SIZES.len() - 1];
/// The room above and below a chart, for its title and its axis.
const HEAD: f64 = 56.0;
const FOOT: f64 = 30.0;

/// What a chart counts: comparisons or swaps.
#[derive(Clone, Copy)]
pub struct CostMeasure {
    pub noun: &'static str,
    pub of: fn(Tally) -> u32,
}

pub const COMPARISONS: CostMeasure = CostMeasure { noun: "comparisons", of: |tally| tally.comparisons };
pub const SWAPS: CostMeasure = CostMeasure { noun: "swaps", of: |tally| tally.swaps };

impl CostMeasure {
    /// Returns the count for the inserts and the count for the build, at the largest size.
    fn ends(self, costs: &BuildCosts) -> [u32; 2] {
        [costs.inserts, costs.build].map(|series| (self.of)(series[SIZES.len() - 1]))
    }
}

struct CostChart {
    number: usize,
    /// The point of the drawing at which both n and the count are 0.
    origin: Vec2,
    size: Vec2,
    /// The count at the top of the vertical axis.
    most: f64,
    is_narrow: bool,
}

pub fn draw(viewport: Viewport, measure: CostMeasure) -> Drawing {
    let mut drawing = Drawing::new(viewport, LEGEND);
    drawing.height = drawing.height.max(HEAD + FOOT + 170.0);
    let half = viewport.width / 2.0;
    let is_narrow = viewport.width < 700.0;
    let size = (half - if is_narrow { 76.0 } else { 150.0 }, drawing.height - HEAD - FOOT);
    let most = measure.ends(&WORST)[0].into();
    for (number, (title, costs)) in [("Random keys", &*RANDOM), ("Worst case", &*WORST)].into_iter().enumerate() {
        let chart = CostChart { number, origin: (number as f64 * half + 8.0, HEAD + size.1), size, most, is_narrow };
        chart.axes(&mut drawing, title, measure);
        chart.lines(&mut drawing, costs, measure);
    }
    // The lines for random keys stay low, which leaves room above them for the conclusion.
    let conclusion = drawing.mark("moral", 0, (18.0, HEAD + 12.0), Tone::NEUTRAL);
    for (row, line) in wrapped(CONCLUSION, SMALL, (half - 26.0).min(320.0)).iter().enumerate() {
        conclusion.text((0.0, row as f64 * 19.0), SMALL, Style::START, line);
    }
    let [random, worst] = [&*RANDOM, &*WORST].map(|costs| {
        let [inserts, build] = measure.ends(costs).map(|count| grouped(count.into()));
        format!("a build makes {build} and inserts make {inserts}")
    });
    let noun = measure.noun;
    let keys = grouped(LARGEST as u64);
    drawing.description = format!("A chart of {noun}. For {keys} random keys {random}; at worst {worst}. {CONCLUSION}");
    drawing
}

impl CostChart {
    fn point(&self, n: usize, count: u32) -> Vec2 {
        (n as f64 / LARGEST as f64 * self.size.0, -f64::from(count) / self.most * self.size.1)
    }

    fn axes(&self, drawing: &mut Drawing, title: &str, measure: CostMeasure) {
        let (width, height) = self.size;
        drawing
            .mark("axes", self.number, self.origin, Tone::NEUTRAL)
            .path(path('M', &[(0.0, -height), (0.0, 0.0), (width, 0.0)]), Style::WIRE)
            .text((-2.0, -height - 42.0), 16.0, Style::START | Style::BOLD, title)
            .text((-2.0, -height - 18.0), SMALL, Style::START | Style::MUTED, measure.noun)
            .text((-2.0, 16.0), SMALL, Style::START | Style::MUTED, "0")
            .text((width + 20.0, 16.0), SMALL, Style::END | Style::MUTED, &format!("n = {}", grouped(LARGEST as u64)));
    }

    fn lines(&self, drawing: &mut Drawing, costs: &BuildCosts, measure: CostMeasure) {
        let ends = measure.ends(costs);
        let [upper, lower] = ends.map(|count| self.point(LARGEST, count).1);
        // If the two labels would touch, they move apart.
        let shift = ((if self.is_narrow { 38.0 } else { 20.0 } - (lower - upper)) / 2.0).max(0.0);
        // Both labels stay above the axis, which has a label of its own.
        let lift = (lower + shift + if self.is_narrow { 8.0 } else { 0.0 }).max(0.0);
        let series = [
            ("inserts", costs.inserts, Tone::NOW, upper - shift - lift),
            ("build", costs.build, Tone::HELD, lower + shift - lift),
        ];
        for ((name, tallies, tone, y), end) in series.into_iter().zip(ends) {
            let points: Vec<Vec2> =
                SIZES.iter().zip(tallies).map(|(&n, tally)| self.point(n, (measure.of)(tally))).collect();
            let figure = grouped(end.into());
            let x = self.size.0 + 8.0;
            let style = Style::START | Style::BOLD | Style::TINT;
            let mark =
                drawing.mark(name, self.number, self.origin, tone).path(path('M', &points), Style::WIRE | Style::THICK);
            if self.is_narrow {
                mark.text((x, y - 8.0), SMALL, style, name).text((x, y + 8.0), SMALL, style, &figure);
            } else {
                mark.text((x, y), SMALL, style, &format!("{name}: {figure}"));
            }
        }
    }
}
