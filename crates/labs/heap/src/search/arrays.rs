//! The samples for builds and sorts, which need not be heaps.

use super::generators::random_erase;
use super::sample::{Change, Sample};
use crate::order::true_parent;
use faultline_base::Rng;
use faultline_core::search::space::{Visitor, take_digit};

const ALL_ARRAYS_UP_TO: usize = 6;
const REVERSED_UP_TO: usize = 64;

fn array(change: Change, keys: impl Iterator<Item = usize>) -> Sample {
    Sample { keys: keys.map(|key| key as f64).collect(), index: 0, change }
}

pub fn small_arrays(change: Change, visit: Visitor<Sample>) {
    _ = (1..=REVERSED_UP_TO).all(|size| {
        let arrays = if size <= ALL_ARRAYS_UP_TO { size.pow(size as u32) } else { 0 };
        let numbered = |mut digits: usize| array(change, (0..size).map(move |_| take_digit(&mut digits, size) + 1));
        (0..arrays).map(numbered).chain([reversed(change, size)]).all(|sample| visit(&sample))
    });
}

pub fn random_array(change: Change, rng: &mut Rng, constants: &[f64]) -> Sample {
    let mut keys = random_erase(rng, constants).keys;
    rng.shuffle(&mut keys);
    Sample { keys, index: 0, change }
}

/// Every parent has to sink as far as it can.
pub fn reversed(change: Change, size: usize) -> Sample {
    array(change, (1..=size).rev())
}

/// A build in which an element swaps into this slot, and then has further to go.
pub fn sinks_through(slot: usize) -> Sample {
    let mut sample = Sample { keys: vec![2.0; 2 * slot + 2], index: 0, change: Change::Build };
    (sample.keys[true_parent(slot)], sample.keys[slot]) = (3.0, 1.0);
    sample
}

/// Equal keys, which are quick to sort, and one that is in its place only if the sort goes on to the end.
pub fn last_out(size: usize) -> Sample {
    array(Change::Sort, (1..=size).map(|place| if place == size { 2 } else { 1 }))
}
