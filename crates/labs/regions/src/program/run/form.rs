//! A program as a form of the lab's input.

use super::output::output;
use super::recorded::ProgramRun;
use super::solved::{Solved, solve};
use crate::program::borrows::BorrowsRun;
use crate::program::execution::harm::trial_run;
use crate::program::execution::output::ExecutionJson;
use crate::program::execution::{ExecutionRun, Interpreter};
use crate::schema::{EDITION, PROGRAM};
use crate::strategy::{cheapest_strategy, checked_strategy};
use async_trait::async_trait;
use faultline_base::fix::Fix;
use faultline_base::output::json_within;
use faultline_base::{Draft, Error, Result};
use faultline_core::draft::typed::known_keys;
use faultline_core::host::{Module, Runner};
use faultline_core::lab::{ChangedDefault, InputForm};
use faultline_core::run::{Keep, Run, RunOptions};
use faultline_interpreter::ending::Ending;
use faultline_rust::check::request;
use faultline_rust::edition::Edition;
use faultline_rust::facts::Facts;

/// The module that holds the Rust front end. It answers what `request` writes.
pub const CHECKER: Module = Module("checker");

/// A program of this size has about 70 lines, which take as long to check and to try as a frame lasts.
const COSTLY_BYTES: usize = 2_500;

/// Only `components` applies each constraint just once. With more constraints than this, the others may need tens of
/// thousands of steps.
const MOST_CONSTRAINTS_TO_REPEAT: usize = 100;
const SOLVED_BY_COMPONENTS: &str =
    "This program is long, so it is solved with the strategy “components”. That gives the same errors in fewer steps.";

pub struct ProgramForm;

pub static DEFAULT_EDITION: ChangedDefault = ChangedDefault {
    key: "edition",
    applies_to: |input| input.has(PROGRAM.key),
    in_version_1: || Edition::Rust2021.year().into(),
    today: || Edition::default().year().into(),
};

fn edition(draft: &Draft) -> Result<Edition> {
    let given = draft.get(EDITION.key);
    if given.is_null() {
        return Ok(Edition::default());
    }
    let edition = Edition::ALL.into_iter().find(|edition| *given == edition.year().into());
    edition.ok_or_else(|| {
        EDITION.blame(Error::invalid(format!("must be the number 2024 or 2021, not {}", given.describe())))
    })
}

fn text_and_edition(draft: &Draft) -> Result<(&str, Edition)> {
    known_keys(draft, &[PROGRAM.key, EDITION.key], "the input")?;
    let given = draft.get(PROGRAM.key);
    let text =
        given.text().ok_or_else(|| PROGRAM.blame(Error::invalid(format!("must be text, not {}", given.describe()))))?;
    Ok((text, edition(draft)?))
}

pub async fn facts(draft: &Draft, runner: &Runner) -> Result<Facts> {
    ask_the_checker(draft, false, runner).await
}

async fn ask_the_checker(draft: &Draft, wants_lanes: bool, runner: &Runner) -> Result<Facts> {
    let (text, edition) = text_and_edition(draft)?;
    runner.call(CHECKER, request(text, edition, wants_lanes).as_bytes()).await
}

/// Runs a rejected program in order to explain its errors, if the runner allows that.
async fn trial(draft: &Draft, facts: &Facts, runner: &Runner) -> Result<Option<Ending>> {
    let is_wanted = runner.explains_by_running && !facts.problems.is_empty();
    Ok(if is_wanted { trial_run(interpreter(draft, runner).await?) } else { None })
}

async fn borrows(draft: &Draft, options: RunOptions<'_>, runner: &Runner) -> Result<BorrowsRun> {
    let strategy = cheapest_strategy(options.strategy, &options.code)?;
    let mut facts = ask_the_checker(draft, true, runner).await?;
    let solver = solve(&mut facts, strategy, RunOptions { keep: Keep::OnlyTheEnd, ..options });
    solver.steps.outline.finished()?;
    let trial = trial(draft, &facts, runner).await?;
    Ok(BorrowsRun::new(facts, solver, trial))
}

pub async fn interpreter(draft: &Draft, runner: &Runner) -> Result<Interpreter> {
    let (text, edition) = text_and_edition(draft)?;
    Interpreter::load(text, edition, runner).await
}

#[async_trait(?Send)]
impl InputForm for ProgramForm {
    async fn check(&self, input: &Draft, runner: &Runner) -> Result<Vec<String>> {
        facts(input, runner).await?;
        Ok(Vec::new())
    }

    async fn run(&self, input: &Draft, options: RunOptions<'_>, runner: &Runner) -> Result<Box<dyn Run>> {
        if options.wants_borrows {
            return Ok(Box::new(borrows(input, options, runner).await?));
        }
        let chosen = checked_strategy(options.strategy, &options.code)?;
        let mut facts = facts(input, runner).await?;
        let is_long = facts.constraint_lines.len() > MOST_CONSTRAINTS_TO_REPEAT;
        let strategy = if is_long { cheapest_strategy(options.strategy, &options.code)? } else { chosen };
        let warnings = if strategy == chosen { Vec::new() } else { vec![SOLVED_BY_COMPONENTS.into()] };
        let (execution, progress) = (options.execution, options.progress.clone());
        // The program's steps are chosen from the solver's, so all of those have to be kept.
        let solver = solve(&mut facts, strategy, RunOptions { keep: Keep::EveryStep, ..options });
        let mut check = ProgramRun::new(facts, solver, warnings);
        if let Some(execution) = execution {
            return Ok(Box::new(ExecutionRun::new(check, interpreter(input, runner).await?, execution, &progress)?));
        }
        check.trial = trial(input, check.solved().facts, runner).await?;
        Ok(Box::new(check))
    }

    async fn fixes(&self, input: &Draft, runner: &Runner) -> Result<Vec<Fix>> {
        interpreter(input, runner).await?.fixes()
    }

    async fn execute(&self, input: &Draft, test: Option<&str>, limit: usize, runner: &Runner) -> Result<String> {
        json_within(&ExecutionJson::of(interpreter(input, runner).await?.for_test(test).execute()?), limit)
    }

    async fn solve(&self, input: &Draft, options: RunOptions<'_>, limit: usize, runner: &Runner) -> Result<String> {
        let strategy = cheapest_strategy(options.strategy, &options.code)?;
        let mut facts = facts(input, runner).await?;
        let solver = solve(&mut facts, strategy, options);
        solver.steps.outline.finished()?;
        json_within(&output(Solved { facts: &facts, history: &solver.history }), limit)
    }

    fn is_costly(&self, input: &Draft) -> bool {
        input.get(PROGRAM.key).text().is_some_and(|text| text.len() > COSTLY_BYTES)
    }
}
