//! The code of each strategy as it is shown, and the sentence of each step.

use super::conditions;
use super::form::REGIONS;
use super::graph::Link;
use super::input::Strategy;
use super::moves::Event;
use super::run::Run;
use crate::base::words::{count, listed, strong};
use crate::run::Narration;

const SEED: &str = "give each region its own points";
const REPORT: &str = "report each region where {violates}";

pub fn listing(strategy: Strategy) -> &'static [&'static str] {
    match strategy {
        Strategy::Passes => &[
            SEED,
            "repeat:",
            "  grew = false",
            "  for each link a: b, in order:",
            "    add the points of b to a",
            "    if a gained any: grew = true",
            "while {again}",
            REPORT,
        ],
        Strategy::Worklist => &[
            SEED,
            "queue the regions that have any",
            "while the queue is not empty:",
            "  take b from its front",
            "  for each link a: b:",
            "    add the points of b to a",
            "    if a gained any and is not queued: queue a",
            REPORT,
        ],
        Strategy::Components => &[
            SEED,
            "collapse each cycle into one group",
            "order the groups, sources first",
            "for each group, once:",
            "  for each link a: b into it:",
            "    add the points of b to a",
            "  its regions share their points",
            REPORT,
        ],
    }
}

pub fn narrate(run: &Run, step: usize) -> Narration {
    match run.steps.event(step) {
        None => opening(run),
        Some(Event::Seed) => seed(run, step),
        Some(Event::Link { link, .. }) => follow(run, step, link as usize),
        Some(Event::Again { pass, grew, yes }) => again(run, pass as usize, grew, yes),
        Some(Event::Take { region }) => take(run, region),
        Some(Event::QueueEmpty) => queue_is_empty(),
        Some(Event::Collapse { component }) => collapse(run, component),
        Some(Event::Order) => order(run),
        Some(Event::Share { component }) => share(run, step, component),
        Some(Event::Judge { region, yes }) => judge(run, region, yes),
        Some(Event::Done) => Narration::new(8, done(run, step)),
    }
}

fn opening(run: &Run) -> Narration {
    let graph = &run.history.instance.graph;
    let (regions, links) = (strong(count(graph.regions, "region")), count(graph.links.len(), "link"));
    Narration::new(
        1,
        format!("{regions} and {links}. We look for the smallest sets of points with which every link holds."),
    )
}

fn seed(run: &Run, step: usize) -> Narration {
    if run.history.strategy == Strategy::Worklist {
        let queued = count(run.history.queue(step).len(), "region");
        Narration::new(
            2,
            format!("Each region starts with its own points. The queue starts with those that have any: {queued}."),
        )
    } else if run.history.instance.graph.universal.0.is_empty() {
        Narration::new(1, "Each region starts with the points that it demands.")
    } else {
        Narration::new(1, "Each region starts with its own points: those that it demands, and its universal ones.")
    }
}

fn take(run: &Run, region: u32) -> Narration {
    let links = match run.history.outgoing().of(region).len() {
        0 => "No region has to contain it, so there is nothing to pass on".into(),
        links => format!("Its points are passed on along {}", count(links, "link")),
    };
    Narration::new(4, format!("{} leaves the queue. {links}.", strong(run.history.instance.region(region))))
}

fn queue_is_empty() -> Narration {
    let term = strong("fixed point");
    Narration::new(3, format!("The queue is empty, so no region has anything new to pass on: this is the {term}."))
}

/// The first few regions of a component.
fn members(run: &Run, component: u32, most: usize) -> String {
    let members = run.history.components().members.of(component);
    listed(members.iter().map(|&region| run.history.instance.region(region).to_string()), most)
}

fn collapse(run: &Run, component: u32) -> Narration {
    let cycle = strong(members(run, component, 5));
    Narration::new(
        2,
        format!("{cycle} form a cycle. Each contains the others, so they must end up equal, and count as one group."),
    )
}

fn order(run: &Run) -> Narration {
    let components = run.history.components();
    let group = |component| match members(run, component, 3) {
        cycle if components.is_cycle(component) => format!("({cycle})"),
        only => only,
    };
    let groups = strong(listed(components.in_order().map(group), 6));
    Narration::new(
        3,
        format!("Between the groups there is no cycle, so each can come after all that flow into it: {groups}."),
    )
}

fn share(run: &Run, step: usize, component: u32) -> Narration {
    let held = run.history.log.points.at(run.history.components().members.of(component)[0], step);
    let points = strong(run.history.instance.list_points(held.iter().map(|arrival| arrival.point), held.len(), 5));
    let group = strong(members(run, component, 5));
    Narration::new(7, format!("All links into the group {group} are done. Its regions share what they hold: {points}."))
}

