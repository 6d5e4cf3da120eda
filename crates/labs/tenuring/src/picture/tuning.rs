//! Charts both costs against one setting. Each value of the setting is a button that sets it.

use super::marks::first_that_fits;
use crate::estimate::{Bounds, CostRanges, Forecast};
use crate::history::Totals;
use crate::instance::Instance;
use crate::snapshot::Snapshot;
use crate::sweep::{SettingTrial, TunedSetting, best};
use crate::words::{amount, tight_size};
use faultline_base::number::{grouped, short_bytes};
use faultline_base::words::listed;
use faultline_base::{Edit, Place};
use faultline_core::picture::{Drawing, LegendEntry, SMALL, Style, Tone, Viewport, legend, path, text_width};

const LEGEND: &[LegendEntry] = &[
    legend(Tone::NOW, "now", "The present value of the setting. Choose any other to go there."),
    legend(Tone::HOLDS, "best", "The value that promotes the least too early and, among those, copies the least."),
];

/// The tones of the two costs: copied, and promoted.
const TONES: [Tone; 2] = [Tone::HELD, Tone::PROMOTED];

const GUTTER: f64 = 64.0;
const TOP: f64 = 78.0;

/// One value of the setting, with its two costs. It has no costs if its run halts.
struct TuningColumn {
    value: u64,
    costs: Option<[Bounds; 2]>,
}

struct TuningChart {
    columns: Vec<TuningColumn>,
    tuned_setting: TunedSetting,
    own: u64,
    best: Option<u64>,
    /// The names of the two costs.
    names: [&'static str; 2],
    /// Whether the costs are ranges, as those of an estimate from a log are. Any others are exact.
    has_ranges: bool,
    left: f64,
    pitch: f64,
    baseline: f64,
    most: u64,
}

pub fn draw(drawing: &mut Drawing, snapshot: &Snapshot, viewport: Viewport, tuned_setting: TunedSetting) {
    let instance = snapshot.instance();
    let forecast = snapshot.history.forecast.as_ref();
    // Neither one collection nor a log shows which objects die later.
    let knows_deaths = instance.workload.is_some() && forecast.is_none();
    let trials =
        snapshot.sweeper.filter(|_| forecast.is_none()).map_or(&[][..], |sweeper| sweeper.sweep(tuned_setting));
    let columns = match forecast {
        Some(forecast) => forecast_columns(forecast, instance, tuned_setting),
        None => trials.iter().map(|trial| exact_column(trial, knows_deaths)).collect(),
    };
    let costs = columns.iter().filter_map(|column| column.costs).flatten();
    let left = viewport.margin() + GUTTER;
    let chart = TuningChart {
        tuned_setting,
        own: tuned_setting.get(instance.settings),
        best: best(trials).filter(|_| knows_deaths),
        names: ["Copied", if knows_deaths { "Promoted too early" } else { "Promoted" }],
        has_ranges: forecast.is_some(),
        left,
        pitch: (drawing.width - viewport.margin() - left) / columns.len().max(1) as f64,
        baseline: drawing.height - 46.0,
        most: costs.map(|cost| cost.most.unwrap_or(cost.least)).fold(1, u64::max),
        columns,
    };
    chart.buttons(drawing);
    chart.axes(drawing);
    for cost in 0..2 {
        chart.key(drawing, cost, viewport.margin());
        if chart.has_ranges { chart.ranges(drawing, cost) } else { chart.line(drawing, cost) }
    }
    drawing.legend = LEGEND.into();
    drawing.description = listed(chart.columns.iter().map(|column| chart.describe(column)), chart.columns.len());
}

fn exact_column(trial: &SettingTrial, knows_deaths: bool) -> TuningColumn {
    let costs = |totals: Totals| {
        let promoted = if knows_deaths { totals.died_old } else { totals.by_age + totals.by_overflow };
        [totals.copied, promoted].map(|bytes| Bounds { least: bytes, most: Some(bytes) })
    };
    TuningColumn { value: trial.value, costs: trial.totals.map(costs) }
}

fn forecast_columns(forecast: &Forecast, instance: &Instance, tuned_setting: TunedSetting) -> Vec<TuningColumn> {
    let column = |value| {
        let CostRanges { copied, promoted } = forecast.costs(tuned_setting.set(instance.settings, value));
        TuningColumn { value, costs: Some([copied, promoted]) }
    };
    tuned_setting.values_to_try(instance).into_iter().map(column).collect()
}

impl TuningChart {
    fn x(&self, index: usize) -> f64 {
        self.left + (index as f64 + 0.5) * self.pitch
    }

    fn y(&self, bytes: u64) -> f64 {
        self.baseline - bytes as f64 / self.most as f64 * (self.baseline - TOP)
    }

    fn describe(&self, column: &TuningColumn) -> String {
        let figure = |(name, cost): (&str, Bounds)| match self.has_ranges {
            true => format!("{} {}", cost.after_a_verb(), name.to_lowercase()),
            false => format!("{} {}", amount(cost.least), name.to_lowercase()),
        };
        let figures = column.costs.map_or("the run does not finish".into(), |costs| {
            self.names.into_iter().zip(costs).map(figure).collect::<Vec<_>>().join(" and ")
        });
        let verdict = if self.best == Some(column.value) { " (the best value)" } else { "" };
        format!("{} {}: {figures}{verdict}", self.tuned_setting.field().label, grouped(column.value))
    }

