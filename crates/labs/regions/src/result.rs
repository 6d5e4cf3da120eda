//! What a finished run gives: for the API, and in words for the page.

use super::history::RegionHistory;
use super::input::{Output, PointSets};
use faultline_base::Name;
use faultline_base::number::grouped;
use faultline_base::words::{count, listed};
use faultline_core::run::ResultRow;

const REGIONS_SHOWN: usize = 30;

pub fn output(RegionHistory { instance, log, .. }: &RegionHistory) -> Output {
    let points_of = |region| log.points.of(region).map(|point| instance.point(point).clone()).collect();
    let points = (0..).zip(&instance.regions.names).map(|(region, name)| (name.clone(), points_of(region)));
    Output { points: PointSets(points.collect()), violations: instance.sorted_regions(&log.violations) }
}

pub fn rows(history: &RegionHistory) -> Vec<ResultRow> {
    let RegionHistory { instance, log, .. } = history;
    let violations = instance.sorted_regions(&log.violations);
    let names = listed(violations.iter().map(Name::to_string), 8);
    let mut rows = vec![ResultRow::new("conflicts", names).standing_for(&violations)];
    let regions = instance.graph.regions as u32;
    let shown = regions.min(REGIONS_SHOWN as u32);
    // Any run holds a part of the true solution, and two runs differ only in how far they got, so counts tell them apart.
    rows.extend((0..shown).map(|region| {
        let row = ResultRow::new(&instance.region(region).to_string(), points_in_brief(history, region));
        row.standing_for(&log.points.count(region))
    }));
    if shown < regions {
        let held: usize = (shown..regions).map(|region| log.points.count(region)).sum();
        rows.push(ResultRow::new(&format!("{} more", grouped((regions - shown).into())), count(held, "point")));
    }
    rows
}

/// A region's final points: a few as they are, more as ranges, and very many as a count.
pub fn points_in_brief(history: &RegionHistory, region: u32) -> String {
    let (instance, points) = (&history.instance, &history.log.points);
    let held = points.count(region);
    let text = match held {
        ..=6 if !matches!(instance.points.first(), Some(Name::Text(_))) => {
            Some(instance.list_points(points.of(region), held, held))
        }
        0 => Some("none".into()),
        1..=400 => history.order().ranges(&instance.points, points.of(region).collect(), 80),
        _ => None,
    };
    text.unwrap_or_else(|| count(held, "point"))
}
