//! One collection, all collections over time, or a sweep of one setting.

mod ages;
mod charts;
pub mod marks;
mod spaces;

use super::snapshot::{Snapshot, Varied};
use super::view::{Chart, SHOW, View};
use crate::base::Value;
use crate::base::words::listed;
use crate::picture::{Drawing, LegendEntry, Tone, Viewport, legend};
use ages::Sought;
use marks::{is_detailed, tip};

const LEGEND: &[LegendEntry] = &[
    legend(Tone::NOW, "now", "The age or the object that this step is about."),
    legend(Tone::HELD, "young", "Counted in the running total, or kept in the survivor space."),
    legend(Tone::PROMOTED, "promoted", "Promoted to the old generation because it reached the threshold."),
    legend(
        Tone::PROMOTED.overflow(),
        "overflowed",
        "Promoted while still young, because the survivor space had no room for it.",
    ),
    legend(Tone::BROKEN, "lost or in both", "Every survivor must end up in exactly one of the two spaces."),
];

/// In less room, the page shrinks the picture.
const LEAST_HEIGHT: f64 = 264.0;

const CHARTS: [(Chart, &str); 4] = [
    (Chart::Time, "Over time"),
    (Chart::Collection, "One collection"),
    (Chart::Ratio, "Vary ratio"),
    (Chart::Capacity, "Vary space"),
];

pub fn draw(snapshot: &Snapshot, view: &View, viewport: Viewport) -> Drawing {
    let is_workload = snapshot.instance().workload.is_some();
    let is_offered = |chart: &Chart| match chart {
        Chart::Time => is_workload,
        Chart::Collection => true,
        Chart::Ratio | Chart::Capacity => snapshot.what_if.is_some(),
    };
    let default = if is_workload { Chart::Time } else { Chart::Collection };
    let shown = view.show.filter(is_offered).unwrap_or(default);
    let mut drawing = Drawing::new(viewport, LEGEND);
    drawing.height = drawing.height.max(LEAST_HEIGHT);
    for (chart, label) in CHARTS.into_iter().filter(|(chart, _)| is_offered(chart)) {
        drawing.switch(label, chart == shown, SHOW.key, Value::of(&(chart != default).then_some(chart)));
    }
    match if viewport.conceals { Chart::Collection } else { shown } {
        Chart::Time => charts::over_time(&mut drawing, snapshot, viewport),
        Chart::Collection => one_collection(&mut drawing, snapshot, view, viewport),
        Chart::Ratio => charts::sweep(&mut drawing, snapshot, viewport, Varied::Ratio),
        Chart::Capacity => charts::sweep(&mut drawing, snapshot, viewport, Varied::Capacity),
    }
    drawing
}

fn one_collection(drawing: &mut Drawing, snapshot: &Snapshot, view: &View, viewport: Viewport) {
    let (instance, spaces_top) = (snapshot.instance(), drawing.height - spaces::height(viewport));
    let with_id = |name| snapshot.collection.survivors.iter().find(|survivor| instance.id(survivor) == name);
    let sought = view
        .find
        .as_ref()
        .filter(|_| !is_detailed(snapshot))
        .map_or(Sought::Nothing, |name| with_id(name).map_or(Sought::Missing, Sought::Survivor));
    let homes =
        ages::draw(drawing, snapshot, viewport, spaces_top - if viewport.is_short() { 26.0 } else { 36.0 }, sought);
    spaces::draw(drawing, snapshot, viewport, spaces_top, &homes);
    drawing.description = describe(snapshot);
    drawing.is_partial = !is_detailed(snapshot);
    let help = match instance.workload {
        None => "Drag an object sideways for its age and up for its size, or drag the desired line.",
        Some(_) => "Drag an object up or down for its size, or drag the desired line.",
    };
    drawing.editing_help = help.into();
}

fn describe(snapshot: &Snapshot) -> String {
    let Snapshot { collection, step, .. } = *snapshot;
    let [kept, promoted] = [&collection.placements.kept, &collection.placements.promoted].map(|space| {
        let placed = collection.objects_in(space).take(space.count_at(step));
        listed(placed.map(|object| snapshot.instance().label(object)), 12)
    });
    let threshold = collection.threshold_at(step).map_or("not found yet".into(), |threshold| threshold.to_string());
    let all = listed(collection.survivors.iter().map(|survivor| format!("({})", tip(snapshot, survivor))), 12);
    format!(
        "Survivors: {all}. Threshold: {threshold}. In the survivor space: {kept}. In the old generation: {promoted}."
    )
}
