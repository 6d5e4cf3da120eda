//! The exercises and homework questions of this lab.

mod lines;
mod points;

use super::lab::RegionsLab;
use super::program::run::form::{facts, interpreter};
use super::program::run::output::sentences;
use super::schema::{LIVE_AT, OUTLIVES, PROGRAM};
use super::tools::RANDOM_GRAPH;
use crate::schema::LIFETIMES;
use async_trait::async_trait;
use faultline_base::{Draft, Error, Result, Rng, Value};
use faultline_core::code::CompiledCode;
use faultline_core::host::Runner;
use faultline_core::lab::programs::{AttemptEnd, CompileError, Compiled, Trial, TrialRequest};
use faultline_core::lab::questions::Rounds;
use faultline_core::lab::results::{Ask, Material, ResultQuestion, RightAnswer};
use faultline_core::lab::{ExerciseRecipe, HomeCard, OwnMaterial, Teaching, Tool};
use faultline_rust::facts::Problem;

/// The errors that can be mended without changing the line that they are reported on: uses that clash with an earlier
/// borrow or move, and changes that lack a `mut`.
const MENDED_ELSEWHERE: [&str; 8] = ["E0382", "E0384", "E0499", "E0502", "E0503", "E0505", "E0506", "E0596"];

#[async_trait(?Send)]
impl Teaching for RegionsLab {
    fn home_card(&self) -> Option<HomeCard> {
        Some(HomeCard {
            question: "How long must this borrow last?",
            picture: "program=let mut v = vec![1];%0Alet first = %26v[0];%0Av.push(2);%0Aprintln!(%22{first}%22);&borrows=1",
            core_input: ("Edit a constraint graph", &LIFETIMES),
            own_material: ("Paste a program that does not compile", OwnMaterial::Program),
        })
    }

    fn exercise_recipe(&self) -> ExerciseRecipe {
        static GENERATORS: &[&Tool] = &[&RANDOM_GRAPH];
        ExerciseRecipe { generators: GENERATORS, presets: &["bug", "failed-fix", "two-passes"] }
    }

    async fn rounds(&self, input: &Draft, code: CompiledCode, runner: &Runner) -> Result<Rounds> {
        if input.has(PROGRAM.key) {
            lines::rounds(facts(input, runner).await?, code)
        } else {
            points::rounds(input, code)
        }
    }

    fn varied(&self, input: &Draft, rng: &mut Rng) -> Option<Draft> {
        let mut varied = input.clone();
        vary(&mut varied, rng);
        Some(varied)
    }

    fn asks(&self, input: &Draft) -> Vec<Ask> {
        Vec::from_iter(input.has(PROGRAM.key).then_some(Ask { name: "output", label: "What the program prints" }))
    }

    async fn result_question(&self, input: &Draft, _ask: &str, runner: &Runner) -> Result<ResultQuestion> {
        if !facts(input, runner).await?.problems.is_empty() {
            return Err(Error::invalid("this program does not compile, so it prints nothing"));
        }
        let main = self.try_out(input, TrialRequest::default(), runner).await?.main;
        let main = main.ok_or_else(|| Error::invalid("this program has no main"))?;
        let prompt = match main.end {
            AttemptEnd::CannotBeRun(cause) => {
                return Err(Error::invalid(format!("this program cannot be run: {cause}")));
            }
            AttemptEnd::Finished => "What does this program print?",
            AttemptEnd::Panicked(_) => "This program panics. What does it print before that?",
            AttemptEnd::TooLong | AttemptEnd::Harmed(_) => return Err(Error::invalid("this program runs too long")),
        };
        if main.printed.trim().is_empty() {
            return Err(Error::invalid("this program prints nothing"));
        }
        let program = input.get(PROGRAM.key).text().unwrap_or_default();
        Ok(ResultQuestion::single(prompt, "It prints", RightAnswer::Output(main.printed))
            .about(Material::Listing(program.into())))
    }

    async fn try_out(&self, input: &Draft, request: TrialRequest, runner: &Runner) -> Result<Trial> {
        interpreter(input, runner).await?.trial(request)
    }

    async fn compile(&self, input: &Draft, runner: &Runner) -> Result<Compiled> {
        let facts = facts(input, runner).await?;
        let errors = facts.problems.iter().map(|problem @ Problem { diagnostic: error, .. }| CompileError {
            code: error.code.clone(),
            line: error.span.line() as usize,
            message: sentences(problem),
            may_stay: error.code.as_deref().is_some_and(|code| MENDED_ELSEWHERE.contains(&code)),
        });
        let function = |(line, has_code): (u32, &bool)| {
            let around =
                facts.functions.iter().rfind(|function| !function.is_closure && function.lines.contains(&line));
            around.filter(|_| *has_code).map(|function| function.name.clone())
        };
        Ok(Compiled { errors: errors.collect(), functions: (1..).zip(&facts.has_code).map(function).collect() })
    }
}

/// Gives a student their own input. The constraints change their order, and the lifetimes exchange the points at which
/// they are live.
fn vary(draft: &mut Draft, rng: &mut Rng) {
    if draft.has(OUTLIVES.key) {
        rng.shuffle(draft.entry(OUTLIVES.key).items_mut());
    }
    if draft.has(LIVE_AT.key) {
        let groups = draft.entry(LIVE_AT.key).entries_mut();
        let mut points: Vec<Value> = groups.iter().map(|(_, points)| points.clone()).collect();
        rng.shuffle(&mut points);
        for (group, points) in groups.iter_mut().zip(points) {
            group.1 = points;
        }
    }
}
