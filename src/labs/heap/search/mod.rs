//! Single operations, as the counterexample search sees them.

mod generators;
mod sample;

use super::input::{Element, Input, Operation};
use super::instance::{Command, Instance, Node};
use super::output::Direction;
use super::random::lettered;
use super::run::Run;
use crate::base::{Error, Name, Result, limits};
use crate::engine::SearchSpace;
use crate::engine::search_space::{Family, Scope, Size};
use generators::{
    among_equals, longest_rise, longest_sink, random_change, random_erase, rise_from_the_middle, small_changes,
    small_erases,
};
use sample::{Change, Sample};

/// A script can push as many elements again as its heap starts with, less the operation that is tried.
const LARGEST_IN_A_SCRIPT: usize = 2 * limits::ITEMS - 1;

const ERASES: Scope<Sample> = Scope {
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

const PUSHES_AND_UPDATES: Scope<Sample> = Scope {
    small: small_changes,
    small_in_words: "an insert or a change of key",
    random: random_change,
    random_in_words: "likewise",
    families: &[
        Family { sizes: 1..=LARGEST_IN_A_SCRIPT, make: |size| among_equals(size, 0, Change::Push(1.0)) },
        Family { sizes: 1..=LARGEST_IN_A_SCRIPT, make: |size| among_equals(size, size - 1, Change::Update(1.0)) },
        Family { sizes: 1..=LARGEST_IN_A_SCRIPT, make: |size| among_equals(size, 0, Change::Update(3.0)) },
    ],
};

pub struct Operations;

impl SearchSpace for Operations {
    type Sample = Sample;
    type Input = Input;
    type Instance = Instance;
    type Run = Run;
    /// The direction, which only a single erase reports, and the repaired slots.
    type Answer = (Option<Direction>, Vec<Node>);

    const SCOPES: &'static [Scope<Sample>] = &[ERASES, PUSHES_AND_UPDATES];

    fn sample(instance: Instance) -> Result<Sample> {
        let index = instance
            .single_erase()
            .ok_or_else(|| Error::invalid("only a single delete can be made smaller, not a list of operations"))?;
        Ok(Sample::erase(instance.slots.iter().map(|node| node.key).collect(), index))
    }

    fn instance(sample: &Sample) -> Instance {
        let (id, unused_id) = (sample.index as u32, sample.keys.len() as u32);
        let command = match sample.change {
            Change::Erase => Command::Erase(id),
            Change::Update(key) => Command::Update(Node { id, key }),
            Change::Push(key) => Command::Push(Node { id: unused_id, key }),
        };
        let ids = (0..=unused_id.into()).map(Name::Number).collect();
        Instance::of(ids, sample.nodes(), vec![command], sample.change != Change::Erase)
    }

    fn input(sample: &Sample) -> Input {
        let mut slots = lettered(&sample.keys);
        let operation = match sample.change {
            Change::Erase => return Input::erase(slots, sample.index),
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
