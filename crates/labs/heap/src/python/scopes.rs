//! What the search tries on each function.

use crate::search::{BUILDS, Change, ERASES, PUSHES_AND_UPDATES, SORTS, Sample};
use faultline_base::limits::ITEMS;
use faultline_core::search::space::{Family, Scope, Visitor};

fn as_pop(sample: Sample) -> Sample {
    Sample { index: 0, change: Change::Pop, ..sample }
}

fn as_push(sample: Sample) -> Sample {
    Sample { index: 0, change: sample.change.key().map_or(sample.change, Change::Push), ..sample }
}

/// The small samples whose keys are 1, 2 and so on with none left out. Any other is in the same order as one of these,
/// and it is the random samples that try keys far apart.
fn without_gaps(scope: &Scope<Sample>, visit: Visitor<Sample>) {
    let has_gap = |keys: &[f64]| keys.iter().any(|key| *key > 1.0 && !keys.contains(&(key - 1.0)));
    (scope.small)(&mut |sample| has_gap(&sample.keys) || visit(sample));
}

pub const SCOPES: &[Scope<Sample>] = &[
    Scope { only_for: &["delete", "solve"], small: |visit| without_gaps(&ERASES, visit), ..ERASES },
    Scope {
        only_for: &["extract"],
        small: |visit| without_gaps(&ERASES, &mut |sample| sample.index > 0 || visit(&as_pop(sample.clone()))),
        small_in_words: "an extract from heaps of up to 14 elements with a few distinct keys",
        random: |rng, constants| as_pop((ERASES.random)(rng, constants)),
        families: &[Family { sizes: 4..=ITEMS, make: |size| as_pop((ERASES.families[1].make)(size)) }],
        ..ERASES
    },
    Scope {
        only_for: &["insert"],
        small: |visit| {
            (PUSHES_AND_UPDATES.small)(&mut |sample| !matches!(sample.change, Change::Push(_)) || visit(sample))
        },
        small_in_words: "an insert into heaps of up to 6 elements, and the longest sifts in heaps of up to 64",
        random: |rng, constants| as_push((PUSHES_AND_UPDATES.random)(rng, constants)),
        random_in_words: ERASES.random_in_words,
        families: PUSHES_AND_UPDATES.families.split_at(1).0,
    },
    Scope { only_for: &["build"], small: |visit| without_gaps(&BUILDS, visit), ..BUILDS },
    Scope { only_for: &["sort"], small: |visit| without_gaps(&SORTS, visit), ..SORTS },
];
