//! Charts the threshold and the bytes moved in each collection of a workload.

use crate::collection::Collection;
use crate::history::Totals;
use crate::snapshot::Snapshot;
use crate::view::SHOW;
use crate::words::tight_size;
use faultline_base::number::grouped;
use faultline_base::words::listed;
use faultline_base::{Edit, Value};
use faultline_core::picture::{Drawing, LegendEntry, SMALL, Style, Tone, Viewport, legend, text_width};

/// With more collections than this, each bar stands for several.
const MOST_BARS: usize = 50;
const GUTTER: f64 = 40.0;

const LEGEND: &[LegendEntry] = &[
    legend(Tone::NOW, "now", "The present collection. Choose any other bar to go there."),
    legend(
        Tone::HELD,
        "copied",
        "Bytes copied into the survivor space. Promoting too late copies the same bytes again and again.",
    ),
    legend(Tone::PROMOTED, "promoted", "Bytes promoted because they reached the threshold."),
    legend(
        Tone::PROMOTED.overflow(),
        "overflowed",
        "Bytes promoted while still young, because the survivor space was full.",
    ),
    legend(
        Tone::GONE,
        "too early",
        "Bytes that were promoted too early: they died soon after, and still take up room in the old generation.",
    ),
];

fn describe(totals: &Totals, is_estimate: bool) -> String {
    let [copied, by_age, by_overflow, died] =
        [totals.copied, totals.by_age, totals.by_overflow, totals.died_old].map(grouped);
    let end = if is_estimate { "in one possible run".into() } else { format!("{died} B promoted too early") };
    format!(
        "threshold {}, {copied} B copied, {by_age} B promoted by age, {by_overflow} B by overflow, {end}",
        totals.threshold
    )
}

struct Bar {
    label: String,
    /// Says which collections the bar stands for, and their figures.
    description: String,
    /// The bar's totals at the end of the run, which are drawn faintly, and its totals at this step.
    totals: [Totals; 2],
    is_current: bool,
    edit: Edit,
}

pub fn draw(drawing: &mut Drawing, snapshot: &Snapshot, viewport: Viewport) {
    let history = &snapshot.history.collections;
    let each = history.len().div_ceil(MOST_BARS);
    let is_estimate = snapshot.history.is_estimate();
    let bar = |(index, group): (usize, &[Collection])| {
        let first = index * each + 1;
        let title = match each {
            1 => format!("Collection {first}"),
            _ => format!("Collections {first} to {}", first + group.len() - 1),
        };
        let totals = [usize::MAX, snapshot.step].map(|step| Totals::of(group, step));
        Bar {
            label: first.to_string(),
            description: format!("{title}: {}", describe(&totals[0], is_estimate)),
            totals,
            is_current: snapshot.step > 0 && snapshot.index / each == index,
            edit: Edit::All(vec![Edit::Seek(group[0].first_step), Edit::View(SHOW.key.into(), Value::Null)]),
        }
    };
    let bars: Vec<Bar> = history.chunks(each).enumerate().map(bar).collect();
    draw_bars(drawing, viewport, &bars, if each == 1 { "Threshold" } else { "Lowest threshold" }, is_estimate);
}

/// One part of a stacked bar.
type Series = (fn(&Totals) -> u64, Tone);

fn draw_bars(drawing: &mut Drawing, viewport: Viewport, bars: &[Bar], threshold: &str, is_estimate: bool) {
    let rows: [(&str, &[Series]); 4] = [
        (threshold, &[(|totals| totals.threshold, Tone::NEUTRAL)]),
        ("Bytes copied", &[(|totals| totals.copied, Tone::HELD)]),
        (
            "Bytes promoted",
            &[(|totals| totals.by_age, Tone::PROMOTED), (|totals| totals.by_overflow, Tone::PROMOTED.overflow())],
        ),
        ("Bytes promoted too early", &[(|totals| totals.died_old, Tone::GONE)]),
    ];
    let (rows, hint) = match is_estimate {
        true => (&rows[..3], "This is one possible run of the program."),
        false => (&rows[..], "Choose a collection to step through it."),
    };
    let margin = viewport.margin();
    let bottom = drawing.height - 44.0;
    let left = margin + if viewport.is_narrow() { 0.0 } else { GUTTER / 2.0 };
    let row_height = bottom / rows.len() as f64;
    let pitch = (drawing.width - left - margin) / bars.len().max(1) as f64;
    let chart = BarChart { bars, margin, left, bottom, pitch, row_height };
    chart.buttons(drawing);
    for (row, (title, series)) in rows.iter().enumerate() {
        chart.row(drawing, row, title, series);
    }
    drawing.mark("axis", 0, (drawing.width / 2.0, bottom + 34.0), Tone::NEUTRAL).text(
        (0.0, 0.0),
        SMALL,
        Style::MUTED,
        hint,
    );
    drawing.legend = LEGEND.into();
    drawing.description = listed(bars.iter().map(|bar| bar.description.clone()), 14);
}

