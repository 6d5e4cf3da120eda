//! Draws one of three views: the memory during one collection, all collections over time, or the costs against one
//! setting.

mod ages;
mod contents;
mod costs;
pub mod marks;
mod over_time;
mod spaces;
mod tuning;

use super::snapshot::Snapshot;
use super::sweep::TunedSetting;
use super::view::{ChartKind, SHOW, View};
use ages::ChartArea;
use faultline_base::Value;
use faultline_base::words::{listed, listed_of};
use faultline_core::picture::{Drawing, LegendEntry, Tone, Viewport, legend};
use marks::{is_detailed, tip};

const LEGEND: &[LegendEntry] = &[
    legend(Tone::NOW, "now", "The age or the object that this step is about."),
    legend(Tone::HELD, "young", "In use, and not promoted yet. The number in its circle is its age."),
    legend(Tone::PROMOTED, "promoted", "Promoted to the old generation because it reached the threshold."),
    legend(
        Tone::PROMOTED.overflow(),
        "overflowed",
        "Promoted while still young, because the survivor space had no room for it.",
    ),
    legend(Tone::GONE, "dead", "No longer in use. In the old generation it keeps its room: it was promoted too early."),
    legend(Tone::BROKEN, "lost or in two places", "Every survivor must end up in exactly one space."),
];

/// The picture is at least this high. If there is less room, the page shrinks it.
const LEAST_HEIGHT: f64 = 264.0;
/// From this width on, the costs have a column beside the ages.
const WIDE: f64 = 620.0;

const CHARTS: [(ChartKind, &str); 5] = [
    (ChartKind::Collection, "Memory"),
    (ChartKind::Time, "Over time"),
    (ChartKind::Capacity, "Vary space"),
    (ChartKind::Ratio, "Vary ratio"),
    (ChartKind::Maximum, "Vary maximum"),
];

pub fn draw(snapshot: &Snapshot, view: &View, viewport: Viewport) -> Drawing {
    let is_offered = |chart: &ChartKind| match chart {
        ChartKind::Time => snapshot.instance().workload.is_some(),
        ChartKind::Collection => true,
        ChartKind::Ratio | ChartKind::Capacity | ChartKind::Maximum => snapshot.sweeper.is_some(),
    };
    let shown = view.show.filter(|chart| is_offered(chart) && !viewport.conceals).unwrap_or(ChartKind::Collection);
    let mut drawing = Drawing::new(viewport, LEGEND);
    drawing.height = drawing.height.max(LEAST_HEIGHT);
    for (chart, label) in CHARTS.into_iter().filter(|(chart, _)| is_offered(chart)) {
        drawing.switch(label, chart == shown, SHOW.key, Value::of(&(chart != ChartKind::Collection).then_some(chart)));
    }
    match TunedSetting::shown_by(shown) {
        Some(tuned_setting) => tuning::draw(&mut drawing, snapshot, viewport, tuned_setting),
        None if shown == ChartKind::Time => over_time::draw(&mut drawing, snapshot, viewport),
        None => one_collection(&mut drawing, snapshot, view, viewport),
    }
    drawing
}

fn one_collection(drawing: &mut Drawing, snapshot: &Snapshot, view: &View, viewport: Viewport) {
    let instance = snapshot.instance();
    let margin = viewport.margin();
    let shows_costs = instance.workload.is_some() && !viewport.conceals;
    let has_column = shows_costs && drawing.width >= WIDE;
    let room = ChartArea {
        title: spaces::height(viewport) + if viewport.is_short() { 14.0 } else { 26.0 },
        right: if has_column { drawing.width * 0.62 } else { drawing.width - margin },
        baseline: drawing.height - 26.0,
    };
    let sought = view.find.as_ref().filter(|_| !is_detailed(snapshot));
    let found = sought.map(|name| snapshot.collection.survivors.iter().find(|survivor| instance.id(survivor) == name));
    let title = match found {
        Some(Some(survivor)) => tip(snapshot, survivor),
        Some(None) => "No survivor has that id".into(),
        None if shows_costs && !has_column => costs::in_one_line(snapshot, room.right - margin),
        None if instance.is_hotspot() => "Copied bytes by age, as a running total".into(),
        None => "Survivors by age, as a running total".into(),
    };

    spaces::draw(drawing, snapshot, viewport);
    drawing.heading("title", (margin, room.title), &title);
    ages::draw(drawing, snapshot, viewport, room, found.flatten());
    drawing.description = describe(snapshot);
    if has_column {
        costs::draw(drawing, snapshot, (room.right + 40.0, room.title), (viewport.width - margin, room.baseline));
    }
    if shows_costs {
        drawing.description += &format!(" {}", costs::in_words(snapshot));
    }
    drawing.is_partial = !is_detailed(snapshot);
    let help = match instance.workload {
        None => "In the chart, drag an object sideways for its age and up for its size, or drag the desired line.",
        Some(_) => "In the chart, drag an object up or down for its size, or drag the desired line.",
    };
    drawing.editing_help = help.into();
}

fn describe(snapshot: &Snapshot) -> String {
    let Snapshot { history, collection, index, step, .. } = *snapshot;
    let label = |object| snapshot.instance().label(object);
    let kept = &collection.placements.kept;
    let kept = listed(collection.objects_in(kept).take(kept.count_at(step)).map(label), 12);
    let promotions = history.collections[..=index].iter().map(|one| (one, one.placements.promoted.count_at(step)));
    let old = promotions.clone().flat_map(|(one, count)| one.objects_in(&one.placements.promoted).take(count));
    let old = listed_of(old.take(12).map(label).collect(), promotions.map(|(_, count)| count).sum());
    let threshold = collection.threshold_at(step).or(collection.given_threshold);
    let threshold = threshold.map_or("not found yet".into(), |threshold| threshold.to_string());
    let all = listed(collection.survivors.iter().map(|survivor| format!("({})", tip(snapshot, survivor))), 12);
    format!("Survivors: {all}. Threshold: {threshold}. In the survivor space: {kept}. In the old generation: {old}.")
}
