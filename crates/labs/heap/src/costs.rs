//! What a build costs compared with n inserts, measured by running the correct code.

use super::conditions::code_template;
use super::convention::Convention;
use super::instance::{Command, Instance, Node};
use super::run::HeapRecording;
use super::tally::Tally;
use faultline_base::Rng;
use faultline_core::run::{Keep, RunOptions};
use std::sync::LazyLock;

/// The sizes that are measured. They are full trees, for which keys in reverse order are the worst case of both a build
/// and inserts.
pub const SIZES: [usize; 6] = [1, 63, 127, 255, 511, 1023];

/// The comparisons and swaps of each method, for each of the `SIZES`.
pub struct BuildCosts {
    pub build: [Tally; SIZES.len()],
    pub inserts: [Tally; SIZES.len()],
}

pub static RANDOM: LazyLock<BuildCosts> = LazyLock::new(|| BuildCosts::of(|keys| Rng::new(1).shuffle(keys)));
pub static WORST: LazyLock<BuildCosts> = LazyLock::new(|| BuildCosts::of(|keys| keys.reverse()));

impl BuildCosts {
    /// Measures both methods. `arrange` is given the keys in ascending order, and puts them in the order to measure.
    fn of(arrange: fn(&mut [f64])) -> Self {
        let nodes = |size: usize| -> Vec<Node> {
            let mut keys: Vec<f64> = (0..size).map(|key| key as f64).collect();
            arrange(&mut keys);
            Node::numbered(keys)
        };
        Self {
            build: SIZES.map(|size| cost(nodes(size), vec![Command::Build])),
            inserts: SIZES.map(|size| cost(Vec::new(), nodes(size).into_iter().map(Command::Insert).collect())),
        }
    }
}

fn cost(array: Vec<Node>, commands: Vec<Command>) -> Tally {
    let code = code_template(Convention::default()).correct();
    let run =
        HeapRecording::new(Instance::of(Vec::new(), array, commands, true), RunOptions::new(code, Keep::EveryStep));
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
