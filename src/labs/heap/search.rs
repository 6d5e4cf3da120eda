//! Single erases, as the counterexample search sees them.

use super::input::Input;
use super::instance::{Command, Instance, Node, true_parent};
use super::output::Direction;
use super::random::{heapified, lettered};
use super::run::Run;
use crate::base::{Dice, Error, Name, Result};
use crate::engine::SearchSpace;
use crate::engine::search_space::{Size, cuts, smaller_numbers, without};

/// Up to this size, the heaps with the longest repairs are tried.
const LONG_REPAIRS_UP_TO: usize = 64;

pub struct Erases;

#[derive(Clone)]
pub struct Erase {
    keys: Vec<f64>,
    index: usize,
}

impl Erase {
    fn nodes(&self) -> Vec<Node> {
        (0..).zip(&self.keys).map(|(id, &key)| Node { id, key }).collect()
    }

    /// The heap that these nodes make, if the erased one is among them.
    fn rebuilt(&self, nodes: Vec<Node>) -> Option<Self> {
        let nodes = heapified(&nodes, |node| node.key);
        let index = nodes.iter().position(|node| node.id as usize == self.index)?;
        Some(Self { keys: nodes.iter().map(|node| node.key).collect(), index })
    }

    /// Keys of 1 on the path from the root to `end`, and 2 elsewhere.
    fn path(size: usize, end: usize, index: usize) -> Self {
        let mut keys = vec![2.0; size];
        std::iter::successors(Some(end), |&slot| (slot > 0).then(|| true_parent(slot)))
            .for_each(|slot| keys[slot] = 1.0);
        Self { keys, index }
    }
}

/// Visits every erase from every heap that continues `erase.keys` to `size` slots with keys up to `largest`.
fn all_heaps(erase: &mut Erase, size: usize, largest: u32, visit: &mut dyn FnMut(&Erase) -> bool) -> bool {
    if erase.keys.len() == size {
        return (0..size).all(|index| {
            erase.index = index;
            visit(erase)
        });
    }
    let keys = erase.keys.get(true_parent(erase.keys.len())).map_or(1..=1, |&parent| parent as u32..=largest);
    keys.into_iter().all(|key| {
        erase.keys.push(key.into());
        let goes_on = all_heaps(erase, size, largest, visit);
        erase.keys.pop();
        goes_on
    })
}

impl SearchSpace for Erases {
    type Sample = Erase;
    type Input = Input;
    type Instance = Instance;
    type Run = Run;
    /// The direction, and the repaired slots.
    type Answer = (Direction, Vec<Node>);
    const SMALL: &'static str =
        "every erase from heaps of up to 14 slots with a few distinct keys, and the longest repairs up to 64 slots";
    const RANDOM: &'static str = "mostly up to 40 slots";

    fn sample(instance: Instance) -> Result<Erase> {
        let index =
            instance.single_erase().ok_or_else(|| Error::invalid("only a single erase can be shrunk, not a script"))?;
        Ok(Erase { keys: instance.slots.iter().map(|node| node.key).collect(), index })
    }

    fn instance(erase: &Erase) -> Instance {
        let ids = (0..erase.keys.len() as i64).map(Name::Number).collect();
        Instance { ids, slots: erase.nodes(), commands: vec![Command::Erase(erase.index as u32)], is_script: false }
    }

    fn input(erase: &Erase) -> Input {
        Input::erase(lettered(&erase.keys), erase.index)
    }

    fn answer(run: &Run) -> Self::Answer {
        (run.direction, run.history.final_slots())
    }

    fn small_samples(visit: &mut dyn FnMut(&Erase) -> bool) {
        _ = (1..=LONG_REPAIRS_UP_TO).all(|size| {
            let largest = match size {
                ..=6 => size as u32,
                7 => 4,
                8..=10 => 3,
                _ => 2,
            };
            (size > 14 || all_heaps(&mut Erase { keys: Vec::new(), index: 0 }, size, largest, visit))
                && (0..size).all(|slot| visit(&Erase::path(size, size - 1, slot)) && visit(&Erase::path(size, slot, 0)))
        });
    }