/// Rows of bars, one above the other, with a column for each bar.
struct BarChart<'a> {
    bars: &'a [Bar],
    margin: f64,
    left: f64,
    bottom: f64,
    pitch: f64,
    row_height: f64,
}

impl BarChart<'_> {
    /// Makes each column a button, with its label under it.
    fn buttons(&self, drawing: &mut Drawing) {
        let Self { bars, left, bottom, pitch, .. } = *self;
        let widest = bars.iter().map(|bar| text_width(&bar.label, SMALL)).fold(0.0, f64::max);
        let every = ((widest + 4.0) / pitch).ceil() as usize;
        for (index, bar) in bars.iter().enumerate() {
            let told = bar.description.clone();
            let (tone, area, label) = if bar.is_current {
                (Tone::NOW, Style::SHADE, Style::TINT | Style::BOLD)
            } else {
                (Tone::NEUTRAL, Style::HIT, Style::MUTED)
            };
            let mark = drawing.mark("choose", index, (left + index as f64 * pitch, 0.0), tone);
            mark.rect((0.0, 2.0), (pitch, bottom + 22.0), area);
            mark.text(
                (pitch / 2.0, bottom + 12.0),
                SMALL,
                label,
                if index.is_multiple_of(every) { &bar.label } else { "" },
            );
            mark.stands_for(String::new(), told.clone()).press(told, bar.edit.clone());
        }
    }

    /// Draws one row of bars. What a bar will be at the end is drawn faded, behind what it is so far.
    fn row(&self, drawing: &mut Drawing, row: usize, title: &str, series: &[Series]) {
        let Self { bars, margin, left, pitch, row_height, .. } = *self;
        let baseline = (row + 1) as f64 * row_height;
        let sum = |totals: &Totals| series.iter().map(|(value, _)| value(totals)).sum::<u64>();
        let most = bars.iter().map(|bar| sum(&bar.totals[0])).max().unwrap_or(0);
        let scale = (row_height - 42.0).max(8.0) / most.max(1) as f64;
        let width = (pitch * 0.7).min(56.0);
        let has_room = bars.iter().all(|bar| text_width(&tight_size(sum(&bar.totals[0])), SMALL) < pitch);
        let title = if has_room { title.into() } else { format!("{title} (at most {})", tight_size(most)) };
        drawing.heading(&format!("title{row}"), (margin, baseline - row_height + 14.0), &title).tone = Tone::INERT;
        let line = drawing.mark("baseline", row, (left, baseline), Tone::INERT);
        line.line((0.0, 0.0), (pitch * bars.len() as f64, 0.0), Style::WIRE);

        for (index, [at_end, so_far]) in bars.iter().map(|bar| bar.totals).enumerate() {
            let at = (left + (index as f64 + 0.5) * pitch, baseline);
            let whole = sum(&at_end) as f64 * scale;
            let figure = tight_size(sum(&at_end));
            let figure = if has_room && (row == 0 || whole > 0.0) { &figure } else { "" };
            let label = drawing.mark(&format!("figure{row}-"), index, at, Tone::NEUTRAL);
            label.text((0.0, -whole - 9.0), SMALL, Style::MONO | Style::MUTED, figure);
            let mut floor = 0.0;
            for (part, (value, tone)) in series.iter().enumerate().filter(|(_, (value, _))| value(&at_end) > 0) {
                let mark = drawing.mark(&format!("part{row}-{part}-"), index, at, *tone);
                for (totals, fading) in [(&at_end, Style::THIN | Style::FADED), (&so_far, Style::PLAIN)] {
                    let height = value(totals) as f64 * scale;
                    mark.rect((-width / 2.0, -floor - height), (width, height), Style::BOX | Style::INERT | fading);
                }
                floor += value(&at_end) as f64 * scale;
            }
        }
    }
}
