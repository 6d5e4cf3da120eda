//! The constraint graphs that the counterexample search tries.

use super::input::Input;
use super::instance::Instance;
use super::limits::MOST_CONSTRAINTS;
use super::run::RegionsRecording;
use super::tools::lifetime_name;
use faultline_base::name::Numbering;
use faultline_base::{Name, Result, Rng, limits};
use faultline_core::search::SearchSpace;
use faultline_core::search::space::{Family, Scope, Size, cuts, take_digit, without};
use faultline_rust::constraint_graph::{Graph, Outlives, PointPairs};

const CHAINS_UP_TO: u32 = 40;
/// A chain takes as many steps as the square of its length, so a longer one than this is past the limit of steps.
const LONGEST_CHAIN: usize = limits::STEPS.isqrt() - 1;

/// The search's graphs have no equalities and no points from the caller. No condition can tell those from two
/// constraints, and from live points.
pub struct Graphs;

fn graph(lifetimes: u32, constraints: Vec<Outlives>, live_at: Vec<(u32, u32)>, forbidden: Vec<(u32, u32)>) -> Graph {
    let points = live_at.iter().chain(&forbidden).map(|cell| cell.1 as usize + 1).max().unwrap_or(0);
    let live_at = PointPairs::new(live_at);
    let forbidden = PointPairs::new(forbidden);
    Graph {
        lifetimes: lifetimes as usize,
        points,
        outlives_count: constraints.len(),
        constraints,
        live_at,
        universal: PointPairs::default(),
        forbidden,
    }
}

/// Makes a chain of constraints in the worst order, which needs a pass for each of them.
fn backward_chain(lifetimes: u32) -> Vec<Outlives> {
    (1..lifetimes).map(|from| Outlives { into: from - 1, from }).collect()
}

/// Returns the graph with its lifetimes renumbered. Those that get no number are dropped, with their constraints.
fn renumbered(old: &Graph, lifetimes: usize, number: &dyn Fn(u32) -> Option<u32>) -> Graph {
    let constraints = old
        .constraints
        .iter()
        .filter_map(|constraint| Some(Outlives { into: number(constraint.into)?, from: number(constraint.from)? }));
    let cells =
        |cells: &PointPairs| cells.0.iter().filter_map(|&(lifetime, point)| Some((number(lifetime)?, point))).collect();
    graph(lifetimes as u32, constraints.collect(), cells(&old.live_at), cells(&old.forbidden))
}

