//! The sentence of each step.

use super::conditions;
use super::moves::Event;
use super::run::RegionsRecording;
use super::schema::LIFETIMES;
use super::strategy::Strategy;
use crate::schema::row_of_constraint;
use faultline_base::sentence::{item, strong};
use faultline_base::words::count;
use faultline_base::{Sentence, sentence};
use faultline_core::run::Narration;
use faultline_rust::constraint_graph::Outlives;

pub fn narrate(run: &RegionsRecording, step: usize) -> Narration {
    match run.steps.event(step) {
        None => opening(run),
        Some(Event::Seed) => seed(run, step),
        Some(Event::Constraint { constraint, .. }) => follow(run, step, constraint as usize),
        Some(Event::Again { pass, grew, yes }) => again(run, pass as usize, grew, yes),
        Some(Event::Take { lifetime }) => take(run, lifetime),
        Some(Event::QueueEmpty) => queue_is_empty(),
        Some(Event::Collapse { component }) => collapse(run, component),
        Some(Event::Order) => order(run),
        Some(Event::Share { component }) => share(run, step, component),
        Some(Event::Judge { lifetime, yes }) => judge(run, lifetime, yes),
        Some(Event::Done) => Narration::new(8, done(run, step)),
    }
}

fn named(run: &RegionsRecording, lifetime: u32) -> Sentence {
    let name = run.history.instance.lifetime(lifetime);
    item(&name.token(), name)
}

fn named_list(run: &RegionsRecording, lifetimes: &[u32], most: usize) -> Sentence {
    Sentence::listed(lifetimes.iter().map(|&lifetime| named(run, lifetime)), most)
}

fn point(run: &RegionsRecording, point: u32) -> Sentence {
    let name = run.history.instance.point(point);
    item(&format!("p{}", name.token()), name)
}

fn points(run: &RegionsRecording, points: &[u32]) -> Sentence {
    let noun = if points.len() == 1 { "point" } else { "points" };
    sentence!("{noun} {}", Sentence::listed(points.iter().map(|&one| point(run, one)), 4))
}

fn opening(run: &RegionsRecording) -> Narration {
    let graph = &run.history.instance.graph;
    let equalities = match (graph.constraints.len() - graph.outlives_count) / 2 {
        0 => Sentence::default(),
        equalities => sentence!(" and {}", count(equalities, "equality")),
    };
    let lifetimes = strong(count(graph.lifetimes, "lifetime"));
    let constraints = count(graph.outlives_count, "constraint");
    let goal = sentence!("The goal is to grow {lifetimes} just enough to satisfy {constraints}{equalities}.");
    Narration::new(1, sentence!("A lifetime is a set of points in the program. {goal}"))
}

fn seed(run: &RegionsRecording, step: usize) -> Narration {
    let from_caller = if run.history.instance.graph.universal.0.is_empty() { "" } else { ", and any from the caller" };
    let sentence = sentence!(
        "Each lifetime starts with the points where it is {} (may still be used){from_caller}.",
        strong("live")
    );
    if run.history.strategy != Strategy::Worklist {
        return Narration::new(1, sentence);
    }
    let queued = count(run.history.queue(step).len(), "lifetime");
    Narration::new(2, sentence!("{sentence} Those with points form the queue: {queued}."))
}

fn take(run: &RegionsRecording, lifetime: u32) -> Narration {
    let constraints = match run.history.outgoing().of(lifetime).len() {
        0 => "No lifetime has to outlive it, so there is nothing to pass on".into(),
        constraints => sentence!("Its points will be passed on through {}", count(constraints, "constraint")),
    };
    Narration::new(4, sentence!("{} leaves the queue. {constraints}.", named(run, lifetime)))
}

fn queue_is_empty() -> Narration {
    let term = strong("fixed point");
    Narration::new(
        3,
        sentence!("The queue is empty, so every constraint holds and no lifetime needs to grow. This is the {term}."),
    )
}

/// Lists the first few lifetimes of a component.
fn members(run: &RegionsRecording, component: u32, most: usize) -> Sentence {
    named_list(run, run.history.components().members.of(component), most)
}

fn collapse(run: &RegionsRecording, component: u32) -> Narration {
    let cycle = members(run, component, 5);
    Narration::new(
        2,
        sentence!("{cycle} form a cycle: each must outlive the others. So they end up equal, and count as one group."),
    )
}

fn order(run: &RegionsRecording) -> Narration {
    let components = run.history.components();
    let group = |component| match members(run, component, 3) {
        cycle if components.is_cycle(component) => sentence!("({cycle})"),
        only => only,
    };
    let groups = Sentence::listed(components.in_order().map(group), 6);
    Narration::new(
        3,
        sentence!(
            "No cycle is left, so each group is handled after all those that it must outlive. The order is {groups}."
        ),
    )
}

fn share(run: &RegionsRecording, step: usize, component: u32) -> Narration {
    let held = run.history.log.points.at(run.history.components().members.of(component)[0], step);
    let shared = Sentence::listed(held.iter().map(|arrival| point(run, arrival.point)), 5);
    let group = members(run, component, 5);
    Narration::new(7, sentence!("The lifetimes {group} are in one cycle, so they share all their points: {shared}."))
}