    fn random(dice: &mut Dice, constants: &[f64]) -> Erase {
        let near_constant =
            |dice: &mut Dice, chances| (!constants.is_empty() && dice.one_in(chances)).then(|| dice.pick(constants));
        let size = match near_constant(dice, 12) {
            // A size or a slot that is mentioned, or a number of swaps.
            Some(swaps @ 2.0..=9.0) if dice.one_in(3) => (3 << (swaps as usize + 1)) + dice.below(2),
            Some(size @ 1.0..=2_000.0) => size as usize * dice.pick(&[1, 1, 2, 3]) + dice.below(3),
            _ => {
                let largest = dice.pick(&[4, 8, 16, 40]);
                1 + dice.below(largest)
            }
        };
        let index = near_constant(dice, 3)
            .filter(|index| (0.0..size as f64).contains(index))
            .map_or_else(|| dice.below(size), |index| index as usize);
        if size > 40 && dice.one_in(2) {
            return if dice.one_in(2) { Erase::path(size, size - 1, index) } else { Erase::path(size, index, 0) };
        }
        let (span, unit, offset) =
            (dice.pick(&[3, 10, 100, 10_000]), dice.pick(&[1.0, 1.0, 1.0, 0.25]), dice.pick(&[0.0, 0.0, -0.5]));
        let usual = |dice: &mut Dice| (f64::from(dice.between(0, span)) + (f64::from(span) * offset).floor()) * unit;
        let keys: Vec<f64> = (0..size)
            .map(|_| {
                near_constant(dice, 3)
                    .map(|key| key * dice.pick(&[1.0, 1.0, -1.0]) + 0.0)
                    .unwrap_or_else(|| usual(dice))
            })
            .collect();
        let mut keys = heapified(&keys, |&key| key);
        if dice.one_in(2) {
            // A last key as small as it may be tends to go up.
            keys[size - 1] = keys[true_parent(size - 1)];
        }
        Erase { keys, index }
    }

    fn smaller(erase: &Erase, visit: &mut dyn FnMut(Erase) -> bool) {
        let (nodes, size) = (erase.nodes(), erase.keys.len());
        let rekeyed = |key: &dyn Fn(&Node) -> f64| {
            erase.rebuilt(nodes.iter().map(|node| Node { key: key(node), ..*node }).collect())
        };
        let fewer = cuts(size).map(|cut| erase.rebuilt(without(&nodes, &cut)));
        // A shorter array with the same last key keeps the path that this key takes.
        let shorter = (erase.index + 2..size).map(|length| {
            let mut kept = nodes[..length].to_vec();
            let mut slot = length - 1;
            while slot > 0 && (slot == length - 1 || kept[slot].key > erase.keys[size - 1]) {
                kept[slot].key = erase.keys[size - 1];
                slot = true_parent(slot);
            }
            erase.rebuilt(kept)
        });
        let ranked = std::iter::once_with(|| {
            let mut distinct = erase.keys.clone();
            distinct.sort_unstable_by(f64::total_cmp);
            distinct.dedup();
            rekeyed(&|node| distinct.partition_point(|key| *key < node.key) as f64 + 1.0)
        });
        let lowered = nodes.iter().flat_map(|one| {
            let keys = smaller_numbers(one.key.abs().ceil() as u64).map(|key| (key as f64).copysign(one.key) + 0.0);
            keys.chain([1.0, erase.keys[true_parent(one.id as usize)]])
                .map(|key| rekeyed(&|node| if node.id == one.id { key } else { node.key }))
        });
        _ = fewer.chain(shorter).chain(ranked).chain(lowered).flatten().all(visit);
    }

    fn size(erase: &Erase) -> Size {
        let oddities = erase.keys.iter().filter(|key| **key < 1.0 || key.fract() != 0.0).count();
        Size { items: erase.keys.len(), oddities, numbers: erase.keys.iter().map(|key| key.abs()).sum() }
    }
}
