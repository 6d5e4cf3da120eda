//! The search for the smallest input on which some rules go wrong: all small inputs,
//! then seeded random ones, then shrinking. It is bounded by counts, so it always gives the same.

use super::edit::Dice;
use super::error::Result;
use super::rules::Program;
use super::value::{Value, map};
use super::words::grouped;

const RANDOM_INPUTS: usize = 6_000;
/// Shrinking ends in a local minimum, so it is tried from several failures.
const SHRUNK_FAILURES: usize = 12;
/// Bounds the shrinking of one input, in items run.
const SHRINKING_WORK: u64 = 4_000_000;

/// The inputs of a lab, as the search sees them.
pub trait Space {
    type Input: Clone;
    type Output: PartialEq;
    /// What `small_inputs` and `random` cover, in words.
    const SMALL: &'static str;
    const RANDOM: &'static str;

    fn read(input: &Value) -> Result<Self::Input>;
    fn write(input: &Self::Input) -> Value;

    /// The result, and whether all checks hold; none if the run halts.
    fn judge(input: &Self::Input, program: &Program) -> Option<(Self::Output, bool)>;

    /// Visits small inputs, fewest items first, for as long as `visit` gives true.
    fn small_inputs(visit: &mut dyn FnMut(&Self::Input) -> bool);

    /// `constants` are the numbers that the rules mention, and their neighbours.
    fn random(dice: &mut Dice, constants: &[f64]) -> Self::Input;

    /// Visits valid inputs like this one, boldest cut first, for as long as `visit` gives true.
    fn smaller(input: &Self::Input, visit: &mut dyn FnMut(Self::Input) -> bool);

    fn size(input: &Self::Input) -> Size;
}

/// Compared field by field.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Size {
    pub items: usize,
    /// How many things make it not worth showing, such as a size of 0.
    pub oddities: usize,
    pub numbers: f64,
}

#[derive(Clone, Copy, PartialEq)]
enum Goal {
    Differs,
    Breaks,
}

const GOALS: [Goal; 2] = [Goal::Differs, Goal::Breaks];

struct Judge<'a> {
    program: &'a Program,
    /// What the results are compared with: usually the correct rules.
    baseline: &'a Program,
}

impl Judge<'_> {
    /// Which of [`GOALS`] the input meets. A run that halts has no result, which differs from any.
    fn goals<S: Space>(&self, input: &S::Input) -> [bool; 2] {
        match (S::judge(input, self.program), S::judge(input, self.baseline)) {
            (Some((output, holds)), expected) => [expected.is_none_or(|expected| expected.0 != output), !holds],
            // If even the correct rules halt, the input is past a limit.
            (None, None) => [false, !self.baseline.is_correct()],
            (None, Some(_)) => [true; 2],
        }
    }

    fn shrink<S: Space>(&self, mut input: S::Input, goal: Goal) -> S::Input {
        let mut work = 0;
        loop {
            let (size, mut better) = (S::size(&input), None);
            S::smaller(&input, &mut |candidate| {
                work += size.items as u64 + 20;
                if S::size(&candidate) < size && self.goals::<S>(&candidate)[goal as usize] {
                    better = Some(candidate);
                }
                better.is_none() && work < SHRINKING_WORK
            });
            match better {
                Some(better) => input = better,
                None => return input,
            }
        }
    }
}

fn keep_smaller<S: Space>(best: &mut Option<S::Input>, input: &S::Input) {
    if best.as_ref().is_none_or(|best| S::size(input) < S::size(best)) {
        *best = Some(input.clone());
    }
}

/// `{differs, breaks, searched}`, as the API gives it.
pub fn counterexample<S: Space>(program: &Program, baseline: &Program) -> Value {
    let judge = Judge { program, baseline };
    let mut best: [Option<S::Input>; 2] = [None, None];

    let mut small = 0;
    S::small_inputs(&mut |input| {
        let size = S::size(input);
        if best.iter().any(|best| best.as_ref().is_none_or(|best| size < S::size(best))) {
            small += 1;
            for (best, _) in best.iter_mut().zip(judge.goals::<S>(input)).filter(|(_, met)| *met) {
                keep_smaller::<S>(best, input);
            }
        }
        best.iter().any(|best| best.as_ref().is_none_or(|best| size.items <= S::size(best).items))
    });

    let mentioned = program
        .conditions
        .iter()
        .chain(&baseline.conditions)
        .filter(|one| !one.is_correct)
        .flat_map(|one| one.constants());
    let constants: Vec<f64> = mentioned.flat_map(|constant| [constant - 1.0, constant, constant + 1.0]).collect();
    let (mut dice, mut shrunk, mut random) = (Dice::new(1), [0; 2], 0);
    while random < RANDOM_INPUTS && shrunk != [SHRUNK_FAILURES; 2] {
        random += 1;
        let input = S::random(&mut dice, &constants);
        for (index, met) in judge.goals::<S>(&input).into_iter().enumerate() {
            if met && shrunk[index] < SHRUNK_FAILURES {
                shrunk[index] += 1;
                keep_smaller::<S>(&mut best[index], &judge.shrink::<S>(input.clone(), GOALS[index]));
            }
        }
    }

    // The small inputs skip some numbers, so their best may shrink too.
    let [mut differs, breaks] =
        GOALS.map(|goal| best[goal as usize].take().map(|input| judge.shrink::<S>(input, goal)));
    if let Some(breaks) = breaks.as_ref().filter(|breaks| judge.goals::<S>(breaks)[Goal::Differs as usize]) {
        keep_smaller::<S>(&mut differs, breaks);
    }
    let (small, random) = (grouped(small), grouped(random as u64));
    let searched = format!(
        "Tried {small} small inputs ({}) and {random} random ones ({}). That is a search, not a proof.",
        S::SMALL,
        S::RANDOM
    );
    map! { "differs": differs.as_ref().map(S::write), "breaks": breaks.as_ref().map(S::write), "searched": searched }
}

/// The smallest input found that goes wrong in the way this one does; null if this one does not.
pub fn shrink<S: Space>(input: &Value, program: &Program) -> Result<Value> {
    let (input, judge) = (S::read(input)?, Judge { program, baseline: &program.corrected() });
    let met = judge.goals::<S>(&input);
    let goal = [Goal::Breaks, Goal::Differs].into_iter().find(|goal| met[*goal as usize]);
    Ok(goal.map(|goal| S::write(&judge.shrink::<S>(input, goal))).into())
}

/// Whole numbers nearer to zero than this one, boldest first.
pub fn smaller_numbers(value: u64) -> impl Iterator<Item = u64> {
    let halvings = (1..u64::BITS).map(move |shift| value >> shift).take_while(|cut| *cut > 0);
    (0..value.min(3)).chain(halvings.map(move |cut| value - cut))
}

/// Stretches to cut from a list, longest first.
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
