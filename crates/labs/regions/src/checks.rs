//! Judges a solution from the points and the verdicts alone.

use super::points::Points;
use super::snapshot::Snapshot;
use faultline_base::number::grouped;
use faultline_base::words::listed;
use faultline_core::run::Check;
use faultline_rust::constraint_graph::Link;

/// With more regions, links and held points than this, looking at all of them would slow each step down.
const JUDGED_AT_EVERY_STEP: usize = 5_000;

pub const LINKS_HOLD: &str = "Every link holds";
pub const OWN_POINTS: &str = "Every region keeps its own points";
pub const NOTHING_UNFOUNDED: &str = "No point is held without a reason";
pub const VERDICTS: &str = "Violations match the points held";

pub fn checks(snapshot: &Snapshot) -> Vec<Check> {
    let (graph, points) = (&snapshot.history.instance.graph, &snapshot.history.log.points);
    let judge =
        |points| [links_hold, own_points, nothing_unfounded, verdicts].map(|check| check(snapshot, points)).into();
    if snapshot.is_last {
        judge(points)
    } else if graph.regions + graph.links.len() + points.total() <= JUDGED_AT_EVERY_STEP {
        judge(&points.rewound(graph, snapshot.step))
    } else {
        [LINKS_HOLD, OWN_POINTS, NOTHING_UNFOUNDED, VERDICTS].map(Check::put_off).into()
    }
}

fn links_hold(&Snapshot { history, step, .. }: &Snapshot, points: &Points) -> Check {
    let (instance, links) = (&history.instance, &history.instance.graph.links);
    let open: Vec<(Link, u32)> =
        links.iter().filter_map(|&link| Some((link, points.first_missing(link.into, points, link.from)?))).collect();
    let breach = first_of(&open, |(link, point)| {
        format!(
            "{} is missing point {} of {}",
            instance.region(link.into),
            instance.point(point),
            instance.region(link.from)
        )
    });
    let so_far = || format!("{} of {} so far", grouped((links.len() - open.len()) as u64), grouped(links.len() as u64));
    Check::judge(LINKS_HOLD, breach.filter(|_| history.is_settled(step)), (!open.is_empty()).then(so_far))
}

fn own_points(&Snapshot { history, step, .. }: &Snapshot, points: &Points) -> Check {
    let instance = &history.instance;
    let lacking: Vec<(u32, u32)> =
        instance.graph.seeds().filter(|&(region, point)| !points.holds(region, point)).collect();
    let breach = first_of(&lacking, |(region, point)| {
        format!("{} is missing point {}", instance.region(region), instance.point(point))
    });
    let is_seeded = history.log.seeded.is_some_and(|seeded| seeded <= step);
    Check::judge(OWN_POINTS, breach.filter(|_| is_seeded), (!lacking.is_empty()).then(|| "not added yet".into()))
}

fn nothing_unfounded(Snapshot { history, .. }: &Snapshot, points: &Points) -> Check {
    let instance = &history.instance;
    let unfounded: Vec<(u32, u32)> = (0..instance.graph.regions as u32)
        .filter_map(|region| Some((region, history.least().first_missing(region, points, region)?)))
        .collect();
    let breach = first_of(&unfounded, |(region, point)| {
        format!("{} contains point {}", instance.region(region), instance.point(point))
    });
    Check::judge(NOTHING_UNFOUNDED, breach, None)
}

fn verdicts(&Snapshot { history, step, .. }: &Snapshot, points: &Points) -> Check {
    let (instance, judged) = (&history.instance, history.judged(step));
    let is_wrong =
        |&region: &u32| history.is_reported(region, step) != points.hits(&instance.graph, region).next().is_some();
    let wrong: Vec<u32> = (0..judged as u32).filter(is_wrong).collect();
    let describe = |&region: &u32| {
        let verdict = if history.is_reported(region, step) {
            "is reported, but has no conflict"
        } else {
            "has a conflict that is not reported"
        };
        format!("{} {verdict}", instance.region(region))
    };
    let pending = (judged < instance.graph.regions).then(|| "not all are checked yet".into());
    Check::judge(VERDICTS, (!wrong.is_empty()).then(|| listed(wrong.iter().map(describe), 2)), pending)
}

/// The first breach in words, and how many more there are.
fn first_of<T: Copy>(breaches: &[T], describe: impl Fn(T) -> String) -> Option<String> {
    let (first, others) = breaches.split_first()?;
    let more = if others.is_empty() { String::new() } else { format!(", and {} more", grouped(others.len() as u64)) };
    Some(describe(*first) + &more)
}
