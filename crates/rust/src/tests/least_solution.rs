//! Compares `LeastSolution` with a naive solver on seeded random graphs.

use crate::constraint_graph::{Graph, LeastSolution, Outlives, PointPairs};
use oorandom::Rand32;
use std::collections::BTreeSet;

/// Applies every constraint again and again, until no lifetime grows.
fn naive_solution(graph: &Graph) -> Vec<BTreeSet<u32>> {
    let mut sets = vec![BTreeSet::new(); graph.lifetimes];
    for (lifetime, point) in graph.seeds() {
        sets[lifetime as usize].insert(point);
    }
    let mut has_grown = true;
    while has_grown {
        has_grown = false;
        for constraint in &graph.constraints {
            for point in sets[constraint.from as usize].clone() {
                has_grown |= sets[constraint.into as usize].insert(point);
            }
        }
    }
    sets
}

/// The graphs have cycles, self-loops, repeated constraints and empty lifetimes. Their points span up to five words of
/// a bit set, so that a set has to grow at both of its ends.
fn random_graph(random: &mut Rand32) -> Graph {
    let lifetimes = random.rand_range(1..16);
    let points = random.rand_range(1..320);
    let mut constraints = Vec::new();
    for _ in 0..random.rand_range(0..2 * lifetimes) {
        constraints.push(Outlives { into: random.rand_range(0..lifetimes), from: random.rand_range(0..lifetimes) });
    }
    let mut random_pairs = |most| {
        let count = random.rand_range(0..most);
        PointPairs::new((0..count).map(|_| (random.rand_range(0..lifetimes), random.rand_range(0..points))).collect())
    };
    Graph {
        lifetimes: lifetimes as usize,
        points: points as usize,
        outlives_count: constraints.len(),
        constraints,
        live_at: random_pairs(24),
        universal: random_pairs(4),
        forbidden: random_pairs(4),
    }
}

fn assert_agrees(graph: &Graph) {
    let solution = LeastSolution::of(graph);
    for (lifetime, expected) in naive_solution(graph).iter().enumerate() {
        let found: BTreeSet<u32> =
            (0..graph.points as u32).filter(|&point| solution.holds(lifetime as u32, point)).collect();
        assert_eq!(&found, expected, "lifetime {lifetime} of {graph:?}");
    }
}

#[test]
fn the_least_solution_is_that_of_a_naive_solver() {
    let mut random = Rand32::new(2094);
    for _ in 0..1_000 {
        assert_agrees(&random_graph(&mut random));
    }
}

#[test]
fn a_point_flows_along_a_chain_that_is_too_long_for_recursion() {
    const LENGTH: u32 = 100_000;
    let constraints: Vec<Outlives> = (1..LENGTH).map(|from| Outlives { into: from - 1, from }).collect();
    let live_at = PointPairs::new(vec![(0, 0), (LENGTH - 1, 1)]);
    let graph = Graph {
        lifetimes: LENGTH as usize,
        points: 2,
        outlives_count: constraints.len(),
        constraints,
        live_at,
        ..Graph::default()
    };
    let solution = LeastSolution::of(&graph);
    assert!(solution.holds(0, 1));
    assert!(!solution.holds(1, 0));
}