fn points(run: &Run, points: &[u32]) -> String {
    let noun = if points.len() == 1 { "point" } else { "points" };
    format!("{noun} {}", strong(run.history.instance.list_points(points.iter().copied(), points.len(), 4)))
}

fn follow(run: &Run, step: usize, index: usize) -> Narration {
    let Link { into, from } = run.history.instance.graph.links[index];
    let gained: Vec<u32> = run.history.log.points.gained(into, step).iter().map(|arrival| arrival.point).collect();
    let (container, source) = (strong(run.history.instance.region(into)), strong(run.history.instance.region(from)));
    let verb = if index < run.history.instance.graph.edges { "must contain" } else { "equals" };
    let mut sentence = match gained[..] {
        [_, ..] => format!("{container} {verb} {source}, so it gains {}.", points(run, &gained)),
        [] if into == from => format!("{container} {verb} itself, which it always does. Nothing changes."),
        [] if run.history.log.points.at(from, step).is_empty() => {
            format!("{container} {verb} {source}, which has no points so far. Nothing changes.")
        }
        [] => format!("{container} {verb} {source}, and already has all its points. Nothing changes."),
    };
    if let Some(&point) = gained.iter().find(|&&point| run.history.instance.graph.forbidden.has(into, point)) {
        sentence += &format!(" Point {} is forbidden to it.", run.history.instance.point(point));
    }

    let line = match run.history.strategy {
        Strategy::Passes => {
            sentence = format!("Pass {}: {sentence}", run.history.pass_at(step).unwrap_or(1));
            5
        }
        Strategy::Worklist if !gained.is_empty() => {
            let joins = run.history.queue(step).last().is_some_and(|(_, joined)| *joined as usize == step);
            sentence += if joins { " It grew, so it joins the queue." } else { " It is in the queue already." };
            6
        }
        _ => 6,
    };
    let (field, row) = run.history.instance.graph.row_of(index);
    Narration::new(line, sentence).about(field, row)
}

fn again(run: &Run, pass: usize, grew: bool, yes: bool) -> Narration {
    let call = conditions::again(grew, pass, run.history.instance.graph.links.len());
    let fact = if grew { "A region grew" } else { "Nothing changed" };
    let decision = match (grew, yes) {
        (true, true) => "there is another pass: a link that has had its turn may have more to carry now".into(),
        (false, true) => "there is another pass".into(),
        (true, false) => format!("{}, with no pass to show that every link holds", strong("the passes stop")),
        (false, false) => format!("every link holds and the passes stop. This is the {}", strong("fixed point")),
    };
    Narration::new(7, format!("{fact} in pass {pass}{} {decision}.", run.rules.connective(call))).asking(call)
}

fn judge(run: &Run, region: u32, yes: bool) -> Narration {
    let graph = &run.history.instance.graph;
    let (held, forbidden): (Vec<u32>, Vec<u32>) =
        (run.history.log.points.hits(graph, region).collect(), graph.forbidden.of(region).collect());
    let call = conditions::violates(held.len(), forbidden.len(), run.history.log.points.count(region));
    let fact = match (&held[..], &forbidden[..]) {
        (_, []) => "has no forbidden points".into(),
        ([], _) => format!("does not hold its forbidden {}", points(run, &forbidden)),
        _ => format!("holds its forbidden {}", points(run, &held)),
    };
    let verdict = if yes { format!("it is a {}", strong("violation")) } else { "it is not reported".into() };
    let mut sentence =
        format!("{} {fact}{} {verdict}.", strong(run.history.instance.region(region)), run.rules.connective(call));
    if let Some(point) = run.history.least().hits(graph, region).next().filter(|_| held.is_empty() && !yes) {
        sentence += &format!(
            " But point {} should have reached it: {}.",
            run.history.instance.point(point),
            strong("a violation is missed")
        );
    }
    Narration::new(8, sentence).asking(call).about(REGIONS.key, region as usize)
}

fn done(run: &Run, step: usize) -> String {
    let names = |regions: &[u32]| {
        strong(listed(regions.iter().map(|&region| run.history.instance.region(region).to_string()), 4))
    };
    let mut sentence = match run.history.log.violations.len() {
        0 => "Done: no violation is reported.".into(),
        reported => format!("Done, with {}: {}.", count(reported, "violation"), names(&run.history.log.violations)),
    };
    let mut forbidding: Vec<u32> = run.history.instance.graph.forbidden.0.iter().map(|cell| cell.0).collect();
    forbidding.dedup();
    forbidding.retain(|&region| run.history.is_missed(region, step));
    if !forbidding.is_empty() {
        sentence +=
            &format!(" But the violation in {} is missed, so an illegal program can get through.", names(&forbidding));
    } else if run.history.log.points.total() < run.history.least().total() {
        sentence += " But not every link holds: the passes stopped before the fixed point.";
    }
    sentence
}
