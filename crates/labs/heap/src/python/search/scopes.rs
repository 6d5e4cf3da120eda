//! The single operations that the search tries on each of the user's functions.

use crate::search::{BUILDS, DELETES, HeapSample, INSERTS_AND_KEY_CHANGES, SORTS, SampleOperation};
use faultline_base::Rng;
use faultline_base::limits::ITEMS;
use faultline_core::search::space::{Family, Scope, Visitor};

/// Gives the sample another operation, which acts at the root.
fn at_the_root(sample: HeapSample, operation: SampleOperation) -> HeapSample {
    HeapSample { index: 0, operation, ..sample }
}

/// Visits only the small samples whose keys are 1, 2 and so on with none left out. Any other small sample has its keys
/// in the same order as one of these, and the random samples try keys that lie far apart.
fn without_gaps(scope: &Scope<HeapSample>, visit: Visitor<HeapSample>) {
    (scope.small)(&mut |sample| {
        let present = sample.keys.iter().fold(1_u128, |bits, key| bits | 1 << (*key as u32).min(126));
        !(present + 1).is_power_of_two() || visit(sample)
    });
}

/// Visits the small inserts, each as this operation with the same new key.
fn small_with_a_new_key(operation: fn(f64) -> SampleOperation, visit: Visitor<HeapSample>) {
    (INSERTS_AND_KEY_CHANGES.small)(&mut |sample| match sample.operation {
        SampleOperation::Insert(key) => visit(&at_the_root(sample.clone(), operation(key))),
        _ => true,
    });
}

fn random_with_a_new_key(operation: fn(f64) -> SampleOperation, rng: &mut Rng, constants: &[f64]) -> HeapSample {
    let sample = (INSERTS_AND_KEY_CHANGES.random)(rng, constants);
    let key = if rng.one_in(2) { sample.keys[0] - 1.0 } else { sample.operation.key().unwrap_or_default() };
    at_the_root(sample, operation(key))
}

fn random_change(rng: &mut Rng, constants: &[f64]) -> HeapSample {
    let sample = (INSERTS_AND_KEY_CHANGES.random)(rng, constants);
    HeapSample { operation: SampleOperation::ChangeKey(sample.operation.key().unwrap_or_default()), ..sample }
}

/// Makes a heap of equal keys, whose root is to be replaced by a key that sifts down to a leaf.
fn longest_replace(operation: fn(f64) -> SampleOperation, size: usize) -> HeapSample {
    HeapSample { keys: vec![2.0; size], index: 0, operation: operation(3.0) }
}

const DELETE_FAMILIES: &[Family<HeapSample>] = &[
    Family { sizes: 4..=ITEMS, make: DELETES.families[0].make },
    Family { sizes: 4..=ITEMS, make: DELETES.families[1].make },
    Family { sizes: 4..=ITEMS, make: DELETES.families[2].make },
    // Python's `is` tells equal numbers apart from 257 on, so `i is len(a)` fails only at the end of a long list.
    Family { sizes: 4..=ITEMS, make: |size| HeapSample::delete((1..=size).map(|key| key as f64).collect(), size - 1) },
];

pub const SCOPES: &[Scope<HeapSample>] = &[
    Scope {
        only_for: &["insert"],
        small: |visit| {
            if visit(&HeapSample { keys: Vec::new(), index: 0, operation: SampleOperation::Insert(1.0) }) {
                small_with_a_new_key(SampleOperation::Insert, visit);
            }
        },
        small_in_words: "an insert into heaps of up to 6 elements, and the longest sifts in heaps of up to 64",
        random: |rng, constants| random_with_a_new_key(SampleOperation::Insert, rng, constants),
        random_in_words: DELETES.random_in_words,
        families: INSERTS_AND_KEY_CHANGES.families.split_at(1).0,
    },
    Scope {
        only_for: &["extract"],
        small: |visit| {
            without_gaps(&DELETES, &mut |sample| {
                sample.index > 0 || visit(&at_the_root(sample.clone(), SampleOperation::Extract))
            })
        },
        small_in_words: "an extract from heaps of up to 14 elements with a few distinct keys",
        random: |rng, constants| at_the_root((DELETES.random)(rng, constants), SampleOperation::Extract),
        families: &[Family {
            sizes: 4..=ITEMS,
            make: |size| at_the_root((DELETES.families[1].make)(size), SampleOperation::Extract),
        }],
        ..DELETES
    },
    Scope {
        only_for: &["delete", "remove", "solve"],
        small: |visit| without_gaps(&DELETES, visit),
        families: DELETE_FAMILIES,
        ..DELETES
    },
    Scope {
        only_for: &["decrease", "increase"],
        small: |visit| {
            (INSERTS_AND_KEY_CHANGES.small)(&mut |sample| {
                matches!(sample.operation, SampleOperation::Insert(_)) || visit(sample)
            })
        },
        small_in_words: "a change of key in heaps of up to 6 elements, and the longest sifts in heaps of up to 64",
        random: random_change,
        random_in_words: DELETES.random_in_words,
        families: INSERTS_AND_KEY_CHANGES.families.split_at(1).1,
    },
    Scope {
        only_for: &["replace"],
        small: |visit| small_with_a_new_key(SampleOperation::Replace, visit),
        small_in_words: "a replace in heaps of up to 6 elements",
        random: |rng, constants| random_with_a_new_key(SampleOperation::Replace, rng, constants),
        random_in_words: DELETES.random_in_words,
        families: &[Family { sizes: 1..=ITEMS, make: |size| longest_replace(SampleOperation::Replace, size) }],
    },
    Scope {
        only_for: &["pushpop"],
        small: |visit| small_with_a_new_key(SampleOperation::PushPop, visit),
        small_in_words: "a push-pop in heaps of up to 6 elements",
        random: |rng, constants| random_with_a_new_key(SampleOperation::PushPop, rng, constants),
        random_in_words: DELETES.random_in_words,
        families: &[Family { sizes: 1..=ITEMS, make: |size| longest_replace(SampleOperation::PushPop, size) }],
    },
    Scope { only_for: &["build"], small: |visit| without_gaps(&BUILDS, visit), ..BUILDS },
    Scope { only_for: &["sort"], small: |visit| without_gaps(&SORTS, visit), ..SORTS },
];