impl SearchSpace for Graphs {
    type Algorithm = crate::plain::RegionsAlgorithm;
    type Sample = Graph;
    type Input = Input;
    /// The number of points in each lifetime, which tells any two runs apart, and the reported conflicts.
    type Answer = (Vec<usize>, Vec<u32>);
    const SCOPES: &'static [Scope<Graph>] = &[Scope {
        only_for: &[],
        small: small_samples,
        small_in_words: "up to 3 lifetimes with up to 3 constraints in every order, and chains of up to 40 lifetimes",
        random,
        random_in_words: "mostly up to 10 lifetimes",
        families: &[
            Family { sizes: 2..=LONGEST_CHAIN, make: chain },
            Family { sizes: 2..=MOST_CONSTRAINTS, make: short_chain_among_loops },
            Family { sizes: 1..=limits::ROWS, make: |points| one_lifetime(points, 1, 1) },
            Family { sizes: 1..=limits::ROWS, make: |points| one_lifetime(1, 1, points) },
            Family { sizes: 1..=limits::ROWS, make: |points| one_lifetime(points, points, points) },
        ],
    }];

    fn sample(Instance { graph: read, .. }: Instance) -> Result<Graph> {
        Ok(graph(read.lifetimes as u32, read.constraints.clone(), read.seeds().collect(), read.forbidden.0))
    }

    /// Makes an instance whose lifetimes and points are named by their numbers, since no name is shown.
    fn instance(graph: &Graph) -> Instance {
        let mut lifetimes = Numbering::default();
        for lifetime in 0..graph.lifetimes as i64 {
            lifetimes.add(lifetime.into());
        }
        let points = (0..graph.points as i64).map(Name::Number).collect();
        Instance { graph: graph.clone(), lifetimes, points, warnings: Vec::new() }
    }

    fn input(graph: &Graph) -> Input {
        let name = |lifetime: u32| lifetime_name(lifetime as usize);
        let mut input = Input::new((0..graph.lifetimes as u32).map(name));
        input.edges =
            graph.constraints.iter().map(|constraint| (name(constraint.into), name(constraint.from))).collect();
        for (sets, pairs) in [(&mut input.demands, &graph.live_at), (&mut input.forbidden, &graph.forbidden)] {
            for &(lifetime, point) in &pairs.0 {
                sets.add(name(lifetime), i64::from(point + 1));
            }
        }
        input
    }

    fn answer(RegionsRecording { history, .. }: &RegionsRecording) -> Self::Answer {
        let lifetimes = 0..history.instance.graph.lifetimes as u32;
        (lifetimes.map(|lifetime| history.log.points.count(lifetime)).collect(), history.log.conflicts.clone())
    }

    fn smaller(old: &Graph, visit: &mut dyn FnMut(Graph) -> bool) {
        let lifetimes = old.lifetimes as u32;
        let live_at = &old.live_at.0;
        let forbidden = &old.forbidden.0;
        let fewer = cuts(old.lifetimes).filter(|cut| cut.len() < old.lifetimes).flat_map(|cut| {
            let (start, end) = (cut.start as u32, cut.end as u32);
            // The lifetimes of the cut are dropped, or else merged into a neighbour.
            [None, Some(start.saturating_sub(1))].map(|fate| {
                let number = |lifetime| {
                    if lifetime < start {
                        Some(lifetime)
                    } else if lifetime < end {
                        fate
                    } else {
                        Some(lifetime - (end - start))
                    }
                };
                renumbered(old, old.lifetimes - cut.len(), &number)
            })
        });
        let contracted =
            old.constraints.iter().filter(|constraint| constraint.into != constraint.from).map(|constraint| {
                let merged = |lifetime| if lifetime == constraint.from { constraint.into } else { lifetime };
                renumbered(old, old.lifetimes - 1, &|lifetime| {
                    Some(merged(lifetime) - u32::from(merged(lifetime) > constraint.from))
                })
            });
        let fewer_constraints = cuts(old.constraints.len())
            .map(|cut| graph(lifetimes, without(&old.constraints, &cut), live_at.clone(), forbidden.clone()));
        let fewer_live = cuts(live_at.len())
            .map(|cut| graph(lifetimes, old.constraints.clone(), without(live_at, &cut), forbidden.clone()));
        let allowed = cuts(forbidden.len())
            .map(|cut| graph(lifetimes, old.constraints.clone(), live_at.clone(), without(forbidden, &cut)));
        let fewer_points = cuts(old.points).map(|cut| {
            let kept = |cells: &[(u32, u32)]| {
                let kept = cells.iter().filter(|cell| !cut.contains(&(cell.1 as usize)));
                kept.map(|&(lifetime, point)| {
                    (lifetime, if point as usize >= cut.end { point - cut.len() as u32 } else { point })
                })
                .collect()
            };
            graph(lifetimes, old.constraints.clone(), kept(live_at), kept(forbidden))
        });
        _ = fewer
            .chain(fewer_constraints)
            .chain(fewer_points)
            .chain(contracted)
            .chain(fewer_live)
            .chain(allowed)
            .all(visit);
    }

    fn values(graph: &Graph) -> usize {
        graph.lifetimes + graph.constraints.len() + graph.points
    }

    fn size(graph: &Graph) -> Size {
        let numbers = graph.constraints.len() + graph.live_at.0.len() + graph.forbidden.0.len() + graph.points;
        Size { items: graph.lifetimes, oddities: 0, numbers: numbers as f64 }
    }
}

