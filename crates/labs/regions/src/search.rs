//! Constraint graphs, as the counterexample search sees them.

use super::input::Input;
use super::instance::Instance;
use super::limits::MOST_LINKS;
use super::run::Run;
use super::tools::lifetime_name;
use faultline_base::name::Numbering;
use faultline_base::{Name, Result, Rng, limits};
use faultline_core::search::SearchSpace;
use faultline_core::search::space::{Family, Scope, Size, cuts, take_digit, without};
use faultline_rust::constraint_graph::{Graph, Link, PointPairs};

const CHAINS_UP_TO: u32 = 40;
/// A chain takes its length squared in steps, so a longer one is past the limit of steps.
const LONGEST_CHAIN: usize = limits::STEPS.isqrt() - 1;

/// Equalities are written as their two edges, and universal points as demands: no rule can tell them apart.
pub struct Graphs;

fn graph(regions: u32, links: Vec<Link>, demands: Vec<(u32, u32)>, forbidden: Vec<(u32, u32)>) -> Graph {
    let points = demands.iter().chain(&forbidden).map(|cell| cell.1 as usize + 1).max().unwrap_or(0);
    let (demands, forbidden) = (PointPairs::new(demands), PointPairs::new(forbidden));
    Graph {
        regions: regions as usize,
        points,
        edges: links.len(),
        links,
        demands,
        universal: PointPairs::default(),
        forbidden,
    }
}

/// The order that needs the most passes: one for each link.
fn backward_chain(regions: u32) -> Vec<Link> {
    (1..regions).map(|from| Link { into: from - 1, from }).collect()
}

/// The graph with its regions renumbered; those that get no number go, with their links.
fn renumbered(old: &Graph, regions: usize, number: &dyn Fn(u32) -> Option<u32>) -> Graph {
    let links = old.links.iter().filter_map(|link| Some(Link { into: number(link.into)?, from: number(link.from)? }));
    let cells =
        |cells: &PointPairs| cells.0.iter().filter_map(|&(region, point)| Some((number(region)?, point))).collect();
    graph(regions as u32, links.collect(), cells(&old.demands), cells(&old.forbidden))
}

impl SearchSpace for Graphs {
    type Algorithm = crate::plain::RegionsAlgorithm;
    type Sample = Graph;
    type Input = Input;
    /// How many points each region holds, which tells any two runs apart, and the violations.
    type Answer = (Vec<usize>, Vec<u32>);
    const SCOPES: &'static [Scope<Graph>] = &[Scope {
        only_for: &[],
        small: small_samples,
        small_in_words: "up to 3 lifetimes with up to 3 constraints in every order, and chains of up to 40 lifetimes",
        random,
        random_in_words: "mostly up to 10 lifetimes",
        families: &[
            Family { sizes: 2..=LONGEST_CHAIN, make: chain },
            Family { sizes: 2..=MOST_LINKS, make: short_chain_among_loops },
            Family { sizes: 1..=limits::ROWS, make: |points| one_region(points, 1, 1) },
            Family { sizes: 1..=limits::ROWS, make: |points| one_region(1, 1, points) },
            Family { sizes: 1..=limits::ROWS, make: |points| one_region(points, points, points) },
        ],
    }];

    fn sample(Instance { graph: read, .. }: Instance) -> Result<Graph> {
        Ok(graph(read.regions as u32, read.links.clone(), read.seeds().collect(), read.forbidden.0))
    }

    /// Regions and points are named by their numbers, since no name is shown.
    fn instance(graph: &Graph) -> Instance {
        let mut regions = Numbering::default();
        (0..graph.regions as i64).for_each(|region| _ = regions.add(region.into()));
        let points = (0..graph.points as i64).map(Name::Number).collect();
        Instance { graph: graph.clone(), regions, points, warnings: Vec::new() }
    }

    fn input(graph: &Graph) -> Input {
        let name = |region: u32| lifetime_name(region as usize);
        let mut input = Input::new((0..graph.regions as u32).map(name));
        input.edges = graph.links.iter().map(|link| (name(link.into), name(link.from))).collect();
        for (sets, pairs) in [(&mut input.demands, &graph.demands), (&mut input.forbidden, &graph.forbidden)] {
            pairs.0.iter().for_each(|&(region, point)| sets.add(name(region), i64::from(point + 1)));
        }
        input
    }

    fn answer(Run { history, .. }: &Run) -> Self::Answer {
        let regions = 0..history.instance.graph.regions as u32;
        (regions.map(|region| history.log.points.count(region)).collect(), history.log.violations.clone())
    }

    fn smaller(old: &Graph, visit: &mut dyn FnMut(Graph) -> bool) {
        let regions = old.regions as u32;
        let (demands, forbidden) = (&old.demands.0, &old.forbidden.0);
        let fewer = cuts(old.regions).filter(|cut| cut.len() < old.regions).flat_map(|cut| {
            let (start, end) = (cut.start as u32, cut.end as u32);
            // The regions of the cut are dropped, or else merged into a neighbour.
            [None, Some(start.saturating_sub(1))].map(|fate| {
                let number = |region| {
                    if region < start {
                        Some(region)
                    } else if region < end {
                        fate
                    } else {
                        Some(region - (end - start))
                    }
                };
                renumbered(old, old.regions - cut.len(), &number)
            })
        });
        let contracted = old.links.iter().filter(|link| link.into != link.from).map(|link| {
            let merged = |region| if region == link.from { link.into } else { region };
            renumbered(old, old.regions - 1, &|region| Some(merged(region) - u32::from(merged(region) > link.from)))
        });
        let unlinked = cuts(old.links.len())
            .map(|cut| graph(regions, without(&old.links, &cut), demands.clone(), forbidden.clone()));
        let undemanded =
            cuts(demands.len()).map(|cut| graph(regions, old.links.clone(), without(demands, &cut), forbidden.clone()));
        let allowed = cuts(forbidden.len())
            .map(|cut| graph(regions, old.links.clone(), demands.clone(), without(forbidden, &cut)));
        let fewer_points = cuts(old.points).map(|cut| {
            let kept = |cells: &[(u32, u32)]| {
                let kept = cells.iter().filter(|cell| !cut.contains(&(cell.1 as usize)));
                kept.map(|&(region, point)| {
                    (region, if point as usize >= cut.end { point - cut.len() as u32 } else { point })
                })
                .collect()
            };
            graph(regions, old.links.clone(), kept(demands), kept(forbidden))
        });
        _ = fewer.chain(unlinked).chain(fewer_points).chain(contracted).chain(undemanded).chain(allowed).all(visit);
    }

    fn values(graph: &Graph) -> usize {
        graph.regions + graph.links.len() + graph.points
    }

    fn size(graph: &Graph) -> Size {
        let numbers = graph.links.len() + graph.demands.0.len() + graph.forbidden.0.len() + graph.points;
        Size { items: graph.regions, oddities: 0, numbers: numbers as f64 }
    }
}

