//! Draws the two costs of a workload, and when its objects were promoted, beside the chart of ages.

use super::marks::first_that_fits;
use crate::collection::Collection;
use crate::estimate::{Bounds, CostRanges};
use crate::history::Totals;
use crate::snapshot::Snapshot;
use crate::words::amount;
use faultline_base::number::short_bytes;
use faultline_core::picture::{Drawing, SMALL, Style, Tone, Vec2, Viewport, text_width};

const LINE: f64 = 22.0;
/// With more collections than this, each bar stands for several.
const MOST_BARS: usize = 30;

/// The costs that a picture shows, which are those up to its step unless it asks for the final ones.
struct ShownCosts {
    /// The bytes that have been copied, and those that have turned out to be promoted too early.
    bytes: [u64; 2],
    are_final: bool,
}

impl ShownCosts {
    fn of(snapshot: &Snapshot, viewport: Viewport) -> Self {
        let collections = &snapshot.history.collections;
        let is_over = collections.last().is_some_and(|last| last.is_over_at(snapshot.step));
        let are_final = is_over || viewport.has_final_totals;
        let totals = Totals::of(collections, if are_final { usize::MAX } else { snapshot.step });
        Self { bytes: [totals.copied, totals.died_old], are_final }
    }

    fn extent(&self) -> &'static str {
        if self.are_final { "In all" } else { "So far" }
    }
}

pub fn in_words(snapshot: &Snapshot, viewport: Viewport) -> String {
    if let Some(CostRanges { copied, promoted }) = snapshot.history.forecast_costs() {
        let [copied, promoted] = [copied, promoted].map(Bounds::after_a_verb);
        return format!(
            "The JVM would copy {copied} and promote {promoted}. How much of that is too early is unknown."
        );
    }
    let costs = ShownCosts::of(snapshot, viewport);
    let [copied, too_early] = costs.bytes.map(amount);
    format!("{}, the run has copied {copied}, and has promoted {too_early} too early.", costs.extent())
}

/// Says the costs in one line, for a picture that has no room for their chart.
pub fn in_one_line(snapshot: &Snapshot, viewport: Viewport, width: f64) -> String {
    if let Some(CostRanges { copied, promoted }) = snapshot.history.forecast_costs() {
        let [copied, promoted] = [copied, promoted].map(Bounds::in_words);
        let lines = [format!("Copied: {copied}. Promoted: {promoted}."), format!("Promoted in all: {promoted}")];
        return first_that_fits(&lines, width).map_or_else(|| format!("Promoted: {promoted}"), String::from);
    }
    let costs = ShownCosts::of(snapshot, viewport);
    if costs.bytes == [0, 0] && !costs.are_final {
        return String::new();
    }
    let [copied, too_early] = costs.bytes.map(short_bytes);
    let lines = [
        format!("{}, {copied} copied and {too_early} promoted too early", costs.extent()),
        format!("{copied} copied, {too_early} promoted too early"),
    ];
    first_that_fits(&lines, width).map_or_else(|| format!("{copied} copied, {too_early} too early"), String::from)
}

pub fn draw(
    drawing: &mut Drawing,
    snapshot: &Snapshot,
    viewport: Viewport,
    (left, top): Vec2,
    (right, baseline): Vec2,
) {
    if let Some(costs) = snapshot.history.forecast_costs() {
        return draw_forecast(drawing, costs, (left, top), (right, baseline));
    }
    let costs = ShownCosts::of(snapshot, viewport);
    drawing.heading("costs", (left, top), &format!("The costs {}", costs.extent().to_lowercase()));
    for (line, (name, bytes)) in (1..).zip(["Copied", "Promoted too early"].into_iter().zip(costs.bytes)) {
        let mark = drawing.mark("cost", line, (left, top + line as f64 * LINE), Tone::NEUTRAL);
        mark.text((0.0, 0.0), SMALL, Style::START, name);
        mark.text((right - left, 0.0), 16.0, Style::END | Style::BOLD, &short_bytes(bytes));
    }
    let top = top + 3.5 * LINE;
    if baseline - top >= 2.0 * LINE {
        drawing.heading("promotions", (left, top), "Promoted at each collection");
        promotions(drawing, snapshot, costs.are_final, (left, top + LINE / 1.5), (right, baseline));
    }
}

