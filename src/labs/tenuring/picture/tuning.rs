//! Both costs against one setting. Each value is a button that sets it.

use super::marks::first_that_fits;
use crate::base::number::{compact, grouped, short_bytes};
use crate::base::words::listed;
use crate::base::{Edit, Place};
use crate::labs::tenuring::history::Totals;
use crate::labs::tenuring::snapshot::Snapshot;
use crate::labs::tenuring::sweep::{Trial, Varied, best};
use crate::labs::tenuring::words::amount;
use crate::picture::{Drawing, LegendEntry, SMALL, Style, Tone, Viewport, legend, path, text_width};

const LEGEND: &[LegendEntry] = &[
    legend(Tone::NOW, "now", "The present value of the setting. Choose any other to go there."),
    legend(Tone::HOLDS, "best", "The value that promotes the least too early and, among those, copies the least."),
];

/// One line of the chart.
struct Cost {
    name: &'static str,
    tone: Tone,
    bytes: fn(&Totals) -> u64,
}

const COPIED: Cost = Cost { name: "Copied", tone: Tone::HELD, bytes: |totals| totals.copied };
const TOO_EARLY: Cost = Cost { name: "Promoted too early", tone: Tone::PROMOTED, bytes: |totals| totals.died_old };
/// One collection does not show which objects die later.
const PROMOTED: Cost =
    Cost { name: "Promoted", tone: Tone::PROMOTED, bytes: |totals| totals.by_age + totals.by_overflow };

const GUTTER: f64 = 64.0;
const TOP: f64 = 78.0;

struct TuningChart<'a> {
    trials: &'a [Trial],
    varied: Varied,
    own: u64,
    best: Option<u64>,
    costs: [Cost; 2],
    left: f64,
    pitch: f64,
    baseline: f64,
    most: u64,
}

pub fn draw(drawing: &mut Drawing, snapshot: &Snapshot, viewport: Viewport, varied: Varied) {
    let trials = snapshot.what_if.map_or(&[][..], |what_if| what_if.sweep(varied));
    let is_workload = snapshot.instance().workload.is_some();
    let costs = [COPIED, if is_workload { TOO_EARLY } else { PROMOTED }];
    let totals = trials.iter().filter_map(|trial| trial.totals.as_ref());
    let left = viewport.margin() + GUTTER;
    let chart = TuningChart {
        trials,
        varied,
        own: varied.get(snapshot.instance().settings),
        best: best(trials).filter(|_| is_workload),
        left,
        pitch: (drawing.width - viewport.margin() - left) / trials.len().max(1) as f64,
        baseline: drawing.height - 46.0,
        most: totals.flat_map(|totals| costs.iter().map(|cost| (cost.bytes)(totals))).fold(1, u64::max),
        costs,
    };
    chart.buttons(drawing);
    chart.axes(drawing);
    (0..chart.costs.len()).for_each(|line| chart.line(drawing, line, viewport.margin()));
    drawing.legend = LEGEND.into();
    drawing.description = listed(trials.iter().map(|trial| chart.describe(trial)), trials.len());
}

