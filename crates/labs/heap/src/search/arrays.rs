//! The samples that the search tries for builds and sorts. Their arrays need not be heaps.

use super::generators::random_delete;
use super::sample::{HeapSample, SampleOperation};
use crate::order::true_parent;
use faultline_base::Rng;
use faultline_core::search::space::{Visitor, take_digit};

const ALL_ARRAYS_UP_TO: usize = 6;
const REVERSED_UP_TO: usize = 64;

fn array(operation: SampleOperation, keys: impl Iterator<Item = usize>) -> HeapSample {
    HeapSample { keys: keys.map(|key| key as f64).collect(), index: 0, operation }
}

pub fn small_arrays(operation: SampleOperation, visit: Visitor<HeapSample>) {
    for size in 1..=REVERSED_UP_TO {
        let arrays = if size <= ALL_ARRAYS_UP_TO { size.pow(size as u32) } else { 0 };
        let numbered = |mut digits: usize| array(operation, (0..size).map(move |_| take_digit(&mut digits, size) + 1));
        if !(0..arrays).map(numbered).chain([reversed(operation, size)]).all(|sample| visit(&sample)) {
            return;
        }
    }
}

pub fn random_array(operation: SampleOperation, rng: &mut Rng, constants: &[f64]) -> HeapSample {
    let mut keys = random_delete(rng, constants).keys;
    rng.shuffle(&mut keys);
    HeapSample { keys, index: 0, operation }
}

/// Makes an array in descending order, in which every parent has to sift down to a leaf.
pub fn reversed(operation: SampleOperation, size: usize) -> HeapSample {
    array(operation, (1..=size).rev())
}

/// Makes a build in which an element swaps down into this index, and then has further to go.
pub fn sifts_down_through(index: usize) -> HeapSample {
    let mut sample = HeapSample { keys: vec![2.0; 2 * index + 2], index: 0, operation: SampleOperation::Build };
    (sample.keys[true_parent(index)], sample.keys[index]) = (3.0, 1.0);
    sample
}

/// Makes a sort of equal keys, which is quick, and of one larger key, which reaches its place only if the sort goes on
/// to the end.
pub fn last_out(size: usize) -> HeapSample {
    array(SampleOperation::Sort, (1..=size).map(|place| if place == size { 2 } else { 1 }))
}
