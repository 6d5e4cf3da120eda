//! The inputs that the counterexample search tries on a heap. Each is a single operation.

mod arrays;
mod generators;
mod sample;

use super::convention::Convention;
use super::input::{Element, Input, Operation};
use super::instance::{Command, Instance, Node};
use super::keys::KeyMirror;
use super::output::Direction;
use super::random::lettered;
use super::run::HeapRecording;
use arrays::{last_out, random_array, reversed, sifts_down_through, small_arrays};
use faultline_base::{Draft, Error, Name, Result, limits};
use faultline_core::search::SearchSpace;
use faultline_core::search::space::{Family, Scope, Size};
use generators::{
    among_equals, longest_sift_down, longest_sift_up, random_change, random_delete, sift_up_from_the_middle,
    small_changes, small_deletes,
};
pub use sample::{HeapSample, SampleOperation};

/// The largest heap that an operation can be tried on. A script can start with a full array, and fill its list of
/// operations with inserts, less the one that is tried.
const LARGEST_IN_A_SCRIPT: usize = 2 * limits::ITEMS - 1;

const SIFT_CONDITIONS: &[&str] = &["parent", "up", "rise", "right", "sink"];

pub const DELETES: Scope<HeapSample> = Scope {
    only_for: SIFT_CONDITIONS,
    small: small_deletes,
    small_in_words: "every delete from heaps of up to 14 elements with a few distinct keys, and the longest sifts in \
                     heaps of up to 64",
    random: random_delete,
    random_in_words: "mostly up to 40 elements",
    families: &[
        Family { sizes: 4..=limits::ITEMS, make: longest_sift_up },
        Family { sizes: 4..=limits::ITEMS, make: longest_sift_down },
        Family { sizes: 4..=limits::ITEMS, make: sift_up_from_the_middle },
    ],
};

pub const INSERTS_AND_KEY_CHANGES: Scope<HeapSample> = Scope {
    only_for: SIFT_CONDITIONS,
    small: small_changes,
    small_in_words: "an insert or a change of key",
    random: random_change,
    random_in_words: "likewise",
    families: &[
        Family { sizes: 1..=LARGEST_IN_A_SCRIPT, make: |size| among_equals(size, 0, SampleOperation::Insert(1.0)) },
        Family {
            sizes: 1..=LARGEST_IN_A_SCRIPT,
            make: |size| among_equals(size, size - 1, SampleOperation::ChangeKey(1.0)),
        },
        Family { sizes: 1..=LARGEST_IN_A_SCRIPT, make: |size| among_equals(size, 0, SampleOperation::ChangeKey(3.0)) },
        // This family starts a sift down at each index in turn.
        Family {
            sizes: 1..=LARGEST_IN_A_SCRIPT / 2,
            make: |n| among_equals(2 * n + 1, n - 1, SampleOperation::ChangeKey(3.0)),
        },
    ],
};

// Any sift of a build or a sort is also made by some change of key. So the next two scopes are searched only for the
// conditions that builds and sorts have of their own.
pub const BUILDS: Scope<HeapSample> = Scope {
    only_for: &["first", "deeper"],
    small: |visit| small_arrays(SampleOperation::Build, visit),
    small_in_words: "a build from every array of up to 6 keys, and from reversed arrays of up to 64",
    random: |rng, constants| random_array(SampleOperation::Build, rng, constants),
    random_in_words: "mostly up to 40 keys",
    families: &[
        Family { sizes: 2..=limits::ITEMS, make: |size| reversed(SampleOperation::Build, size) },
        Family { sizes: 1..=limits::ITEMS / 2 - 1, make: sifts_down_through },
    ],
};

pub const SORTS: Scope<HeapSample> = Scope {
    only_for: &["more"],
    small: |visit| small_arrays(SampleOperation::Sort, visit),
    small_in_words: "a sort of every array of up to 6 keys, and of reversed arrays of up to 64",
    random: |rng, constants| random_array(SampleOperation::Sort, rng, constants),
    random_in_words: "mostly up to 40 keys",
    families: &[Family { sizes: 2..=limits::ITEMS, make: last_out }],
};

pub struct SingleOperations;