impl TuningChart<'_> {
    fn x(&self, index: usize) -> f64 {
        self.left + (index as f64 + 0.5) * self.pitch
    }

    fn y(&self, bytes: u64) -> f64 {
        self.baseline - bytes as f64 / self.most as f64 * (self.baseline - TOP)
    }

    fn describe(&self, trial: &Trial) -> String {
        let figures = trial.totals.map_or("the run does not finish".into(), |totals| {
            self.costs
                .each_ref()
                .map(|cost| format!("{} {}", amount((cost.bytes)(&totals)), cost.name.to_lowercase()))
                .join(" and ")
        });
        let verdict = if self.best == Some(trial.value) { " (the best value)" } else { "" };
        format!("{} {}: {figures}{verdict}", self.varied.field().label, grouped(trial.value))
    }

    fn buttons(&self, drawing: &mut Drawing) {
        let widest = self.trials.iter().map(|trial| text_width(&compact(trial.value), SMALL)).fold(0.0, f64::max);
        let every = ((widest + 4.0) / self.pitch).ceil() as usize;
        let own = self.trials.iter().position(|trial| trial.value == self.own).unwrap_or(0);
        let (top, height) = (TOP - 28.0, self.baseline - TOP + 52.0);
        for (index, trial) in self.trials.iter().enumerate() {
            let is_best = self.best == Some(trial.value);
            let (tone, area, style) = match () {
                () if index == own => (Tone::NOW, Style::SHADE, Style::TINT | Style::BOLD),
                () if is_best => (Tone::HOLDS, Style::SHADE, Style::TINT | Style::BOLD),
                () => (Tone::NEUTRAL, Style::HIT, Style::MUTED),
            };
            let label = if index.abs_diff(own).is_multiple_of(every) { compact(trial.value) } else { String::new() };
            let (x, told) = (self.x(index), self.describe(trial));
            let inward = (drawing.width - x - widest / 2.0).min(0.0);
            let mark = drawing.mark("choose", index, (x, top), tone);
            mark.rect((-self.pitch / 2.0, 0.0), (self.pitch, height), area).text(
                (inward, height - 11.0),
                SMALL,
                style,
                &label,
            );
            mark.text((0.0, height - 36.0), SMALL, Style::BOLD, if trial.totals.is_none() { "!" } else { "" });
            let edit = Edit::Set(Place::field(self.varied.field().key), trial.value.into());
            mark.stands_for(String::new(), told.clone()).press(told, edit);
            if is_best {
                let at = (x.min(drawing.width - 18.0), top + 11.0);
                drawing.mark("best", 0, at, Tone::HOLDS).text((0.0, 0.0), SMALL, Style::TINT | Style::BOLD, "best");
            }
        }
    }

    fn axes(&self, drawing: &mut Drawing) {
        let (right, label) = (self.x(self.trials.len()) - self.pitch / 2.0, self.varied.field().label);
        let titles = [format!("{label}. Choose a value to try it."), label.into()];
        let title = first_that_fits(&titles, right - self.left).unwrap_or(label);
        let axes = drawing.mark("axes", 0, (0.0, 0.0), Tone::INERT);
        axes.line((self.left, self.baseline), (right, self.baseline), Style::WIRE);
        axes.text(((self.left + right) / 2.0, self.baseline + 35.0), SMALL, Style::MUTED, title);
        if self.best.is_some() && right > 640.0 {
            axes.text((right, 11.0), SMALL, Style::END | Style::MUTED, "The best value promotes the least too early,");
            axes.text((right, 33.0), SMALL, Style::END | Style::MUTED, "and copies no more than it must for that.");
        }
        for bytes in [0, self.most] {
            axes.text((self.left - 6.0, self.y(bytes)), SMALL, Style::END | Style::MUTED, &short_bytes(bytes));
        }
    }

    /// Above the chart stands its name, with what it comes to at the present value. The second line is dashed.
    fn line(&self, drawing: &mut Drawing, line: usize, margin: f64) {
        let Cost { name, tone, bytes } = self.costs[line];
        let point = |(index, trial): (usize, &Trial)| Some((self.x(index), self.y(bytes(&trial.totals?))));
        let points: Vec<_> = self.trials.iter().enumerate().filter_map(point).collect();
        let style = Style::WIRE | Style::THICK | if line == 0 { Style::PLAIN } else { Style::DASHED };
        let now = self.trials.iter().find(|trial| trial.value == self.own).and_then(|trial| trial.totals);
        let (y, now) =
            (11.0 + 22.0 * line as f64, now.map_or("not known".into(), |totals| short_bytes(bytes(&totals))));
        let mark = drawing.mark("cost", line, (0.0, 0.0), tone.inert());
        mark.line((margin, y), (margin + 24.0, y), style);
        mark.text((margin + 32.0, y), SMALL, Style::START | Style::BOLD | Style::TINT, &format!("{name}: {now}"));
        if !points.is_empty() {
            mark.path(path('M', &points), style);
        }
        for (index, point) in points.into_iter().enumerate() {
            drawing.mark(&format!("point{line}-"), index, point, tone.inert()).circle(3.5, Style::BOX);
        }
    }
}
