//! Sorted arrays, as the counterexample search sees them.

use super::input::{Input, MOST_KEYS, random_input};
use super::moves::SearchRecording;
use faultline_base::{Result, Rng};
use faultline_core::search::SearchSpace;
use faultline_core::search::space::{Scope, Size, cuts, without};

pub struct SortedArrays;

impl SearchSpace for SortedArrays {
    type Algorithm = crate::plain::BinarySearch;
    type Sample = Input;
    type Input = Input;
    type Answer = Option<usize>;

    const SCOPES: &'static [Scope<Input>] = &[Scope {
        only_for: &[],
        small: small_samples,
        small_in_words: "every place of the target among up to 10 distinct keys",
        random,
        random_in_words: "some with equal keys",
        families: &[],
    }];

    fn sample(input: Input) -> Result<Input> {
        Ok(input)
    }

    fn instance(sample: &Input) -> Input {
        sample.clone()
    }

    fn input(sample: &Input) -> Input {
        sample.clone()
    }

    fn answer(run: &SearchRecording) -> Option<usize> {
        run.found()
    }

    fn smaller(sample: &Input, visit: &mut dyn FnMut(Input) -> bool) {
        _ = cuts(sample.keys.len()).all(|cut| visit(Input { keys: without(&sample.keys, &cut), ..*sample }));
    }

    fn size(sample: &Input) -> Size {
        Size {
            items: sample.keys.len(),
            oddities: 0,
            numbers: (sample.keys.iter().sum::<u32>() + sample.target).into(),
        }
    }
}

/// Visits every target in arrays of each length. The keys are odd, so the even targets lie between them.
fn small_samples(visit: &mut dyn FnMut(&Input) -> bool) {
    let odd_keys = |length: u32| (0..length).map(|index| 2 * index + 1).collect();
    _ = (0..=MOST_KEYS as u32)
        .all(|length| (0..=2 * length).all(|target| visit(&Input { keys: odd_keys(length), target })));
}

fn random(rng: &mut Rng, _constants: &[f64]) -> Input {
    random_input(rng)
}
