//! Draws one of three views: the memory during one collection, all collections over time, or the costs against one
//! setting.

pub mod ages;
mod contents;
mod costs;
pub mod marks;
mod over_time;
mod spaces;
mod tuning;

use super::snapshot::{Focus, Snapshot};
use super::sweep::TunedSetting;
use super::view::{ChartKind, SHOW, View};
use ages::ChartArea;
use faultline_base::Value;
use faultline_base::words::{listed, listed_of};
use faultline_core::picture::{Drawing, LegendEntry, Parts, Tone, Viewport, legend};
use marks::{is_detailed, tip};
use spaces::SpaceSizes;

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

const CHARTS: [(ChartKind, &str); 6] = [
    (ChartKind::Collection, "Memory"),
    (ChartKind::Ages, "Memory and ages"),
    (ChartKind::Time, "Over time"),
    (ChartKind::Capacity, "Vary space"),
    (ChartKind::Ratio, "Vary ratio"),
    (ChartKind::Maximum, "Vary maximum"),
];

pub fn draw(snapshot: &Snapshot, view: &View, viewport: Viewport) -> Drawing {
    let is_offered = |chart: &ChartKind| match chart {
        ChartKind::Time => snapshot.instance().workload.is_some(),
        ChartKind::Collection | ChartKind::Ages => true,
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
        None if !viewport.shows(Parts::AGES) => memory_alone(&mut drawing, snapshot, viewport),
        None if view.show == Some(ChartKind::Ages) || is_about_ages(snapshot, view, viewport) => {
            memory_and_ages(&mut drawing, snapshot, view, viewport)
        }
        None => memory_alone(&mut drawing, snapshot, viewport),
    }
    drawing
}

/// Tells whether the chart of ages is needed: while the threshold is found or asked for, in the summary at the end, and
/// to edit or to find an object.
fn is_about_ages(snapshot: &Snapshot, view: &View, viewport: Viewport) -> bool {
    let Snapshot { collection, step, .. } = *snapshot;
    let is_asked_for = viewport.conceals && collection.ages_counted.first() == Some(&(step as u32 + 1));
    let is_found = collection.threshold.is_some_and(|found| found.step as usize == step);
    let is_the_end = snapshot.last_step() == usize::MAX && collection.is_over_at(step);
    // The steps of the user's Python do not say what they are about.
    let is_python = snapshot.sweeper.is_none();
    matches!(snapshot.focus, Focus::DesiredSize | Focus::Age(_))
        || [is_asked_for, is_found, is_the_end, is_python, viewport.editing, view.find.is_some()].contains(&true)
}

/// One line under the memory has the threshold, or the costs that the settings of a workload lead to.
fn memory_alone(drawing: &mut Drawing, snapshot: &Snapshot, viewport: Viewport) {
    let Snapshot { collection, step, .. } = *snapshot;
    let sizes = SpaceSizes::filling(viewport, drawing.height - 34.0);
    spaces::draw(drawing, snapshot, viewport, sizes);
    let line = match collection.threshold_at(step).or(collection.given_threshold) {
        _ if shows_costs(snapshot, viewport) => {
            costs::in_one_line(snapshot, viewport, viewport.width - 2.0 * viewport.margin())
        }
        Some(threshold) => format!("Threshold: age {threshold}"),
        None => String::new(),
    };
    drawing.heading("title", (viewport.margin(), sizes.height() + 20.0), &line);
    add_words(drawing, snapshot, viewport);
}

fn shows_costs(snapshot: &Snapshot, viewport: Viewport) -> bool {
    snapshot.instance().workload.is_some() && !viewport.conceals
}

fn memory_and_ages(drawing: &mut Drawing, snapshot: &Snapshot, view: &View, viewport: Viewport) {
    let instance = snapshot.instance();
    let margin = viewport.margin();
    let (shows_costs, sizes) = (shows_costs(snapshot, viewport), SpaceSizes::above_a_chart(viewport));
    let has_column = shows_costs && drawing.width >= WIDE;
    let room = ChartArea {
        title: sizes.height() + if viewport.is_short() { 14.0 } else { 26.0 },
        right: if has_column { drawing.width * 0.62 } else { drawing.width - margin },
        baseline: drawing.height - 26.0,
    };
    let sought = view.find.as_ref().filter(|_| !is_detailed(snapshot));
    let found = sought.map(|name| snapshot.collection.survivors.iter().find(|survivor| instance.id(survivor) == name));
    let title = match found {
        Some(Some(survivor)) => tip(snapshot, survivor),
        Some(None) => "No survivor has that id".into(),
        None if shows_costs && !has_column => costs::in_one_line(snapshot, viewport, room.right - margin),
        None if instance.is_hotspot() => "Copied bytes by age, as a running total".into(),
        None => "Survivors by age, as a running total".into(),
    };

    spaces::draw(drawing, snapshot, viewport, sizes);
    drawing.heading("title", (margin, room.title), &title);
    ages::draw(drawing, snapshot, viewport, room, found.flatten());
    if has_column {
        costs::draw(
            drawing,
            snapshot,
            viewport,
            (room.right + 40.0, room.title),
            (viewport.width - margin, room.baseline),
        );
    }
    add_words(drawing, snapshot, viewport);
}

fn add_words(drawing: &mut Drawing, snapshot: &Snapshot, viewport: Viewport) {
    drawing.description = describe(snapshot);
    if shows_costs(snapshot, viewport) {
        drawing.description += &format!(" {}", costs::in_words(snapshot, viewport));
    }
    drawing.is_partial = !is_detailed(snapshot);
    let help = match snapshot.instance().workload {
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