fn small_samples(visit: &mut dyn FnMut(&Graph) -> bool) {
    let held_and_forbidden = (0..4 * 4 * 4).all(|mut digits| {
        let [hits, safe, spare] = [(); 3].map(|()| take_digit(&mut digits, 4) as u32);
        let cells = |points: std::ops::Range<u32>| points.map(|point| (0, point)).collect();
        visit(&graph(1, Vec::new(), cells(0..safe + hits), cells(safe..safe + hits + spare)))
    });
    let all_orders = |regions: usize, length: u32, visit: &mut dyn FnMut(&Graph) -> bool| {
        (0..regions.pow(2 * length + 1) * 2).all(|mut digits| {
            let forbidden = (take_digit(&mut digits, 2) == 1).then_some((0, 0));
            let mut region = || take_digit(&mut digits, regions) as u32;
            let links = (0..length).map(|_| Link { into: region(), from: region() }).collect();
            visit(&graph(regions as u32, links, vec![(region(), 0)], forbidden.into_iter().collect()))
        })
    };
    _ = held_and_forbidden
        && (1..=3).all(|regions| (0..=3).all(|length| all_orders(regions, length, visit)))
        && (4..=CHAINS_UP_TO).all(|regions| visit(&chain(regions as usize)));
}

fn random(rng: &mut Rng, constants: &[f64]) -> Graph {
    // Long chains cost their length squared, so they are rare.
    let number = |rng: &mut Rng, usual: u32, chances: usize| match constants {
        [_, ..] if rng.one_in(chances) => {
            Some(rng.pick(constants) as u32).filter(|constant| *constant <= 1_100).unwrap_or(usual)
        }
        _ => rng.between(0, usual),
    };
    let rarely = if constants.iter().any(|constant| *constant > 100.0) { 200 } else { 6 };
    let regions = number(rng, 8, rarely) + rng.between(1, 2);
    let mut links = if rng.one_in(2) { backward_chain(regions) } else { Vec::new() };
    let chained = links.len();
    let region = |rng: &mut Rng| rng.between(0, regions - 1);
    let only_loops = chained > 0 && rng.one_in(2);
    for _ in chained..number(rng, 12, 6) as usize {
        let into = region(rng);
        links.insert(rng.below(links.len() + 1), Link { into, from: if only_loops { into } else { region(rng) } });
    }
    let (held, first, forbidden) = (number(rng, 5, 4), number(rng, 2, 6), number(rng, 3, 4));
    let scattered = rng.one_in(2);
    let demands = (0..held).map(|point| (if scattered { region(rng) } else { regions - 1 }, point)).collect();
    let forbidden = (first..first + forbidden).map(|point| (if scattered { region(rng) } else { 0 }, point)).collect();
    graph(regions, links, demands, forbidden)
}

/// One point that needs a pass for each link.
fn chain(regions: usize) -> Graph {
    let regions = regions as u32;
    graph(regions, backward_chain(regions), vec![(regions - 1, 0)], Vec::new())
}

/// So many links, of which only two carry a point.
fn short_chain_among_loops(links: usize) -> Graph {
    let mut all = backward_chain(3);
    all.resize(links, Link { into: 0, from: 0 });
    graph(3, all, vec![(2, 0)], Vec::new())
}

/// `hits` of the points that it holds are among its forbidden ones.
fn one_region(held: usize, hits: usize, forbidden: usize) -> Graph {
    let cells = |first: usize, count: usize| (first..first + count).map(|point| (0, point as u32)).collect();
    graph(1, Vec::new(), cells(0, held), cells(held - hits, forbidden))
}
