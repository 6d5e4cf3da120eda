//! Draws the two costs of a workload, and when its objects were promoted, beside the chart of ages.

use super::marks::first_that_fits;
use crate::collection::Collection;
use crate::estimate::{Bounds, CostRanges};
use crate::history::Totals;
use crate::snapshot::Snapshot;
use crate::words::amount;
use faultline_base::number::short_bytes;
use faultline_core::picture::{Drawing, SMALL, Style, Tone, Vec2, text_width};

const LINE: f64 = 22.0;
/// With more collections than this, each bar stands for several.
const MOST_BARS: usize = 30;

fn costs(snapshot: &Snapshot) -> [u64; 2] {
    let totals = Totals::of(&snapshot.history.collections, usize::MAX);
    [totals.copied, totals.died_old]
}

pub fn in_words(snapshot: &Snapshot) -> String {
    if let Some(CostRanges { copied, promoted }) = snapshot.history.forecast_costs() {
        let [copied, promoted] = [copied, promoted].map(Bounds::after_a_verb);
        return format!(
            "The JVM would copy {copied} and promote {promoted}. How much of that is too early is unknown."
        );
    }
    let [copied, too_early] = costs(snapshot).map(amount);
    format!("The whole run copies {copied}, and promotes {too_early} too early.")
}

/// Says the costs in one line, for a picture that has no room for their chart.
pub fn in_one_line(snapshot: &Snapshot, width: f64) -> String {
    if let Some(CostRanges { copied, promoted }) = snapshot.history.forecast_costs() {
        let [copied, promoted] = [copied, promoted].map(Bounds::in_words);
        let lines = [format!("Copied: {copied}. Promoted: {promoted}."), format!("Promoted in all: {promoted}")];
        return first_that_fits(&lines, width).map_or_else(|| format!("Promoted: {promoted}"), String::from);
    }
    let [copied, too_early] = costs(snapshot).map(short_bytes);
    let lines = [
        format!("In all, {copied} copied and {too_early} promoted too early"),
        format!("{copied} copied, {too_early} promoted too early"),
    ];
    first_that_fits(&lines, width).map_or_else(|| format!("{copied} copied, {too_early} too early"), String::from)
}

pub fn draw(drawing: &mut Drawing, snapshot: &Snapshot, (left, top): Vec2, (right, baseline): Vec2) {
    if let Some(costs) = snapshot.history.forecast_costs() {
        return draw_forecast(drawing, costs, (left, top), (right, baseline));
    }
    drawing.heading("costs", (left, top), "The costs of the whole run");
    for (line, (name, bytes)) in (1..).zip(["Copied", "Promoted too early"].into_iter().zip(costs(snapshot))) {
        let mark = drawing.mark("cost", line, (left, top + line as f64 * LINE), Tone::NEUTRAL);
        mark.text((0.0, 0.0), SMALL, Style::START, name);
        mark.text((right - left, 0.0), 16.0, Style::END | Style::BOLD, &short_bytes(bytes));
    }
    let top = top + 3.5 * LINE;
    if baseline - top >= 2.0 * LINE {
        drawing.heading("promotions", (left, top), "Promoted at each collection");
        promotions(drawing, snapshot, (left, top + LINE / 1.5), (right, baseline));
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

/// Draws a bar for the bytes that each collection promotes. The collections that are still to come are faded.
fn promotions(drawing: &mut Drawing, snapshot: &Snapshot, (left, top): Vec2, (right, baseline): Vec2) {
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
        let style = if index > current { Style::BOX | Style::THIN | Style::FADED } else { Style::BOX };
        for (key, tone, from, to) in
            [("lasting", Tone::PROMOTED, 0, all - too_early), ("early", Tone::GONE, all - too_early, all)]
        {
            if to > from {
                let mark = drawing.mark(key, index, (x - width / 2.0, baseline - to as f64 * scale), tone);
                mark.rect((0.0, 0.0), (width, (to - from) as f64 * scale), style)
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
