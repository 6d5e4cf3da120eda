//! Runs the user's Python on a constraint graph. Its result is checked, and its variables tell at which step each point
//! arrived.

use super::conditions::CODE_TEMPLATE;
use super::history::LifetimeHistory;
use super::instance::Instance;
use super::log::{Flow, SolverLog};
use super::points::Points;
use super::result;
use super::run::RegionsRecording;
use super::schema::{EQUALITIES, LIVE_AT, OUTLIVES, UNIVERSAL};
use super::search::Graphs;
use super::snapshot::{Focus, Snapshot};
use super::strategy::Strategy;
use faultline_base::sentence::monospace;
use faultline_base::sorting::sorted_by;
use faultline_base::{Draft, ErrorCode, Halt, Name, OrHalt, Value, list, sentence};
use faultline_core::python::interpreter::Transcript;
use faultline_core::python::interpreter::shapes::{Shaped, list_of, unexpected};
use faultline_core::python::{PythonDriver, Signature, Starter};
use faultline_core::search::SearchSpace;
use faultline_core::search::space::Scope;
use faultline_rust::constraint_graph::{Graph, Outlives, PointPairs};
use std::collections::HashMap;

const TEMPLATE: &str = include_str!("starter.txt");

pub struct RegionsDriver {
    run: RegionsRecording,
}

impl PythonDriver for RegionsDriver {
    type Algorithm = crate::plain::RegionsAlgorithm;
    type Space = Graphs;

    const SIGNATURES: &'static [Signature] = &[Signature {
        name: "solve",
        parameters: &["regions", "edges", "equalities", "demands", "universal", "forbidden"],
    }];
    const SCOPES: &'static [Scope<Graph>] = Graphs::SCOPES;

    fn starter(_input: &Draft, starter: Starter) -> String {
        let again = match starter {
            Starter::Correct => "grew",
            Starter::Bug => "False",
            Starter::FailedFix => "grew and len(links) < 2",
            Starter::Blank => return TEMPLATE.lines().take(5).chain(["    pass\n"]).collect::<Vec<_>>().join("\n"),
        };
        TEMPLATE.replace("AGAIN", again)
    }

    /// Makes a sample use all the fields, so that code which ignores one is caught. Two constraints in a row that
    /// mirror each other become an equality, and the even points come from the caller.
    fn varied(mut input: Draft) -> Draft {
        let mut outlives = input.get(OUTLIVES.key).items().to_vec();
        let is_mirrored =
            |pair: &[Value]| pair[0] != pair[1] && pair[0] == list![pair[1].at(1).clone(), pair[1].at(0).clone()];
        if let Some(first) = outlives.windows(2).position(is_mirrored) {
            input.set(EQUALITIES.key, outlives.drain(first..first + 2).take(1).collect());
            input.set(OUTLIVES.key, outlives.into());
        }
        let is_even = |point: &Value| point.number().is_some_and(|point| point % 2.0 == 0.0);
        for (lifetime, points) in input.get(LIVE_AT.key).entries().to_vec() {
            let (even, odd): (Vec<Value>, Vec<Value>) = points.items().iter().cloned().partition(is_even);
            if !even.is_empty() {
                input.entry(UNIVERSAL.key).set(&lifetime, even.into());
                input.entry(LIVE_AT.key).set(&lifetime, (!odd.is_empty()).then_some(odd).into());
            }
        }
        input
    }

    async fn drive(instance: Instance, transcript: &mut Transcript) -> (Self, OrHalt) {
        transcript.phase("solve");
        let returned = transcript.call("solve", &arguments(&instance)).await.and_then(|returned| {
            if returned.text() == Some("unknown") {
                let halt =
                    transcript.refuse("solve", &"it returns 'unknown', though every lifetime is declared".into());
                return Err(Halt { code: ErrorCode::Unknown, ..halt });
            }
            read(&returned, &instance).map_err(|cause| transcript.refuse("solve", &cause))
        });
        let mut log = SolverLog::new(Points::new(&instance.graph, transcript.keep));
        if let Ok((held, conflicts)) = &returned {
            let last = transcript.last();
            grow(&mut log, &arrivals(held, &instance, transcript), &instance.graph, last);
            log.seeded = Some(last);
            log.settled = Some(last);
            log.verdicts = vec![last as u32; instance.graph.lifetimes];
            log.conflicts.clone_from(conflicts);
        }
        let history = LifetimeHistory::new(instance, Strategy::Passes, log);
        (Self { run: RegionsRecording::of_other_code(history, CODE_TEMPLATE.correct()) }, returned.map(drop))
    }

    fn recording(&self) -> &RegionsRecording {
        &self.run
    }

    fn output(&self) -> Value {
        Value::of(&result::output(&self.run.history))
    }

    fn snapshot<'a>(&'a self, transcript: &Transcript, step: usize) -> Snapshot<'a> {
        let history = &self.run.history;
        let focus = match history.latest_flow(step) {
            _ if history.is_settled(step) => Focus::Done,
            Some(flow) if flow.step as usize == step => Focus::Constraint(flow.constraint),
            _ => Focus::Nothing,
        };
        Snapshot { history, step, is_last: step == transcript.last(), focus }
    }
}