fn draw_forecast(drawing: &mut Drawing, costs: CostRanges, (left, top): Vec2, (right, baseline): Vec2) {
    drawing.heading("costs", (left, top), "The costs on the JVM");
    let rows = [("Copied", costs.copied), ("Promoted", costs.promoted), ("Too early", Bounds::UNKNOWN)];
    for (line, (name, bytes)) in (1..).zip(rows) {
        let mark = drawing.mark("cost", line, (left, top + line as f64 * LINE), Tone::NEUTRAL);
        mark.text((0.0, 0.0), SMALL, Style::START, name);
        mark.text((right - left, 0.0), SMALL, Style::END | Style::BOLD, &bytes.in_words());
    }
    let note = ["A log does not show when", "promoted objects die."];
    if baseline - top >= 5.5 * LINE {
        let mark = drawing.mark("unknown", 0, (left, top + 4.5 * LINE), Tone::NEUTRAL);
        for (line, text) in (0..).zip(note) {
            mark.text((0.0, f64::from(line) * LINE), SMALL, Style::START | Style::MUTED, text);
        }
    }
}

/// Draws a bar for the bytes that each collection promotes. The collections that are still to come have none yet.
fn promotions(drawing: &mut Drawing, snapshot: &Snapshot, are_final: bool, (left, top): Vec2, (right, baseline): Vec2) {
    let history = &snapshot.history.collections;
    let each = history.len().div_ceil(MOST_BARS);
    let bar = |group: &[Collection]| {
        let all = group.iter().map(|one| one.placements.promoted.bytes()).sum::<u64>();
        (all, group.iter().map(|one| one.promoted_too_early).sum::<u64>())
    };
    let bars: Vec<_> = history.chunks(each).map(bar).collect();
    let scale = (baseline - top) / bars.iter().map(|(all, _)| *all).fold(1, u64::max) as f64;
    let pitch = (right - left) / bars.len() as f64;
    let current = snapshot.index / each;
    let width = (pitch * 0.7).min(36.0);
    let label_width = text_width(&history.len().to_string(), SMALL) + 12.0;
    let every = (label_width / pitch).ceil() as usize;
    drawing.mark("time", 0, (left, baseline), Tone::NEUTRAL).line((0.0, 0.0), (right - left, 0.0), Style::WIRE);
    for (index, (all, too_early)) in bars.into_iter().enumerate() {
        let x = left + (index as f64 + 0.5) * pitch;
        let number = index * each + 1;
        let tip = format!("From collection {number}: {} promoted, {} too early", amount(all), amount(too_early));
        for (key, tone, from, to) in
            [("lasting", Tone::PROMOTED, 0, all - too_early), ("early", Tone::GONE, all - too_early, all)]
        {
            if to > from && (index <= current || are_final) {
                let mark = drawing.mark(key, index, (x - width / 2.0, baseline - to as f64 * scale), tone);
                mark.rect((0.0, 0.0), (width, (to - from) as f64 * scale), Style::BOX)
                    .stands_for(String::new(), tip.clone());
            }
        }
        let (tone, style, number) = match index.abs_diff(current) {
            0 => (Tone::NOW, Style::TINT | Style::BOLD, snapshot.index + 1),
            distance if distance >= every && index.is_multiple_of(every) => (Tone::NEUTRAL, Style::MUTED, number),
            _ => continue,
        };
        let at = (x.min(right - label_width / 2.0 + 6.0), baseline + 15.0);
        drawing.mark("number", index, at, tone).text((0.0, 0.0), SMALL, style, &number.to_string());
    }
}
