//! Single operations, as the counterexample search sees them.

mod arrays;
mod generators;
mod sample;

use super::convention::Convention;
use super::input::{Element, Input, Operation};
use super::instance::{Command, Instance, Node};
use super::keys::Mirror;
use super::output::Direction;
use super::random::lettered;
use super::run::Run;
use arrays::{last_out, random_array, reversed, sinks_through, small_arrays};
use faultline_base::{Draft, Error, Name, Result, limits};
use faultline_core::search::SearchSpace;
use faultline_core::search::space::{Family, Scope, Size};
use generators::{
    among_equals, longest_rise, longest_sink, random_change, random_erase, rise_from_the_middle, small_changes,
    small_erases,
};
pub use sample::{Change, Sample};

/// A script can push as many elements again as its heap starts with, less the operation that is tried.
const LARGEST_IN_A_SCRIPT: usize = 2 * limits::ITEMS - 1;

const SIFT_CONDITIONS: &[&str] = &["parent", "up", "rise", "right", "sink"];

pub const ERASES: Scope<Sample> = Scope {
    only_for: SIFT_CONDITIONS,
    small: small_erases,
    small_in_words: "every delete from heaps of up to 14 elements with a few distinct keys, and the longest sifts in \
                     heaps of up to 64",
    random: random_erase,
    random_in_words: "mostly up to 40 elements",
    families: &[
        Family { sizes: 4..=limits::ITEMS, make: longest_rise },
        Family { sizes: 4..=limits::ITEMS, make: longest_sink },
        Family { sizes: 4..=limits::ITEMS, make: rise_from_the_middle },
    ],
};

pub const PUSHES_AND_UPDATES: Scope<Sample> = Scope {
    only_for: SIFT_CONDITIONS,
    small: small_changes,
    small_in_words: "an insert or a change of key",
    random: random_change,
    random_in_words: "likewise",
    families: &[
        Family { sizes: 1..=LARGEST_IN_A_SCRIPT, make: |size| among_equals(size, 0, Change::Push(1.0)) },
        Family { sizes: 1..=LARGEST_IN_A_SCRIPT, make: |size| among_equals(size, size - 1, Change::Update(1.0)) },
        Family { sizes: 1..=LARGEST_IN_A_SCRIPT, make: |size| among_equals(size, 0, Change::Update(3.0)) },
        // A sift down that starts at each index in turn.
        Family { sizes: 1..=LARGEST_IN_A_SCRIPT / 2, make: |n| among_equals(2 * n + 1, n - 1, Change::Update(3.0)) },
    ],
};

// Each sift of a build or a sort is also that of some change of key, so these two look only at what else they decide.
pub const BUILDS: Scope<Sample> = Scope {
    only_for: &["first", "deeper"],
    small: |visit| small_arrays(Change::Build, visit),
    small_in_words: "a build from every array of up to 6 keys, and from reversed arrays of up to 64",
    random: |rng, constants| random_array(Change::Build, rng, constants),
    random_in_words: "mostly up to 40 keys",
    families: &[
        Family { sizes: 2..=limits::ITEMS, make: |size| reversed(Change::Build, size) },
        Family { sizes: 1..=limits::ITEMS / 2 - 1, make: sinks_through },
    ],
};

pub const SORTS: Scope<Sample> = Scope {
    only_for: &["more"],
    small: |visit| small_arrays(Change::Sort, visit),
    small_in_words: "a sort of every array of up to 6 keys, and of reversed arrays of up to 64",
    random: |rng, constants| random_array(Change::Sort, rng, constants),
    random_in_words: "mostly up to 40 keys",
    families: &[Family { sizes: 2..=limits::ITEMS, make: last_out }],
};

pub struct Operations;

impl SearchSpace for Operations {
    type Algorithm = crate::plain::HeapAlgorithm;
    type Sample = Sample;
    type Input = Input;
    /// The direction, which only a single erase reports, and the repaired slots.
    type Answer = (Option<Direction>, Vec<Node>);

    const SCOPES: &'static [Scope<Sample>] = &[ERASES, PUSHES_AND_UPDATES, BUILDS, SORTS];

    fn sample(instance: Instance) -> Result<Sample> {
        let (index, change) = match (instance.single_erase(), &instance.commands[..]) {
            (Some(index), _) => (index, Change::Erase),
            (_, [Command::Build]) => (0, Change::Build),
            (_, [Command::Sort] | [Command::Build, Command::Sort]) => (0, Change::Sort),
            _ => {
                let cause = "only a single delete, a build or a sort can be made smaller, not a list of operations";
                return Err(Error::invalid(cause));
            }
        };
        let keys = restated(instance, Convention::default()).slots.iter().map(|node| node.key).collect();
        Ok(Sample { keys, index, change })
    }

    fn instance(sample: &Sample) -> Instance {
        let (id, unused_id) = (sample.index as u32, sample.keys.len() as u32);
        let commands = match sample.change {
            Change::Erase => vec![Command::Erase(id)],
            Change::Update(key) => vec![Command::Update(Node { id, key })],
            Change::Push(key) => vec![Command::Push(Node { id: unused_id, key })],
            Change::Pop => vec![Command::Pop],
            Change::Build => vec![Command::Build],
            Change::Sort => vec![Command::Build, Command::Sort],
        };
        let ids = (0..=unused_id.into()).map(Name::Number).collect();
        Instance::of(ids, sample.nodes(), commands, sample.change != Change::Erase)
    }

    fn translated(instance: Instance, convention: &Draft) -> Instance {
        restated(instance, Convention::or_default(convention))
    }

    fn input(sample: &Sample) -> Input {
        let mut slots = lettered(&sample.keys);
        let operation = match sample.change {
            Change::Erase => return Input::erase(slots, sample.index),
            Change::Build => return Input::script(slots, [Operation::Build]),
            Change::Sort => return Input::script(slots, [Operation::Build, Operation::Sort]),
            Change::Pop => Operation::Pop,
            Change::Update(key) => Operation::Update(Element::new(Name::letters(sample.index), key)),
            Change::Push(key) => Operation::Push(Element::new(Name::letters(slots.len()), key)),
        };
        let pushes = slots.split_off(slots.len().min(limits::ITEMS)).into_iter().map(Operation::Push);
        Input::script(slots, pushes.chain([operation]))
    }

    fn answer(run: &Run) -> Self::Answer {
        (run.history.instance.single_erase().map(|_| run.direction), run.history.final_slots())
    }

    fn smaller(sample: &Sample, visit: &mut dyn FnMut(Sample) -> bool) {
        sample::smaller(sample, visit);
    }

    fn size(sample: &Sample) -> Size {
        let keys = sample.keys.iter().copied().chain(sample.change.key());
        let oddities = keys.clone().filter(|key| *key < 1.0 || key.fract() != 0.0).count();
        Size { items: sample.keys.len(), oddities, numbers: keys.map(f64::abs).sum() }
    }
}

/// The instance that makes the same moves under another convention.
fn restated(mut instance: Instance, convention: Convention) -> Instance {
    if instance.order() != convention.order {
        let mirror = Mirror::of(instance.nodes().map(|node| node.key));
        let in_commands = instance.commands.iter_mut().filter_map(|command| match command {
            Command::Push(node) | Command::Update(node) => Some(node),
            _ => None,
        });
        instance.slots.iter_mut().chain(in_commands).for_each(|node| node.key = mirror.image(node.key));
    }
    instance.convention = convention;
    instance
}