fn arguments(instance: &Instance) -> [Value; 6] {
    let Graph { constraints, outlives_count, live_at, universal, forbidden, lifetimes, .. } = &instance.graph;
    let pair = |constraint: &Outlives| list![instance.lifetime(constraint.into), instance.lifetime(constraint.from)];
    let sets = |pairs: &PointPairs| {
        let set = |(lifetime, own): (u32, &[(u32, u32)])| {
            (
                instance.lifetime(lifetime).spelling().into(),
                own.iter().map(|&(_, point)| instance.point(point)).collect(),
            )
        };
        Value::map(pairs.by_lifetime(*lifetimes).filter(|(_, own)| !own.is_empty()).map(set).collect())
    };
    [
        instance.lifetimes.names.iter().collect(),
        constraints[..*outlives_count].iter().map(pair).collect(),
        constraints[*outlives_count..].iter().step_by(2).map(pair).collect(),
        sets(live_at),
        sets(universal),
        sets(forbidden),
    ]
}

/// Reads the result of `solve`, and returns the points of the lifetimes and the sorted lifetimes that it reports.
fn read(result: &Value, instance: &Instance) -> Shaped<(PointPairs, Vec<u32>)> {
    let [points, conflicts] = result.items() else {
        return Err(unexpected("its result", "[points, violations] or 'unknown'", result));
    };
    let lifetime = |name: &Value| instance.lifetimes.find(&Name::read(name).ok()?);
    let mut reported =
        sorted_by(&list_of(monospace("violations"), "declared lifetimes", conflicts, lifetime)?, |lifetime| *lifetime);
    reported.dedup();
    Ok((held_in(points, instance)?, reported))
}

fn held_in(points: &Value, instance: &Instance) -> Shaped<PointPairs> {
    if !matches!(points, Value::Map(_)) {
        return Err(unexpected(monospace("points"), "a dict from each lifetime to its points", points));
    }
    let mut pairs = Vec::new();
    for (name, own) in points.entries() {
        let named = Name::Text(name.clone());
        let lifetime = instance
            .lifetimes
            .find(&named)
            .ok_or_else(|| sentence!("{} has the key {named}, which is no lifetime", monospace("points")))?;
        let point = |point: &Value| Some((lifetime, instance.point_named(&Name::read(point).ok()?)?));
        pairs.extend(list_of(format!("the entry for {named}"), "points of the input", own, point)?);
    }
    Ok(PointPairs::new(pairs))
}

/// Returns each pair of a lifetime and a point with a step, sorted by step. The step is the one at which the pair
/// entered the variable that ends with all of them or, if there is no such variable, the last step.
fn arrivals(held: &PointPairs, instance: &Instance, transcript: &Transcript) -> Vec<(u32, (u32, u32))> {
    let variable = transcript.variable_ending_as(|value| held_in(value, instance).is_ok_and(|pairs| pairs.0 == held.0));
    let mut since = HashMap::new();
    for write in variable.iter().flat_map(|variable| variable.values()) {
        for pair in held_in(&write.data, instance).unwrap_or_default().0 {
            since.entry(pair).or_insert(write.step as u32);
        }
    }
    let arrival = |pair: &(u32, u32)| (since.get(pair).copied().unwrap_or(transcript.last() as u32), *pair);
    sorted_by(&held.0.iter().map(arrival).collect::<Vec<_>>(), |arrival| *arrival)
}

fn grow(log: &mut SolverLog, arrivals: &[(u32, (u32, u32))], graph: &Graph, last: usize) {
    for of_one_step in arrivals.chunk_by(|one, next| one.0 == next.0) {
        let (step, (lifetime, point)) = of_one_step[0];
        // The Python does not say which constraint a point came along, so the first that could have carried it is
        // shown.
        let carries = |constraint: &Outlives| constraint.into == lifetime && log.points.holds(constraint.from, point);
        if (step as usize) < last && !graph.is_seed(lifetime, point) {
            log.flows.extend(
                graph
                    .constraints
                    .iter()
                    .position(carries)
                    .map(|constraint| Flow { step, constraint: constraint as u32 }),
            );
        }
        log.points.seed(&PointPairs(of_one_step.iter().map(|(_, pair)| *pair).collect()), step);
    }
}
