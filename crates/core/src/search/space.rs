//! The inputs of a lab as the search sees them, and helpers for making smaller ones.

use crate::algorithm::{Algorithm, InstanceOf, RecordingOf};
use faultline_base::{Draft, Result, Rng, Value};
use serde::Serialize;

/// Inputs in a form that is cheap to make and to vary, which is called a sample.
pub trait SearchSpace: 'static {
    type Algorithm: Algorithm;
    type Sample: Clone + 'static;
    /// The input as the API has it.
    type Input: Serialize;
    /// What is compared to tell whether two versions of the code differ. It may be more than the lab's output.
    type Answer: PartialEq;

    /// The kinds of input to try. A later one is searched only if nothing in the earlier ones breaks a check.
    const SCOPES: &'static [Scope<Self::Sample>];

    /// Turns an input into a sample. Fails for a kind of input that the search does not cover.
    fn sample(instance: InstanceOf<Self::Algorithm>) -> Result<Self::Sample>;
    fn instance(sample: &Self::Sample) -> InstanceOf<Self::Algorithm>;

    /// Puts an instance into a convention. Samples are in the lab's default convention, as are their `instance` and
    /// their `input`.
    fn translated(instance: InstanceOf<Self::Algorithm>, _convention: &Draft) -> InstanceOf<Self::Algorithm> {
        instance
    }

    fn input(sample: &Self::Sample) -> Self::Input;

    /// Gives a sample as the draft of an input under this convention.
    fn draft(sample: &Self::Sample, convention: &Draft) -> Draft {
        Self::Algorithm::ABOUT.translated(&Draft(Value::of(&Self::input(sample))), convention)
    }

    fn answer(run: &RecordingOf<Self::Algorithm>) -> Self::Answer;

    /// Visits valid samples that are like this one but smaller, with the boldest cut first, for as long as `visit`
    /// returns true.
    fn smaller(sample: &Self::Sample, visit: &mut dyn FnMut(Self::Sample) -> bool);
    fn size(sample: &Self::Sample) -> Size;

    /// Estimates how many values a sample holds, which is what setting up its run costs.
    fn values(sample: &Self::Sample) -> usize {
        Self::size(sample).items
    }
}

/// Is shown samples one by one, and returns true to be shown the next.
pub type Visitor<'a, Sample> = &'a mut dyn FnMut(&Sample) -> bool;

/// One kind of input that the search tries.
pub struct Scope<Sample: 'static> {
    /// The scope is tried only if one of these conditions is rewritten. If the list is empty, it is always tried.
    pub only_for: &'static [&'static str],
    /// Visits small samples, fewest items first.
    pub small: fn(Visitor<Sample>),
    pub small_in_words: &'static str,
    /// Makes a random sample. It is given the numbers that the code mentions, and their neighbours.
    pub random: fn(&mut Rng, &[f64]) -> Sample,
    pub random_in_words: &'static str,
    pub families: &'static [Family<Sample>],
}

/// A series of inputs that has, for each size, the one that takes the most of something, such as passes or swaps.
pub struct Family<Sample> {
    /// The sizes start at 1 or more, and end at the largest that is within the limits.
    pub sizes: std::ops::RangeInclusive<usize>,
    pub make: fn(usize) -> Sample,
}

/// Decides which of two samples is the smaller. The fields are compared in this order.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Size {
    pub items: usize,
    /// How many things make the sample a poor one to show, such as an object of size 0.
    pub oddities: usize,
    /// The sum of the sample's numbers.
    pub numbers: f64,
}

/// Lists whole numbers that are nearer to zero than this one, with the boldest cut first.
pub fn smaller_numbers(value: u64) -> impl Iterator<Item = u64> {
    let halvings = (1..u64::BITS).map(move |shift| value >> shift).take_while(|cut| *cut > 0);
    (0..value.min(3)).chain(halvings.map(move |cut| value - cut))
}

/// Lists stretches to cut from a list of this length, with the longest first.
pub fn cuts(length: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
    let widths = std::iter::successors(Some(length.div_ceil(2)), |width| (*width > 1).then(|| width.div_ceil(2)));
    widths.flat_map(move |width| (0..length).step_by(width.max(1)).map(move |start| start..(start + width).min(length)))
}

pub fn without<T: Clone>(items: &[T], cut: &std::ops::Range<usize>) -> Vec<T> {
    [&items[..cut.start], &items[cut.end..]].concat()
}

/// Splits the lowest digit off a number in mixed bases, which is how one counter walks all combinations.
pub fn take_digit(digits: &mut usize, base: usize) -> usize {
    let digit = *digits % base;
    *digits /= base;
    digit
}