fn small_samples(visit: &mut dyn FnMut(&Graph) -> bool) {
    let held_and_forbidden = (0..4 * 4 * 4).all(|mut digits| {
        let [hits, safe, spare] = [(); 3].map(|()| take_digit(&mut digits, 4) as u32);
        let cells = |points: std::ops::Range<u32>| points.map(|point| (0, point)).collect();
        visit(&graph(1, Vec::new(), cells(0..safe + hits), cells(safe..safe + hits + spare)))
    });
    let all_orders = |lifetimes: usize, length: u32, visit: &mut dyn FnMut(&Graph) -> bool| {
        (0..lifetimes.pow(2 * length + 1) * 2).all(|mut digits| {
            let forbidden = (take_digit(&mut digits, 2) == 1).then_some((0, 0));
            let mut lifetime = || take_digit(&mut digits, lifetimes) as u32;
            let constraints = (0..length).map(|_| Outlives { into: lifetime(), from: lifetime() }).collect();
            visit(&graph(lifetimes as u32, constraints, vec![(lifetime(), 0)], forbidden.into_iter().collect()))
        })
    };
    _ = held_and_forbidden
        && (1..=3).all(|lifetimes| (0..=3).all(|length| all_orders(lifetimes, length, visit)))
        && (4..=CHAINS_UP_TO).all(|lifetimes| visit(&chain(lifetimes as usize)));
}

fn random(rng: &mut Rng, constants: &[f64]) -> Graph {
    // A chain costs the square of its length, so long ones are made rarely.
    let number = |rng: &mut Rng, usual: u32, chances: usize| match constants {
        [_, ..] if rng.one_in(chances) => {
            Some(rng.pick(constants) as u32).filter(|constant| *constant <= 1_100).unwrap_or(usual)
        }
        _ => rng.between(0, usual),
    };
    let rarely = if constants.iter().any(|constant| *constant > 100.0) { 200 } else { 6 };
    let lifetimes = number(rng, 8, rarely) + rng.between(1, 2);
    let mut constraints = if rng.one_in(2) { backward_chain(lifetimes) } else { Vec::new() };
    let chained = constraints.len();
    let lifetime = |rng: &mut Rng| rng.between(0, lifetimes - 1);
    let only_loops = chained > 0 && rng.one_in(2);
    for _ in chained..number(rng, 12, 6) as usize {
        let into = lifetime(rng);
        constraints.insert(
            rng.below(constraints.len() + 1),
            Outlives { into, from: if only_loops { into } else { lifetime(rng) } },
        );
    }
    let held = number(rng, 5, 4);
    let first = number(rng, 2, 6);
    let forbidden = number(rng, 3, 4);
    let scattered = rng.one_in(2);
    let live_at = (0..held).map(|point| (if scattered { lifetime(rng) } else { lifetimes - 1 }, point)).collect();
    let forbidden =
        (first..first + forbidden).map(|point| (if scattered { lifetime(rng) } else { 0 }, point)).collect();
    graph(lifetimes, constraints, live_at, forbidden)
}

/// Makes a graph whose one point needs a pass for each constraint.
fn chain(lifetimes: usize) -> Graph {
    let lifetimes = lifetimes as u32;
    graph(lifetimes, backward_chain(lifetimes), vec![(lifetimes - 1, 0)], Vec::new())
}

/// Makes a graph with this many constraints, of which only two carry a point.
fn short_chain_among_loops(constraints: usize) -> Graph {
    let mut all = backward_chain(3);
    all.resize(constraints, Outlives { into: 0, from: 0 });
    graph(3, all, vec![(2, 0)], Vec::new())
}

/// Makes a graph of one lifetime, which contains `held` points. `hits` of those are among its `forbidden` ones.
fn one_lifetime(held: usize, hits: usize, forbidden: usize) -> Graph {
    let cells = |first: usize, count: usize| (first..first + count).map(|point| (0, point as u32)).collect();
    graph(1, Vec::new(), cells(0, held), cells(held - hits, forbidden))
}
