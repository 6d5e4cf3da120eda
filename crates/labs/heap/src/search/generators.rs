//! The samples that the search tries for deletes, inserts and changes of key.

use super::sample::{HeapSample, SampleOperation};
use crate::order::true_parent;
use crate::random::heapified;
use faultline_base::Rng;
use faultline_core::search::space::Visitor;

/// For every size up to this, the heaps with the longest sifts are tried.
const LONG_SIFTS_UP_TO: usize = 64;

/// Visits every delete from every heap of `size` elements that starts with `delete.keys` and has no key above `largest`.
/// Returns false if the visitor has asked to stop.
fn all_heaps(delete: &mut HeapSample, size: usize, largest: u32, visit: &mut dyn FnMut(&HeapSample) -> bool) -> bool {
    if delete.keys.len() == size {
        return (0..size).all(|index| {
            delete.index = index;
            visit(delete)
        });
    }
    let keys = delete.keys.get(true_parent(delete.keys.len())).map_or(1..=1, |&parent| parent as u32..=largest);
    keys.into_iter().all(|key| {
        delete.keys.push(key.into());
        let goes_on = all_heaps(delete, size, largest, visit);
        delete.keys.pop();
        goes_on
    })
}

pub fn small_deletes(visit: &mut dyn FnMut(&HeapSample) -> bool) {
    for size in 1..=LONG_SIFTS_UP_TO {
        let largest = match size {
            ..=6 => size as u32,
            7 => 4,
            8..=10 => 3,
            _ => 2,
        };
        let goes_on = (size > 14 || all_heaps(&mut HeapSample::delete(Vec::new(), 0), size, largest, visit))
            && (0..size).all(|index| visit(&path(size, size - 1, index)) && visit(&path(size, index, 0)));
        if !goes_on {
            return;
        }
    }
}

pub fn random_delete(rng: &mut Rng, constants: &[f64]) -> HeapSample {
    let near_constant =
        |rng: &mut Rng, chances| (!constants.is_empty() && rng.one_in(chances)).then(|| rng.pick(constants));
    let size = match near_constant(rng, 12) {
        // A number in the user's conditions may be a number of swaps, a size or an index, so the heap is made large
        // enough to reach it.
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
    let span = rng.pick(&[3, 10, 100, 10_000]);
    let unit = rng.pick(&[1.0, 1.0, 1.0, 0.25]);
    let offset = rng.pick(&[0.0, 0.0, -0.5]);
    let usual = |rng: &mut Rng| (f64::from(rng.between(0, span)) + (f64::from(span) * offset).floor()) * unit;
    let keys: Vec<f64> = (0..size)
        .map(|_| near_constant(rng, 3).map(|key| key * rng.pick(&[1.0, 1.0, -1.0]) + 0.0).unwrap_or_else(|| usual(rng)))
        .collect();
    let mut keys = heapified(&keys, |&key| key);
    if rng.one_in(2) {
        // When the last key is as small as the heap allows, it tends to sift up.
        keys[size - 1] = keys[true_parent(size - 1)];
    }
    HeapSample::delete(keys, index)
}

/// Makes a delete at `index`, from a heap that has the key 1 on the path from the root to `end`, and 2 elsewhere.
fn path(size: usize, end: usize, index: usize) -> HeapSample {
    let mut keys = vec![2.0; size];
    let mut on_path = end;
    while on_path > 0 {
        keys[on_path] = 1.0;
        on_path = true_parent(on_path);
    }
    keys[0] = 1.0;
    HeapSample::delete(keys, index)
}

/// Deletes the deepest element in the half of the tree that the last element is not in, so that the last one sifts far
/// up.
pub fn longest_sift_up(size: usize) -> HeapSample {
    let first_of_last_level = (1 << size.ilog2()) - 1;
    let ends_in_left_half = size - first_of_last_level <= first_of_last_level.div_ceil(2);
    path(size, size - 1, first_of_last_level - usize::from(ends_in_left_half))
}

pub fn longest_sift_down(size: usize) -> HeapSample {
    path(size, size - 2, 0)
}

/// Deletes at the index that is half the size, so that every index is tried as the size grows.
pub fn sift_up_from_the_middle(size: usize) -> HeapSample {
    path(size, size - 1, size / 2)
}

/// Makes a heap whose keys are all 2. In it, a new key of 1 sifts up to the root, and a new key of 3 sifts down to a
/// leaf.
pub fn among_equals(size: usize, index: usize, operation: SampleOperation) -> HeapSample {
    HeapSample { keys: vec![2.0; size], index, operation }
}

pub fn small_changes(visit: Visitor<HeapSample>) {
    for size in 1..=LONG_SIFTS_UP_TO {
        // The heap's keys are made even, so that a new key can lie between them.
        let mut with_each_key = |delete: &HeapSample| {
            let keys: Vec<f64> = delete.keys.iter().map(|key| key * 2.0).collect();
            let changes =
                (1..=7).map(f64::from).flat_map(|key| [SampleOperation::ChangeKey(key), SampleOperation::Insert(key)]);
            let mut changes =
                changes.filter(|operation| delete.index == 0 || matches!(operation, SampleOperation::ChangeKey(_)));
            changes.all(|operation| visit(&HeapSample { keys: keys.clone(), index: delete.index, operation }))
        };
        let goes_on = (size > 6 || all_heaps(&mut HeapSample::delete(Vec::new(), 0), size, 3, &mut with_each_key))
            && visit(&among_equals(size, 0, SampleOperation::Insert(1.0)))
            && visit(&among_equals(size, 0, SampleOperation::ChangeKey(3.0)))
            && visit(&among_equals(size, size - 1, SampleOperation::ChangeKey(1.0)));
        if !goes_on {
            return;
        }
    }
}

pub fn random_change(rng: &mut Rng, constants: &[f64]) -> HeapSample {
    let heap = random_delete(rng, constants);
    let near = if !constants.is_empty() && rng.one_in(3) { rng.pick(constants) } else { rng.pick(&heap.keys) };
    let key = near + rng.pick(&[-1.0, 0.0, 0.0, 1.0]);
    HeapSample {
        operation: if rng.one_in(3) { SampleOperation::Insert(key) } else { SampleOperation::ChangeKey(key) },
        ..heap
    }
}
