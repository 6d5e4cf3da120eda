//! The checks of a constraint graph. They look only at the points that the lifetimes contain, and at the reported
//! conflicts.

use super::points::Points;
use super::snapshot::Snapshot;
use faultline_base::number::grouped;
use faultline_base::words::listed;
use faultline_core::run::Check;
use faultline_rust::constraint_graph::Outlives;

/// A graph with more lifetimes, constraints and contained points than this is checked at the last step only, since
/// checking it would slow each step down.
const JUDGED_AT_EVERY_STEP: usize = 5_000;

// The API gives the checks under these names, which never change; `about.rs` has the page's.
pub const CONSTRAINTS_HOLD: &str = "Every link holds";
pub const OWN_POINTS: &str = "Every region keeps its own points";
pub const NOTHING_UNFOUNDED: &str = "No point is held without a reason";
pub const VERDICTS: &str = "Violations match the points held";

pub fn checks(snapshot: &Snapshot) -> Vec<Check> {
    let graph = &snapshot.history.instance.graph;
    let points = &snapshot.history.log.points;
    let judge = |points| {
        [constraints_hold, own_points, nothing_unfounded, verdicts].map(|check| check(snapshot, points)).into()
    };
    if snapshot.is_last {
        judge(points)
    } else if graph.lifetimes + graph.constraints.len() + points.total() <= JUDGED_AT_EVERY_STEP {
        judge(&points.rewound(graph, snapshot.step))
    } else {
        [CONSTRAINTS_HOLD, OWN_POINTS, NOTHING_UNFOUNDED, VERDICTS].map(Check::put_off).into()
    }
}

fn constraints_hold(&Snapshot { history, step, .. }: &Snapshot, points: &Points) -> Check {
    let instance = &history.instance;
    let constraints = &history.instance.graph.constraints;
    let open: Vec<(Outlives, u32)> = constraints
        .iter()
        .filter_map(|&constraint| Some((constraint, points.first_missing(constraint.into, points, constraint.from)?)))
        .collect();
    let breach = first_of(&open, |(constraint, point)| {
        format!(
            "{} is missing point {} of {}",
            instance.lifetime(constraint.into),
            instance.point(point),
            instance.lifetime(constraint.from)
        )
    });
    let so_far = || {
        format!("{} of {} so far", grouped((constraints.len() - open.len()) as u64), grouped(constraints.len() as u64))
    };
    Check::judge(CONSTRAINTS_HOLD, breach.filter(|_| history.is_settled(step)), (!open.is_empty()).then(so_far))
}

fn own_points(&Snapshot { history, step, .. }: &Snapshot, points: &Points) -> Check {
    let instance = &history.instance;
    let lacking: Vec<(u32, u32)> =
        instance.graph.seeds().filter(|&(lifetime, point)| !points.holds(lifetime, point)).collect();
    let breach = first_of(&lacking, |(lifetime, point)| {
        format!("{} is missing point {}", instance.lifetime(lifetime), instance.point(point))
    });
    let is_seeded = history.log.seeded.is_some_and(|seeded| seeded <= step);
    Check::judge(OWN_POINTS, breach.filter(|_| is_seeded), (!lacking.is_empty()).then(|| "not added yet".into()))
}

fn nothing_unfounded(Snapshot { history, .. }: &Snapshot, points: &Points) -> Check {
    let instance = &history.instance;
    let unfounded: Vec<(u32, u32)> = (0..instance.graph.lifetimes as u32)
        .filter_map(|lifetime| Some((lifetime, history.least().first_missing(lifetime, points, lifetime)?)))
        .collect();
    let breach = first_of(&unfounded, |(lifetime, point)| {
        format!("{} contains point {}", instance.lifetime(lifetime), instance.point(point))
    });
    Check::judge(NOTHING_UNFOUNDED, breach, None)
}

fn verdicts(&Snapshot { history, step, .. }: &Snapshot, points: &Points) -> Check {
    let instance = &history.instance;
    let judged = history.judged(step);
    let is_wrong = |&lifetime: &u32| {
        history.is_reported(lifetime, step) != points.hits(&instance.graph, lifetime).next().is_some()
    };
    let wrong: Vec<u32> = (0..judged as u32).filter(is_wrong).collect();
    let describe = |&lifetime: &u32| {
        let verdict = if history.is_reported(lifetime, step) {
            "is reported, but has no conflict"
        } else {
            "has a conflict that is not reported"
        };
        format!("{} {verdict}", instance.lifetime(lifetime))
    };
    let pending = (judged < instance.graph.lifetimes).then(|| "not all are checked yet".into());
    Check::judge(VERDICTS, (!wrong.is_empty()).then(|| listed(wrong.iter().map(describe), 2)), pending)
}

/// Describes the first breach, and says how many more there are.
fn first_of<T: Copy>(breaches: &[T], describe: impl Fn(T) -> String) -> Option<String> {
    let (first, others) = breaches.split_first()?;
    let more = if others.is_empty() { String::new() } else { format!(", and {} more", grouped(others.len() as u64)) };
    Some(describe(*first) + &more)
}