impl SearchSpace for SingleOperations {
    type Algorithm = crate::plain::HeapAlgorithm;
    type Sample = HeapSample;
    type Input = Input;
    /// The direction, which only a single delete reports, and the final array.
    type Answer = (Option<Direction>, Vec<Node>);

    const SCOPES: &'static [Scope<HeapSample>] = &[DELETES, INSERTS_AND_KEY_CHANGES, BUILDS, SORTS];

    fn sample(instance: Instance) -> Result<HeapSample> {
        let (index, operation) = match (instance.single_delete(), &instance.commands[..]) {
            (Some(index), _) => (index, SampleOperation::Delete),
            (_, [Command::Build]) => (0, SampleOperation::Build),
            (_, [Command::Sort] | [Command::Build, Command::Sort]) => (0, SampleOperation::Sort),
            _ => {
                let cause = "only a single delete, a build or a sort can be made smaller, not a list of operations";
                return Err(Error::invalid(cause));
            }
        };
        let keys = restated(instance, Convention::default()).array.iter().map(|node| node.key).collect();
        Ok(HeapSample { keys, index, operation })
    }

    fn instance(sample: &HeapSample) -> Instance {
        let id = sample.index as u32;
        let unused_id = sample.keys.len() as u32;
        let commands = match sample.operation {
            SampleOperation::Delete => vec![Command::Delete(id)],
            SampleOperation::ChangeKey(key) => vec![Command::ChangeKey(Node { id, key })],
            SampleOperation::Insert(key) => vec![Command::Insert(Node { id: unused_id, key })],
            SampleOperation::Replace(key) => vec![Command::Replace(Node { id: unused_id, key })],
            SampleOperation::PushPop(key) => vec![Command::PushPop(Node { id: unused_id, key })],
            SampleOperation::Extract => vec![Command::Extract],
            SampleOperation::Build => vec![Command::Build],
            SampleOperation::Sort => vec![Command::Build, Command::Sort],
        };
        let ids = (0..=unused_id.into()).map(Name::Number).collect();
        Instance::of(ids, sample.nodes(), commands, sample.operation != SampleOperation::Delete)
    }

    fn translated(instance: Instance, convention: &Draft) -> Instance {
        restated(instance, Convention::or_default(convention))
    }

    fn input(sample: &HeapSample) -> Input {
        let mut array = lettered(&sample.keys);
        let operation = match sample.operation {
            SampleOperation::Delete => return Input::erase(array, sample.index),
            SampleOperation::Build => return Input::script(array, [Operation::Build]),
            SampleOperation::Sort => return Input::script(array, [Operation::Build, Operation::Sort]),
            SampleOperation::Replace(key) => Operation::Replace(Element::new(Name::letters(array.len()), key)),
            SampleOperation::PushPop(key) => Operation::PushPop(Element::new(Name::letters(array.len()), key)),
            SampleOperation::Extract => Operation::Pop,
            SampleOperation::ChangeKey(key) => Operation::Update(Element::new(Name::letters(sample.index), key)),
            SampleOperation::Insert(key) => Operation::Push(Element::new(Name::letters(array.len()), key)),
        };
        let inserts = array.split_off(array.len().min(limits::ITEMS)).into_iter().map(Operation::Push);
        Input::script(array, inserts.chain([operation]))
    }

    fn answer(run: &HeapRecording) -> Self::Answer {
        (run.history.instance.single_delete().map(|_| run.direction), run.history.final_array())
    }

    fn smaller(sample: &HeapSample, visit: &mut dyn FnMut(HeapSample) -> bool) {
        sample::smaller(sample, visit);
    }

    fn size(sample: &HeapSample) -> Size {
        let keys = sample.keys.iter().copied().chain(sample.operation.key());
        let oddities = keys.clone().filter(|key| *key < 1.0 || key.fract() != 0.0).count();
        Size { items: sample.keys.len(), oddities, numbers: keys.map(f64::abs).sum() }
    }
}

/// Returns the instance that makes the same moves under another convention.
pub fn restated(mut instance: Instance, convention: Convention) -> Instance {
    if instance.order() != convention.order {
        let mirror = KeyMirror::of(instance.nodes().map(|node| node.key));
        for node in instance.array.iter_mut().chain(instance.commands.iter_mut().filter_map(Command::node_mut)) {
            node.key = mirror.image(node.key);
        }
    }
    instance.convention = convention;
    instance
}
