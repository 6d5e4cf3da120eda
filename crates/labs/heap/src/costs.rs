//! What a build costs beside n inserts, measured by running the correct code.

use super::conditions::code_template;
use super::convention::Convention;
use super::instance::{Command, Instance, Node};
use super::run::Run;
use super::tally::Tally;
use faultline_base::Rng;
use faultline_core::run::Keep;
use faultline_core::run::RunOptions;
use std::sync::LazyLock;

/// Full trees, for which keys in reverse order are the worst case of a build as well as of inserts.
pub const SIZES: [usize; 6] = [1, 63, 127, 255, 511, 1023];

/// For each of the sizes.
pub struct Costs {
    pub build: [Tally; SIZES.len()],
    pub inserts: [Tally; SIZES.len()],
}

pub static RANDOM: LazyLock<Costs> = LazyLock::new(|| Costs::of(|keys| Rng::new(1).shuffle(keys)));
pub static WORST: LazyLock<Costs> = LazyLock::new(|| Costs::of(|keys| keys.reverse()));

impl Costs {
    /// `arrange` is given the keys in ascending order.
    fn of(arrange: fn(&mut [f64])) -> Self {
        let nodes = |size: usize| -> Vec<Node> {
            let mut keys: Vec<f64> = (0..size).map(|key| key as f64).collect();
            arrange(&mut keys);
            (0..).zip(keys).map(|(id, key)| Node { id, key }).collect()
        };
        Self {
            build: SIZES.map(|size| cost(nodes(size), vec![Command::Build])),
            inserts: SIZES.map(|size| cost(Vec::new(), nodes(size).into_iter().map(Command::Push).collect())),
        }
    }
}

fn cost(slots: Vec<Node>, commands: Vec<Command>) -> Tally {
    let code = code_template(Convention::default()).correct();
    let run = Run::new(Instance::of(Vec::new(), slots, commands, true), RunOptions::new(code, Keep::EveryStep));
    run.tally(run.steps.outline.last)
}

#[test]
fn the_worst_costs_are_those_of_the_closed_forms() {
    for (place, n) in SIZES.into_iter().map(|size| size as u32).enumerate() {
        let levels = (n + 1).ilog2();
        let (heights, depths) = (n - levels, (n + 1) * levels - 2 * n);
        assert_eq!(WORST.build[place], Tally { comparisons: 2 * heights, swaps: heights });
        assert_eq!(WORST.inserts[place], Tally { comparisons: depths, swaps: depths });
    }
}
