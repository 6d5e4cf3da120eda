//! The samples that the search tries.

use super::sample::{Change, Sample};
use crate::order::true_parent;
use crate::random::heapified;
use faultline_base::Rng;
use faultline_core::search::space::Visitor;

/// Up to this size, the heaps with the longest repairs are tried.
const LONG_REPAIRS_UP_TO: usize = 64;

/// Visits every erase from every heap that continues `erase.keys` to `size` slots with keys up to `largest`.
fn all_heaps(erase: &mut Sample, size: usize, largest: u32, visit: &mut dyn FnMut(&Sample) -> bool) -> bool {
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

pub fn small_erases(visit: &mut dyn FnMut(&Sample) -> bool) {
    _ = (1..=LONG_REPAIRS_UP_TO).all(|size| {
        let largest = match size {
            ..=6 => size as u32,
            7 => 4,
            8..=10 => 3,
            _ => 2,
        };
        (size > 14 || all_heaps(&mut Sample::erase(Vec::new(), 0), size, largest, visit))
            && (0..size).all(|slot| visit(&path(size, size - 1, slot)) && visit(&path(size, slot, 0)))
    });
}

pub fn random_erase(rng: &mut Rng, constants: &[f64]) -> Sample {
    let near_constant =
        |rng: &mut Rng, chances| (!constants.is_empty() && rng.one_in(chances)).then(|| rng.pick(constants));
    let size = match near_constant(rng, 12) {
        // A size or a slot that is mentioned, or a number of swaps.
        Some(swaps @ 2.0..=9.0) if rng.one_in(3) => (3 << (swaps as usize + 1)) + rng.below(2),
        Some(size @ 1.0..=2_000.0) => size as usize * rng.pick(&[1, 1, 2, 3]) + rng.below(3),
        _ => {
            let largest = rng.pick(&[4, 8, 16, 40]);
            1 + rng.below(largest)
        }
    };
    let index = near_constant(rng, 3)
        .filter(|index| (0.0..size as f64).contains(index))
        .map_or_else(|| rng.below(size), |index| index as usize);
    if size > 40 && rng.one_in(2) {
        return if rng.one_in(2) { path(size, size - 1, index) } else { path(size, index, 0) };
    }
    let (span, unit, offset) =
        (rng.pick(&[3, 10, 100, 10_000]), rng.pick(&[1.0, 1.0, 1.0, 0.25]), rng.pick(&[0.0, 0.0, -0.5]));
    let usual = |rng: &mut Rng| (f64::from(rng.between(0, span)) + (f64::from(span) * offset).floor()) * unit;
    let keys: Vec<f64> = (0..size)
        .map(|_| near_constant(rng, 3).map(|key| key * rng.pick(&[1.0, 1.0, -1.0]) + 0.0).unwrap_or_else(|| usual(rng)))
        .collect();
    let mut keys = heapified(&keys, |&key| key);
    if rng.one_in(2) {
        // A last key as small as it may be tends to go up.
        keys[size - 1] = keys[true_parent(size - 1)];
    }
    Sample::erase(keys, index)
}

/// Keys of 1 on the path from the root to `end`, and 2 elsewhere.
fn path(size: usize, end: usize, index: usize) -> Sample {
    let mut keys = vec![2.0; size];
    std::iter::successors(Some(end), |&slot| (slot > 0).then(|| true_parent(slot))).for_each(|slot| keys[slot] = 1.0);
    Sample::erase(keys, index)
}

/// Erases the deepest slot in the half of the tree that the last element is not in, so that one rises far.
pub fn longest_rise(size: usize) -> Sample {
    let first_of_last_level = (1 << size.ilog2()) - 1;
    let ends_in_left_half = size - first_of_last_level <= first_of_last_level.div_ceil(2);
    path(size, size - 1, first_of_last_level - usize::from(ends_in_left_half))
}

pub fn longest_sink(size: usize) -> Sample {
    path(size, size - 2, 0)
}

/// The erased slot is half the size, so that each slot has its turn as the size grows.
pub fn rise_from_the_middle(size: usize) -> Sample {
    path(size, size - 1, size / 2)
}

/// Among equal keys, a key of 1 rises to the root and a key of 3 sinks to a leaf.
pub fn among_equals(size: usize, index: usize, change: Change) -> Sample {
    Sample { keys: vec![2.0; size], index, change }
}

pub fn small_changes(visit: Visitor<Sample>) {
    _ = (1..=LONG_REPAIRS_UP_TO).all(|size| {
        // The heap's keys are made even, so that a new key can lie between them.
        let mut with_each_key = |erase: &Sample| {
            let keys: Vec<f64> = erase.keys.iter().map(|key| key * 2.0).collect();
            let changes = (1..=7).map(f64::from).flat_map(|key| [Change::Update(key), Change::Push(key)]);
            let mut changes = changes.filter(|change| erase.index == 0 || matches!(change, Change::Update(_)));
            changes.all(|change| visit(&Sample { keys: keys.clone(), index: erase.index, change }))
        };
        (size > 6 || all_heaps(&mut Sample::erase(Vec::new(), 0), size, 3, &mut with_each_key))
            && visit(&among_equals(size, 0, Change::Push(1.0)))
            && visit(&among_equals(size, 0, Change::Update(3.0)))
            && visit(&among_equals(size, size - 1, Change::Update(1.0)))
    });
}

pub fn random_change(rng: &mut Rng, constants: &[f64]) -> Sample {
    let heap = random_erase(rng, constants);
    let near = if !constants.is_empty() && rng.one_in(3) { rng.pick(constants) } else { rng.pick(&heap.keys) };
    let key = near + rng.pick(&[-1.0, 0.0, 0.0, 1.0]);
    Sample { change: if rng.one_in(3) { Change::Push(key) } else { Change::Update(key) }, ..heap }
}
