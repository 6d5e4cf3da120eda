//! The code of each strategy as it is shown, and the sentence of each step.

use super::algorithm::{Event, Strategy, hits};
use super::conditions as ask;
use super::input::{Link, REGIONS};
use super::run::Solved;
use crate::engine::lab::Narration;
use crate::engine::words::{count, listed, strong};

const SEED: &str = "give each region its own points";
const REPORT: &str = "report each region where {violates}";

pub fn code(strategy: Strategy) -> &'static [&'static str] {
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
            "    if a gained any: queue a",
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

pub fn narrate(run: &Solved, step: usize) -> Narration {
    let (input, told) = (&run.input, Narration::new);
    let members = |component| {
        let members = run.components.members.of(component);
        strong(listed(members.iter().map(|&region| input.region(region).to_string()), 5))
    };
    let Some(event) = run.trace.event(step) else {
        let (regions, links) = (count(input.graph.regions, "region"), count(input.graph.links.len(), "link"));
        return told(
            1,
            format!(
                "{} and {links}. We look for the smallest sets of points with which every link holds.",
                strong(regions)
            ),
        );
    };
    match event {
        Event::Seed if run.strategy == Strategy::Worklist => told(
            2,
            format!(
                "Each region starts with its own points. The queue starts with those that have any: {}.",
                count(run.queue(step).len(), "region")
            ),
        ),
        Event::Seed if input.graph.universal.0.is_empty() => {
            told(1, "Each region starts with the points that it demands.".into())
        }
        Event::Seed => {
            told(1, "Each region starts with its own points: those that it demands, and its universal ones.".into())
        }
        Event::Link { link, .. } => follow(run, step, link as usize),
        Event::Again { pass, grew, yes } => again(run, pass as usize, grew, yes),
        Event::Take { place } => {
            let region = run.queued[place as usize].0;
            let links = match run.outgoing.of(region).len() {
                0 => "No region has to contain it, so there is nothing to pass on".into(),
                links => format!("Its points are passed on along {}", count(links, "link")),
            };
            told(4, format!("{} leaves the queue. {links}.", strong(input.region(region))))
        }
        Event::QueueEmpty => told(
            3,
            format!(
                "The queue is empty, so no region has anything new to pass on: this is the {}.",
                strong("fixed point")
            ),
        ),
        Event::Collapse { component } => told(
            2,
            format!(
                "{} form a cycle. Each contains the others, so they must end up equal, and count as one group.",
                members(component)
            ),
        ),
        Event::Order => {
            let groups = (0..run.components.members.count() as u32).map(|component| {
                match run.components.members.of(component) {
                    [only] => input.region(*only).to_string(),
                    cycle => format!("({})", listed(cycle.iter().map(|&region| input.region(region).to_string()), 3)),
                }
            });
            told(
                3,
                format!(
                    "Between the groups there is no cycle, so each can come after all that flow into it: {}.",
                    strong(listed(groups, 6))
                ),
            )
        }
        Event::Share { component } => {
            let held = run.points.at(run.components.members.of(component)[0], step);
            let points = run.point_names(held.iter().map(|arrival| arrival.point), held.len(), 5);
            told(
                7,
                format!(
                    "All links into the group {} are done. Its regions share what they hold: {}.",
                    members(component),
                    strong(points)
                ),
            )
        }
        Event::Judge { region, yes } => judge(run, region, yes),
        Event::Done => told(8, done(run, step)),
    }
}

fn points(run: &Solved, points: &[u32]) -> String {
    let noun = if points.len() == 1 { "point" } else { "points" };
    format!("{noun} {}", strong(run.point_names(points.iter().copied(), points.len(), 4)))
}

fn follow(run: &Solved, step: usize, index: usize) -> Narration {
    let Link { into, from } = run.input.graph.links[index];
    let gained: Vec<u32> = run.points.gained(into, step).iter().map(|arrival| arrival.point).collect();
    let (container, source) = (strong(run.input.region(into)), strong(run.input.region(from)));
    let verb = if index < run.input.graph.edges { "must contain" } else { "equals" };
    let mut sentence = match gained[..] {
        [_, ..] => format!("{container} {verb} {source}, so it gains {}.", points(run, &gained)),
        [] if into == from => format!("{container} {verb} itself, which it always does. Nothing changes."),
        [] if run.points.at(from, step).is_empty() => {
            format!("{container} {verb} {source}, which has no points so far. Nothing changes.")
        }
        [] => format!("{container} {verb} {source}, and already has all its points. Nothing changes."),
    };
    if let Some(&point) = gained.iter().find(|&&point| run.input.graph.forbidden.has(into, point)) {
        sentence += &format!(" Point {} is forbidden to it.", run.input.point(point));
    }
    let outline = &run.trace.outline;
    let line = match run.strategy {
        Strategy::Passes => {
            sentence =
                format!("Pass {}: {sentence}", outline.phase_at(step).map_or(1, |phase| outline.phases[phase].number));
            5
        }
        Strategy::Worklist if !gained.is_empty() => {
            let joins = run.queue(step).last().is_some_and(|(_, joined)| *joined as usize == step);
            sentence += if joins { " It grew, so it joins the queue." } else { " It is in the queue already." };
            6
        }
        _ => 6,
    };
    let (field, row) = run.input.graph.row_of(index);
    Narration::new(line, sentence).about(field, row)
}

fn again(run: &Solved, pass: usize, grew: bool, yes: bool) -> Narration {
    let question = ask::again(grew, pass, run.input.graph.links.len());
    let fact = if grew { "A region grew" } else { "Nothing changed" };
    let decision = match (grew, yes) {
        (true, true) => "there is another pass: a link that has had its turn may have more to carry now".into(),
        (false, true) => "there is another pass".into(),
        (true, false) => format!("{}, with no pass to show that every link holds", strong("the passes stop")),
        (false, false) => format!("every link holds and the passes stop. This is the {}", strong("fixed point")),
    };
    Narration::new(7, format!("{fact} in pass {pass}{} {decision}.", run.program.so(question))).asking(question)
}

fn judge(run: &Solved, region: u32, yes: bool) -> Narration {
    let graph = &run.input.graph;
    let (held, forbidden): (Vec<u32>, Vec<u32>) =
        (hits(graph, &run.points, region).collect(), graph.forbidden.of(region).collect());
    let question = ask::violates(held.len(), forbidden.len(), run.points.count(region));
    let fact = match (&held[..], &forbidden[..]) {
        (_, []) => "has no forbidden points".into(),
        ([], _) => format!("does not hold its forbidden {}", points(run, &forbidden)),
        _ => format!("holds its forbidden {}", points(run, &held)),
    };
    let verdict = if yes { format!("it is a {}", strong("violation")) } else { "it is not reported".into() };
    let mut sentence = format!("{} {fact}{} {verdict}.", strong(run.input.region(region)), run.program.so(question));
    if let Some(point) = hits(graph, &run.least, region).next().filter(|_| held.is_empty() && !yes) {
        sentence += &format!(
            " But point {} should have reached it: {}.",
            run.input.point(point),
            strong("a violation is missed")
        );
    }
    Narration::new(8, sentence).asking(question).about(REGIONS.key, region as usize)
}

fn done(run: &Solved, step: usize) -> String {
    let names = |regions: &[u32]| strong(listed(regions.iter().map(|&region| run.input.region(region).to_string()), 4));
    let mut sentence = match run.violations.len() {
        0 => "Done: no violation is reported.".into(),
        reported => format!("Done, with {}: {}.", count(reported, "violation"), names(&run.violations)),
    };
    let mut forbidding: Vec<u32> = run.input.graph.forbidden.0.iter().map(|cell| cell.0).collect();
    forbidding.dedup();
    forbidding.retain(|&region| run.is_missed(region, step));
    if !forbidding.is_empty() {
        sentence +=
            &format!(" But the violation in {} is missed, so an illegal program can get through.", names(&forbidding));
    } else if run.points.total() < run.least.total() {
        sentence += " But not every link holds: the passes stopped before the fixed point.";
    }
    sentence
}