fn follow(run: &RegionsRecording, step: usize, index: usize) -> Narration {
    let Outlives { into, from } = run.history.instance.graph.constraints[index];
    let gained: Vec<u32> = run.history.log.points.gained(into, step).iter().map(|arrival| arrival.point).collect();
    let (container, source) = (named(run, into), named(run, from));
    let verb = if index < run.history.instance.graph.outlives_count { "must outlive" } else { "must equal" };
    let mut sentence = match gained[..] {
        [_, ..] => sentence!("{container} {verb} {source}, so it gains {}.", points(run, &gained)),
        [] if into == from => sentence!("{container} {verb} itself, which is always true. Nothing changes."),
        [] if run.history.log.points.at(from, step).is_empty() => {
            sentence!("{container} {verb} {source}, which has no points so far. Nothing changes.")
        }
        [] => sentence!("{container} {verb} {source}, and already contains all of its points. Nothing changes."),
    };
    if let Some(&late) = gained.iter().find(|&&point| run.history.instance.graph.forbidden.has(into, point)) {
        sentence += sentence!(" That is too far: {container} must end before point {}.", point(run, late));
    }

    let line = match run.history.strategy {
        Strategy::Passes => {
            sentence = sentence!("Pass {}: {sentence}", run.history.pass_at(step).unwrap_or(1));
            5
        }
        Strategy::Worklist if !gained.is_empty() => {
            let joins = run.history.queue(step).last().is_some_and(|(_, joined)| *joined as usize == step);
            sentence += if joins { " It grew, so it joins the queue." } else { " It is in the queue already." };
            6
        }
        _ => 6,
    };
    let (field, row) = row_of_constraint(&run.history.instance.graph, index);
    Narration::new(line, sentence).about(field, row)
}

fn again(run: &RegionsRecording, pass: usize, grew: bool, yes: bool) -> Narration {
    let call = conditions::again(grew, pass, run.history.instance.graph.constraints.len());
    let fact = if grew { "A lifetime grew" } else { "Nothing changed" };
    let decision = match (grew, yes) {
        (true, true) => "there is another pass: an earlier constraint may no longer hold".into(),
        (false, true) => "there is another pass".into(),
        (true, false) => sentence!("{}, without checking that every constraint holds", strong("the passes stop")),
        (false, false) => {
            sentence!("every constraint holds and the passes stop. This is the {}", strong("fixed point"))
        }
    };
    Narration::new(7, sentence!("{fact} in pass {pass}{} {decision}.", run.code.connective(call))).asking(call)
}

fn judge(run: &RegionsRecording, lifetime: u32, yes: bool) -> Narration {
    let graph = &run.history.instance.graph;
    let (held, forbidden): (Vec<u32>, Vec<u32>) =
        (run.history.log.points.hits(graph, lifetime).collect(), graph.forbidden.of(lifetime).collect());
    let call = conditions::violates(held.len(), forbidden.len(), run.history.log.points.count(lifetime));
    let them = |points: &[u32]| if points.len() == 1 { "that point" } else { "those points" };
    let fact = match (&held[..], &forbidden[..]) {
        (_, []) => "may last as long as it needs to".into(),
        ([], _) => sentence!("must end before {} and does not contain {}", points(run, &forbidden), them(&forbidden)),
        _ => sentence!("contains {}, though it must end before {}", points(run, &held), them(&held)),
    };
    let verdict =
        if yes { sentence!("a {} is reported", strong("conflict")) } else { "no conflict is reported".into() };
    let mut sentence = sentence!("{} {fact}{} {verdict}.", named(run, lifetime), run.code.connective(call));
    if let Some(missing) = run.history.least().hits(graph, lifetime).next().filter(|_| held.is_empty() && !yes) {
        let missed = strong("a conflict is missed");
        sentence += sentence!(" But it should have gained point {}: {missed}.", point(run, missing));
    }
    Narration::new(8, sentence).asking(call).about(LIFETIMES.key, lifetime as usize)
}

fn done(run: &RegionsRecording, step: usize) -> Sentence {
    let mut sentence = match &run.history.log.conflicts[..] {
        [] => "Done. No conflict is reported.".into(),
        [only] => sentence!("Done. A conflict is reported for {}.", named(run, *only)),
        several => sentence!("Done. Conflicts are reported for {}.", named_list(run, several, 4)),
    };
    let mut forbidding: Vec<u32> = run.history.instance.graph.forbidden.0.iter().map(|cell| cell.0).collect();
    forbidding.dedup();
    forbidding.retain(|&lifetime| run.history.is_missed(lifetime, step));
    if !forbidding.is_empty() {
        sentence += sentence!(
            " But a conflict is missed for {}, so an unsafe program could compile.",
            named_list(run, &forbidding, 4)
        );
    } else if run.history.log.points.total() < run.history.least().total() {
        sentence += " But not every constraint holds: the passes stopped before the fixed point.";
    }
    sentence
}
