//! The programs that the counterexample search tries.

use super::ScriptAlgorithm;
use super::input::{GcProgramInput, Script};
use super::language::{Action, Source, USUAL_SIZE};
use super::output::{GcProgramOutput, output};
use super::random::{NEXT, filled, new_node, path};
use super::recording::ScriptRecording;
use crate::input::Settings;
use crate::limits::{MOST_BYTES, OLDEST_AGE};
use faultline_base::number::grouped;
use faultline_base::{Error, Result, Rng};
use faultline_core::search::SearchSpace;
use faultline_core::search::space::{Scope, Size, Visitor, cuts, smaller_numbers, take_digit, without};

/// A longer program is not made smaller, since each try would have to run it.
const MOST_STATEMENTS: u64 = 5_000;

pub struct SmallPrograms;

fn actions(script: &Script) -> Vec<Action> {
    script.program.executed().map(|statement| statement.action.clone()).collect()
}

fn size_made_by(action: &mut Action) -> Option<&mut u64> {
    match action {
        Action::Assign(_, Source::New { size, .. }) | Action::Append(_, Source::New { size, .. }) => Some(size),
        _ => None,
    }
}

impl SearchSpace for SmallPrograms {
    type Algorithm = ScriptAlgorithm;
    type Sample = Script;
    type Input = GcProgramInput;
    type Answer = GcProgramOutput;
    const SCOPES: &'static [Scope<Script>] = &[Scope {
        only_for: &[],
        small: small_programs,
        small_in_words: "programs of up to 5 statements",
        random,
        random_in_words: "up to 30 statements",
        families: &[],
    }];

    fn sample(script: Script) -> Result<Script> {
        if script.program.statements_run > MOST_STATEMENTS {
            let limit = grouped(MOST_STATEMENTS);
            return Err(Error::too_large(format!(
                "only a program that runs up to {limit} statements can be made smaller"
            )));
        }
        Ok(script.with_actions(actions(&script)))
    }

    fn instance(sample: &Script) -> Script {
        sample.clone()
    }

    fn input(sample: &Script) -> GcProgramInput {
        sample.written()
    }

    fn answer(run: &ScriptRecording) -> GcProgramOutput {
        output(run)
    }

    fn smaller(sample: &Script, visit: &mut dyn FnMut(Script) -> bool) {
        let all = actions(sample);
        let Settings { max_threshold, .. } = sample.settings;
        let with_maximum = |script: Script, max_threshold| Script {
            settings: Settings { max_threshold, ..script.settings },
            ..script
        };
        let shorter = || cuts(all.len()).map(|cut| sample.with_actions(without(&all, &cut)));
        // With one collection fewer, an object reaches the threshold only if that is lower too.
        let sooner = [1, max_threshold.saturating_sub(1)].into_iter().filter(|&lower| lower < max_threshold);
        let sooner = sooner.flat_map(|lower| shorter().map(move |script| with_maximum(script, lower)));
        let plainer = (0..all.len()).filter_map(|index| {
            let mut changed = all.clone();
            *size_made_by(&mut changed[index])? = USUAL_SIZE;
            Some(sample.with_actions(changed))
        });
        let lower = smaller_numbers(max_threshold.into()).map(|lower| with_maximum(sample.clone(), lower as u32));
        _ = shorter().chain(sooner).chain(plainer).chain(lower).filter(|script| script.check().is_ok()).all(visit);
    }

    fn size(sample: &Script) -> Size {
        let mut all = actions(sample);
        let unusual_sizes = all.iter_mut().filter_map(size_made_by).filter(|size| **size != USUAL_SIZE).count();
        let Settings { max_threshold, .. } = sample.settings;
        Size {
            items: all.len(),
            oddities: unusual_sizes + usize::from(max_threshold == 0),
            numbers: max_threshold.into(),
        }
    }
}

/// Visits each valid program that starts by making an object, goes on with a few of these statements, and ends in `gc`.
fn small_programs(visit: Visitor<Script>) {
    let [a, b, a_next] = [path(0, &[]), path(1, &[]), path(0, &[NEXT])];
    let first = Action::Assign(a.clone(), new_node(USUAL_SIZE));
    let choices = [
        Action::MinorCollection,
        Action::FullCollection,
        Action::Assign(b.clone(), Source::Read(a.clone())),
        Action::Assign(b.clone(), new_node(USUAL_SIZE)),
        Action::Assign(a_next.clone(), new_node(USUAL_SIZE)),
        Action::Assign(a_next.clone(), Source::Read(a.clone())),
        Action::Assign(a_next.clone(), Source::Read(b.clone())),
        Action::Assign(b, Source::Read(a_next)),
        Action::Assign(a, Source::Null),
    ];
    let settings = [(60, 1), (60, 2), (20, 2), (10, 2), (60, 0)];
    let blanks =
        settings.map(|(capacity, max_threshold)| Script::blank(100, Settings { capacity, ratio: 50, max_threshold }));
    for length in 0..=3 {
        for mut digits in 0..blanks.len() * choices.len().pow(length) {
            let blank = &blanks[take_digit(&mut digits, blanks.len())];
            let middle = (0..length).map(|_| choices[take_digit(&mut digits, choices.len())].clone());
            let script = blank.with_actions([first.clone()].into_iter().chain(middle).chain([Action::MinorCollection]));
            if script.check().is_ok() && !visit(&script) {
                return;
            }
        }
    }
}

fn random(rng: &mut Rng, constants: &[f64]) -> Script {
    let mut number = |usual: &[u64], limit: u64| match constants {
        [_, ..] if rng.one_in(4) => (rng.pick(constants) as u64).min(limit),
        _ => rng.pick(usual),
    };
    let sizes = [USUAL_SIZE, number(&[5, 10, 20], MOST_BYTES / 64), number(&[10, 15, 30], MOST_BYTES / 64)];
    let settings = Settings {
        capacity: number(&[20, 30, 60, 150], MOST_BYTES),
        ratio: number(&[50, 50, 100], 100),
        max_threshold: number(&[1, 2, 3, 15], OLDEST_AGE) as u32,
    };
    let eden = sizes.into_iter().fold(100, u64::max);
    filled(&Script::blank(eden, settings), rng.between(4, 30) as usize, &sizes, rng)
}