    fn buttons(&self, drawing: &mut Drawing) {
        let widest = self.columns.iter().map(|column| text_width(&tight_size(column.value), SMALL)).fold(0.0, f64::max);
        let every = ((widest + 4.0) / self.pitch).ceil() as usize;
        let own = self.columns.iter().position(|column| column.value == self.own).unwrap_or(0);
        let top = TOP - 28.0;
        let height = self.baseline - TOP + 52.0;
        for (index, column) in self.columns.iter().enumerate() {
            let is_best = self.best == Some(column.value);
            let (tone, area, style) = if index == own {
                (Tone::NOW, Style::SHADE, Style::TINT | Style::BOLD)
            } else if is_best {
                (Tone::HOLDS, Style::SHADE, Style::TINT | Style::BOLD)
            } else {
                (Tone::NEUTRAL, Style::HIT, Style::MUTED)
            };
            let label =
                if index.abs_diff(own).is_multiple_of(every) { tight_size(column.value) } else { String::new() };
            let x = self.x(index);
            let told = self.describe(column);
            let inward = (drawing.width - x - widest / 2.0).min(0.0);
            let mark = drawing.mark("choose", index, (x, top), tone);
            mark.rect((-self.pitch / 2.0, 0.0), (self.pitch, height), area).text(
                (inward, height - 11.0),
                SMALL,
                style,
                &label,
            );
            mark.text((0.0, height - 36.0), SMALL, Style::BOLD, if column.costs.is_none() { "!" } else { "" });
            let edit = Edit::Set(Place::field(self.tuned_setting.field().key), column.value.into());
            mark.stands_for(String::new(), told.clone()).press(told, edit);
            if is_best {
                let at = (x.min(drawing.width - 18.0), top + 11.0);
                drawing.mark("best", 0, at, Tone::HOLDS).text((0.0, 0.0), SMALL, Style::TINT | Style::BOLD, "best");
            }
        }
    }

    fn axes(&self, drawing: &mut Drawing) {
        let right = self.x(self.columns.len()) - self.pitch / 2.0;
        let label = self.tuned_setting.field().label;
        let titles = [format!("{label}. Choose a value to try it."), label.into()];
        let title = first_that_fits(&titles, right - self.left).unwrap_or(label);
        let axes = drawing.mark("axes", 0, (0.0, 0.0), Tone::INERT);
        axes.line((self.left, self.baseline), (right, self.baseline), Style::WIRE);
        axes.text(((self.left + right) / 2.0, self.baseline + 35.0), SMALL, Style::MUTED, title);
        if self.best.is_some() && right > 640.0 {
            axes.text((right, 11.0), SMALL, Style::END | Style::MUTED, "The best value promotes the least too early,");
            axes.text((right, 33.0), SMALL, Style::END | Style::MUTED, "and copies no more than it must for that.");
        }
        if self.has_ranges && right > 640.0 {
            axes.text(
                (right, 11.0),
                SMALL,
                Style::END | Style::MUTED,
                "A log does not show when promoted objects die,",
            );
            axes.text((right, 33.0), SMALL, Style::END | Style::MUTED, "so it gives only a range for each value.");
        }
        for bytes in [0, self.most] {
            axes.text((self.left - 6.0, self.y(bytes)), SMALL, Style::END | Style::MUTED, &short_bytes(bytes));
        }
    }

    /// Draws a cost's name above the chart, with its amount at the present value of the setting.
    fn key(&self, drawing: &mut Drawing, cost: usize, margin: f64) {
        let now = self.columns.iter().find(|column| column.value == self.own).and_then(|column| column.costs);
        let now = match now {
            Some(costs) if self.has_ranges => costs[cost].in_words(),
            Some(costs) => short_bytes(costs[cost].least),
            None => "not known".into(),
        };
        let y = 11.0 + 22.0 * cost as f64;
        let text = format!("{}: {now}", self.names[cost]);
        let mark = drawing.mark("cost", cost, (0.0, 0.0), TONES[cost].inert());
        mark.line((margin, y), (margin + 24.0, y), line_style(cost));
        mark.text((margin + 32.0, y), SMALL, Style::START | Style::BOLD | Style::TINT, &text);
    }

    fn line(&self, drawing: &mut Drawing, cost: usize) {
        let point = |(index, column): (usize, &TuningColumn)| Some((self.x(index), self.y(column.costs?[cost].least)));
        let points: Vec<_> = self.columns.iter().enumerate().filter_map(point).collect();
        if !points.is_empty() {
            drawing.mark("line", cost, (0.0, 0.0), TONES[cost].inert()).path(path('M', &points), line_style(cost));
        }
        for (index, point) in points.into_iter().enumerate() {
            drawing.mark(&format!("point{cost}-"), index, point, TONES[cost].inert()).circle(3.5, Style::BOX);
        }
    }

    /// Draws each range as an upright line between two ticks. One without an upper limit ends in an arrow.
    fn ranges(&self, drawing: &mut Drawing, cost: usize) {
        let aside = (self.pitch / 5.0).min(9.0);
        let tick = (self.pitch / 7.0).min(6.0);
        for (index, column) in self.columns.iter().enumerate() {
            let Some(Bounds { least, most }) = column.costs.map(|costs| costs[cost]) else { continue };
            let x = self.x(index) + if cost == 0 { -aside } else { aside };
            let (foot, top) = ((0.0, self.y(least)), (0.0, most.map_or(TOP - 20.0, |most| self.y(most))));
            let mark = drawing.mark(&format!("range{cost}-"), index, (x, 0.0), TONES[cost].inert());
            mark.line(foot, top, line_style(cost)).line((-tick, foot.1), (tick, foot.1), Style::WIRE | Style::THICK);
            match most {
                Some(_) => mark.line((-tick, top.1), (tick, top.1), Style::WIRE | Style::THICK),
                None => mark.arrowhead(foot, top),
            };
        }
    }
}

/// The second cost is dashed, so that colour is not the only sign.
fn line_style(cost: usize) -> Style {
    Style::WIRE | Style::THICK | if cost == 0 { Style::PLAIN } else { Style::DASHED }
}
