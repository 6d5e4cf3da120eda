//! The inputs that the search tries on each of the user's Python functions.

use crate::search::{BUILDS, DELETES, HeapSample, INSERTS_AND_KEY_CHANGES, SORTS, SampleOperation};
use faultline_base::limits::ITEMS;
use faultline_core::search::space::{Family, Scope, Visitor};

fn as_extract(sample: HeapSample) -> HeapSample {
    HeapSample { index: 0, operation: SampleOperation::Extract, ..sample }
}

fn as_insert(sample: HeapSample) -> HeapSample {
    HeapSample {
        index: 0,
        operation: sample.operation.key().map_or(sample.operation, SampleOperation::Insert),
        ..sample
    }
}

/// Visits only the small samples whose keys are 1, 2 and so on with none left out. Any other small sample has its keys
/// in the same order as one of these, and the random samples try keys that lie far apart.
fn without_gaps(scope: &Scope<HeapSample>, visit: Visitor<HeapSample>) {
    let has_gap = |keys: &[f64]| keys.iter().any(|key| *key > 1.0 && !keys.contains(&(key - 1.0)));
    (scope.small)(&mut |sample| has_gap(&sample.keys) || visit(sample));
}

pub const SCOPES: &[Scope<HeapSample>] = &[
    Scope { only_for: &["delete", "solve"], small: |visit| without_gaps(&DELETES, visit), ..DELETES },
    Scope {
        only_for: &["extract"],
        small: |visit| without_gaps(&DELETES, &mut |sample| sample.index > 0 || visit(&as_extract(sample.clone()))),
        small_in_words: "an extract from heaps of up to 14 elements with a few distinct keys",
        random: |rng, constants| as_extract((DELETES.random)(rng, constants)),
        families: &[Family { sizes: 4..=ITEMS, make: |size| as_extract((DELETES.families[1].make)(size)) }],
        ..DELETES
    },
    Scope {
        only_for: &["insert"],
        small: |visit| {
            (INSERTS_AND_KEY_CHANGES.small)(&mut |sample| {
                !matches!(sample.operation, SampleOperation::Insert(_)) || visit(sample)
            })
        },
        small_in_words: "an insert into heaps of up to 6 elements, and the longest sifts in heaps of up to 64",
        random: |rng, constants| as_insert((INSERTS_AND_KEY_CHANGES.random)(rng, constants)),
        random_in_words: DELETES.random_in_words,
        families: INSERTS_AND_KEY_CHANGES.families.split_at(1).0,
    },
    Scope { only_for: &["build"], small: |visit| without_gaps(&BUILDS, visit), ..BUILDS },
    Scope { only_for: &["sort"], small: |visit| without_gaps(&SORTS, visit), ..SORTS },
];
