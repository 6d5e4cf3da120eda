//! What a finished run gives: for the API, and in words for the page.

use super::history::LifetimeHistory;
use super::input::{Output, PointSets};
use faultline_base::Name;
use faultline_base::number::grouped;
use faultline_base::words::{count, listed};
use faultline_core::run::ResultRow;

const LIFETIMES_SHOWN: usize = 30;

pub fn output(LifetimeHistory { instance, log, .. }: &LifetimeHistory) -> Output {
    let points_of = |lifetime| log.points.of(lifetime).map(|point| instance.point(point).clone()).collect();
    let points =
        instance.lifetimes.names.iter().enumerate().map(|(lifetime, name)| (name.clone(), points_of(lifetime as u32)));
    Output { points: PointSets(points.collect()), violations: instance.sorted_lifetimes(&log.conflicts) }
}

pub fn rows(history: &LifetimeHistory) -> Vec<ResultRow> {
    let LifetimeHistory { instance, log, .. } = history;
    let conflicts = instance.sorted_lifetimes(&log.conflicts);
    let names = listed(conflicts.iter().map(Name::to_string), 8);
    let mut rows = vec![ResultRow::new("conflicts", names).standing_for(&conflicts)];
    let lifetimes = instance.graph.lifetimes as u32;
    let shown = lifetimes.min(LIFETIMES_SHOWN as u32);
    // Any run finds a part of the true solution, and two runs differ only in how far they got. So the number of points
    // is enough to compare them.
    for lifetime in 0..shown {
        let row = ResultRow::new(&instance.lifetime(lifetime).to_string(), points_in_brief(history, lifetime));
        rows.push(row.standing_for(&log.points.count(lifetime)));
    }
    if shown < lifetimes {
        let held: usize = (shown..lifetimes).map(|lifetime| log.points.count(lifetime)).sum();
        rows.push(ResultRow::new(&format!("{} more", grouped((lifetimes - shown).into())), count(held, "point")));
    }
    rows
}

/// Describes a lifetime's final points. A few are listed, more are written as ranges, and very many are counted.
pub fn points_in_brief(history: &LifetimeHistory, lifetime: u32) -> String {
    let instance = &history.instance;
    let points = &history.log.points;
    let held = points.count(lifetime);
    let text = match held {
        ..=6 if !matches!(instance.points.first(), Some(Name::Text(_))) => {
            Some(instance.list_points(points.of(lifetime), held, held))
        }
        0 => Some("none".into()),
        1..=400 => history.order().ranges(&instance.points, points.of(lifetime).collect(), 80),
        _ => None,
    };
    text.unwrap_or_else(|| count(held, "point"))
}
